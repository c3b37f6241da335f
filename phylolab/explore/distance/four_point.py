"""The four-point condition: the three ways to pair off four taxa, drawn on their tree."""

import itertools
from typing import Any

from ...core.distance_matrix import DistanceMatrix
from ...core.tree import Tree
from ...draw.palette import SERIES
from ...draw.picture import Box, Picture
from ...draw.tables import titled, working
from ...draw.text import SMALL, formula
from ...draw.trees import UnrootedView
from ...methods import additivity
from ..kit import Explorer, Frame, State, reproducible
from ..small_trees import quartet
from .editable import OnMatrix, from_pairs

EXAMPLE = from_pairs("ABCD", [0.3, 0.5, 0.6, 0.6, 0.5, 0.9])
Pairs = list[tuple[int, int]]


@reproducible
def four_point(matrix: DistanceMatrix | None = None, **settings: Any) -> Explorer:
    """Test whether four taxa's distances fit a tree. Setting: distance, between the first two."""
    return Explorer(FourPoint(matrix or EXAMPLE, 4, 4), **settings)


class FourPoint(OnMatrix):
    title = "Do these distances fit a tree?"

    def draw(self, state: State) -> Frame:
        matrix = self.matrix(state)
        sums = additivity.four_point(matrix, *self.names)
        pairings = [[(self.names.index(a), self.names.index(b)) for a, b in pairing] for pairing in sums]
        least, middle, most = sums.values()
        (w, x), (y, z) = pairings[0]
        tree = quartet((w, x, y, z), self.labels[:4])

        picture = Picture(150, 170)
        left, right = picture.bands[0].columns(1, 1.5, gap=10)
        box = titled(picture, left, "Distances")
        cell = self.grid(
            picture, box, range(4), lambda a, b: self.number(matrix.values[a, b]), target=self.editing
        )
        self.underline(picture, state, range(4), cell)
        a, b, c = map(self.number, (least, middle, most))
        gap = self.number(most - middle)
        inner = self.number((middle + most) / 4 - least / 2)
        working(
            picture,
            right.inset(top=24),
            formula("The two larger sums differ by $ − $ = *$*", c, b, gap),
            formula("Inner branch = (their mean − the least) / 2"),
            formula("   = ($ − $) / 2 = *$*", self.number((middle + most) / 2), a, inner),
        )
        panels = picture.bands[1].equal_columns(3, gap=10)
        for panel, pairs, total in zip(panels, pairings, (a, b, c), strict=True):
            self.paths(picture, panel, tree, pairs)
            terms = (self.number(matrix.values[pair]) for pair in pairs)
            line = formula("$ + $ = *$*", *terms, total)
            picture.text((panel.centre[0], panel.bottom - 16), line, anchor="middle")

        split = f"{self.labels[w]} with {self.labels[x]}"
        caption = self.caption(matrix, split, additive=gap == "0", tied=a == b)
        return Frame(picture, caption, f"the sums are {a}, {b} and {c}")

    def caption(self, matrix: DistanceMatrix, split: str, additive: bool, tied: bool) -> str:
        if not additive:
            caption = "The two larger sums differ, so no tree has exactly these distances."
            if tied:
                return f"{caption} Two pairings tie for the least sum."
            return f"{caption} The best guess pairs {split}, which has the least sum."
        if short_cut := self.short_cut(matrix):
            start, through, end = short_cut
            return (
                "The two larger sums are equal, "
                f"but the way from {start} to {end} is shorter through {through}. "
                f"Only a negative branch for {through} could do that."
            )
        if tied:
            return "All three sums are equal. The inner branch has length 0, so the tree is a star."
        return (
            "The two larger sums are equal, as on any tree: each crosses the inner branch twice. "
            f"The least misses it, and so pairs {split}."
        )

    def short_cut(self, matrix: DistanceMatrix) -> list[str]:
        """Return three taxa that break the triangle inequality, with the go-between in the middle."""
        d = matrix.values
        for i, k, j in itertools.permutations(range(4), 3):
            if d[i, k] + d[k, j] < d[i, j] - 1e-9:
                return [self.labels[taxon] for taxon in (i, k, j)]
        return []

    def paths(self, picture: Picture, panel: Box, tree: Tree, pairs: Pairs) -> None:
        picture.rect(panel, "panel", radius=6)
        title = " + ".join(f"d({self.labels[a]}, {self.labels[b]})" for a, b in pairs)
        picture.text((panel.centre[0], panel.y + 15), title, anchor="middle", size=SMALL, bold=True)
        view = UnrootedView(picture, tree, panel.inset(8, 28, 8, 30), node_size=(0, 0), leaf_width=4)
        view.branches(faint=tree.branches)
        view.leaves()
        for (a, b), (colour, dashes), shift in zip(pairs, SERIES, (-4, 4), strict=False):
            route = [view.points[k] for k in (a, tree.parents[a], tree.parents[b], b)]
            picture.line([(x, y + shift) for x, y in route], colour, 3.5, dashes)
