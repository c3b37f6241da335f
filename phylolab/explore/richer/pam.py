"""A protein model's substitution matrix as a heat map, at any distance."""

from types import MappingProxyType
from typing import Any

import numpy as np

from ...core.alphabet import PROTEIN
from ...core.arrays import Array
from ...core.named_models import LG, Dayhoff
from ...draw.picture import Box, Picture
from ...draw.tables import titled, working
from ...draw.text import SMALL, amount_of, formula
from ..kit import Changes, Choice, Explorer, Frame, Scene, Slider, State, reproducible, roughly_geometric

# Chemically similar amino acids are put together, so that their blocks show.
FAMILIES = {
    "bridging": "C",
    "small": "STPAG",
    "acid, amide": "NDEQ",
    "basic": "HRK",
    "oily": "MILV",
    "aromatic": "FYW",
}
ORDER = "".join(FAMILIES.values())
NAMES = (
    "cysteine,serine,threonine,proline,alanine,glycine,asparagine,aspartate,glutamate,glutamine,"
    "histidine,arginine,lysine,methionine,isoleucine,leucine,valine,phenylalanine,tyrosine,tryptophan"
)
CELL = 18


@reproducible
def pam(**settings: Any) -> Explorer:
    """Show PAM-n, or LG at the same distance. Settings: n, model."""
    return Explorer(Pam(), **settings)


class Pam(Scene):
    title = "From PAM1 to any distance"
    hint = "Click a row to follow that amino acid. Any n can be typed, such as 37.5."
    controls = (
        Slider("n", "PAM units n", 100.0, roughly_geometric(1.0, 2000.0)),
        Choice("model", "Model", "Dayhoff", ("Dayhoff", "LG")),
    )
    clicked = MappingProxyType({"row": ORDER.index("I")})

    def __init__(self) -> None:
        self.models = {"Dayhoff": Dayhoff(), "LG": LG()}
        self.order = [PROTEIN.states.index(letter) for letter in ORDER]
        self.names = NAMES.split(",")

    def click(self, state: State, kind: str, index: int) -> Changes:
        return {"row": index}

    def draw(self, state: State) -> Frame:
        model = self.models[state.model]
        a = state.row
        S = model.transition_matrix(state.n / 100)[np.ix_(self.order, self.order)]
        q = model.frequencies[self.order]
        picture = Picture(21 * CELL + 6)
        left, right = picture.bands[0].columns(1.35, 1, gap=20)
        self.heat_map(picture, left, S, a)

        above, below = right.rows(3.2, 1, gap=8)
        box = titled(picture, above, f"What {self.names[a]} ({ORDER[a]}) has become")
        likeliest = np.argsort(-S[a], kind="stable")[:8].tolist()
        for b, row in zip(likeliest, box.equal_rows(8), strict=True):
            x, y = row.x + 128, row.centre[1]
            picture.text(
                (x - 8, y), f"{self.names[b]} {ORDER[b]}", anchor="end", size=SMALL, bold=b == a
            )
            picture.rect(Box(x, y - 10, 150 * S[a, b], 20), "blue", radius=0)
            picture.text((x + 150 * S[a, b] + 6, y), f"{S[a, b]:.1%}", size=SMALL)
        same = float(q @ S.diagonal())
        working(
            picture,
            below,
            formula("S = exp(R d), with d = *$*", state.n / 100),
            formula("Sites still identical: *$*", f"{same:.1%}"),
            formula("Unrelated sequences: $", f"{q @ q:.1%}"),
        )
        remark = "The strongest blocks are exchanges within a chemical family."
        if same > 0.85:
            remark = "Nearly everything is still on the diagonal."
        elif same < q @ q + 0.015:
            remark = (
                "Every row is now much the same: "
                "the start is forgotten, and only the frequencies are left."
            )
        caption = (
            "The stronger a cell's colour, the greater the chance of going from its row to its column, "
            f"after {amount_of(state.n, 'substitution')} for each 100 sites. {remark}"
        )
        return Frame(picture, caption, f"at n = {state.n:g}, {same:.1%} of sites are identical")

    def heat_map(self, picture: Picture, box: Box, S: Array, chosen: int) -> None:
        x0, y0 = box.right - 20 * CELL, box.y + CELL + 2
        # The square root keeps small chances visible. With 20 levels, a drag repaints few cells.
        tints = (np.clip(28 * S**0.5 - 1.6, 0, 20).round() / 20).tolist()
        for a, letter in enumerate(ORDER):
            picture.text((x0 + CELL * (a + 0.5), y0 - 10), letter, anchor="middle", size=SMALL)
            row = Box(x0 - CELL, y0 + CELL * a, 21 * CELL, CELL)
            with picture.clickable(("cell", a), f"Follow {self.names[a]}", row):
                colour = "accent" if a == chosen else "ink"
                picture.text((x0 - 9, row.centre[1]), letter, colour, "middle", SMALL, a == chosen)
                for b, tint in enumerate(tints[a]):
                    picture.shade(Box(x0 + CELL * b, row.y, CELL, CELL), "blue", tint)
        for family, letters in FAMILIES.items():
            start, size = CELL * ORDER.index(letters), CELL * len(letters)
            picture.rect(Box(x0 + start, y0 + start, size, size), "", "ink", 1, 0)
            picture.text((x0 - 22, y0 + start + size / 2), family, "muted", "end", SMALL)
        picture.rect(Box(x0, y0 + CELL * chosen, 20 * CELL, CELL), "", "accent", 2, 0)
