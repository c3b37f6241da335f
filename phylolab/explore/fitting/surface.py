"""The log-likelihood over two branches at once: a hill, or at the root a ridge."""

from typing import Any

from ...core.alignment import Alignment
from ...core.models import Model
from ...core.tree import Tree
from ...draw.picture import Picture
from ...draw.tables import titled, working
from ...draw.text import fixed, formula, number
from ...draw.trees import TreeView, node_name
from ..inputs import Given
from ..kit import Changes, Choice, Explorer, Frame, Scene, Slider, State, evenly, reproducible
from .fitted import DROPS, TRIO, Peak, Surface

LEAST = 0.0001  # at 0, the data may be impossible
# Where the dot starts, as percentages of the map.
PLACE = (Slider("across", "across", 70, range(2, 101)), Slider("up", "up", 20, range(2, 101)))


@reproducible
def surface(
    tree: Tree | None = None,
    alignment: Alignment | None = None,
    model: Model | None = None,
    **settings: Any,
) -> Explorer:
    """Walk on the surface of two branches. Settings: branches, and d0, d1, … for their lengths.

    `across` and `up` place the dot by percentages of the map instead.
    """
    scene = TwoBranches(TRIO.unless(tree, alignment, 8), model)
    if settings.keys() & {"across", "up"}:
        across, up = (share.checked(settings.pop(share.name, share.value)) for share in PLACE)
        branches = scene.choice.checked(settings.get("branches", "sisters"))
        settings = scene.placed(str(branches), across, up) | settings
    return Explorer(scene, **settings)


class TwoBranches(Scene):
    title = "The surface for two branches"
    hint = (
        f"Click the map to go there. The contours are {', '.join(map(str, DROPS[::-1]))} below the peak."
    )
    choice = Choice("branches", "Branches", "sisters", ("sisters", "at the root"))

    def __init__(self, given: Given, model: Model | None) -> None:
        self.title = given.titled(self.title)
        self.peak = Peak(given, model)
        pairs = {"sisters": self.peak.sisters, "at the root": self.peak.tree.children[-1]}
        self.surfaces = {name: Surface(self.peak, pair) for name, pair in pairs.items()}
        start = self.consequences({"branches": "sisters"})
        self.controls = [self.choice] + [
            Slider(
                f"d{k}",
                f"d {node_name(self.peak.tree, k)}",
                start[f"d{k}"],
                [LEAST, *evenly(ground.step, ground.top, ground.step)],
            )
            for ground in self.surfaces.values()
            for k in ground.pair
        ]

    def placed(self, branches: str, across: float, up: float) -> Changes:
        """Return the two lengths at these percentages of a map."""
        ground = self.surfaces[branches]
        return {
            f"d{k}": _rounded(share * ground.top / 100)
            for k, share in zip(ground.pair, (across, up), strict=True)
        }

    def consequences(self, changes: Changes) -> Changes:
        """Show the map of the slider that moved, and put the other two sliders at their best."""
        moved = (
            name
            for name, ground in self.surfaces.items()
            if any(f"d{k}" in changes for k in ground.pair)
        )
        shown = changes.get("branches") or next(moved, None)
        if shown is None:
            return {}
        held = [k for name, ground in self.surfaces.items() if name != shown for k in ground.pair]
        follows = {"branches": shown} | {f"d{k}": _rounded(self.peak.tree.lengths[k]) for k in held}
        if "branches" in changes:
            follows |= self.placed(shown, *(share.value for share in PLACE))
        return follows

    def click(self, state: State, kind: str, index: int) -> Changes:
        ground = self.surfaces[state.branches]
        return {f"d{k}": _rounded(d) for k, d in zip(ground.pair, ground.place(index), strict=True)}

    def draw(self, state: State) -> Frame:
        ground = self.surfaces[state.branches]
        x, y = (getattr(state, f"d{k}") for k in ground.pair)
        drop = self.peak.height - ground.height(x, y)
        best = [self.peak.tree.lengths[k] for k in ground.pair]
        picture = Picture(350)
        left, right = picture.bands[0].columns(1, 1.2, gap=20)
        axes = ground.draw(picture, left, "Go to")
        if state.branches == "sisters":
            picture.cross(axes.at(*best), "ink", 4)
        else:
            axes.curve([0, sum(best)], [sum(best), 0], "ink", "6 5", 2)
        axes.dot(x, y)
        above, below = right.rows(2.4, 1, gap=8)
        box = titled(picture, above, "The tree at the dot")
        view = TreeView(picture, ground.tree(x, y), box, to_scale=True, node_size=(4, 0))
        view.branches(ground.pair)
        view.leaves()
        for k in self.peak.tree.children[-1]:
            if k not in self.peak.tree.leaves:
                view.node(k, k in ground.pair)
        working(
            picture,
            below,
            formula("The two lengths: $ + $ = *$*", x, y, x + y),
            formula("Log-likelihood: ℓ = *$*", fixed(self.peak.height - drop)),
            formula("Below the peak by $", fixed(drop)),
        )
        caption = (
            f"There is one peak (the cross), at {number(best[0])} and {number(best[1])}. "
            "Hold one length away from the peak, and look for the best value of the other."
        )
        if state.branches != "sisters":
            caption = (
                "There is no peak, but a level ridge (dashed). "
                f"Every pair of lengths that adds up to {number(sum(best))} is equally good, "
                "so the data cannot say where the root is."
            )
        return Frame(picture, caption, f"the dot is {drop:.1f} below the peak of {self.peak.height:.1f}")


def _rounded(length: float) -> float:
    return max(round(float(length), 4), LEAST)
