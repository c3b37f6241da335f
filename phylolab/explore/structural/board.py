"""The nodes of a small tree, pinned in place so that their links can change, with their weights."""

import cmath
from collections.abc import Collection, Mapping, Sequence

from ...core.arrays import Array
from ...core.links import Branch
from ...core.tree import Tree
from ...draw.picture import Box, Picture, Point
from ...draw.tables import Cell, literal, table, titled
from ...draw.text import SMALL, Span, Text, abbreviations, fixed, number, width


def _rings(tree: Tree) -> dict[int, complex]:
    """Return each node's place in the unit disc, with the hidden nodes near their own leaves."""

    def evenly_round(nodes: Sequence[int]) -> dict[int, complex]:
        return {k: cmath.rect(1, 2 * cmath.pi * place / len(nodes)) for place, k in enumerate(nodes)}

    outer = evenly_round(tree.leaves_below(tree.root))
    pull = {k: sum(outer.get(i, 0) for i in tree.children[k]) for k in tree.inner_nodes}
    inner = evenly_round(sorted(pull, key=lambda k: cmath.phase(pull[k])))
    turn = cmath.rect(0.42, cmath.phase(sum(pull[k] / inner[k] for k in inner)))
    return outer | {k: turn * place for k, place in inner.items()}


def _cells(links: Sequence[Branch]) -> list[Cell]:
    """Return the two cells that each link has in the table of weights."""
    return [cell for a, b in links for cell in ((a + 1, b + 1), (b + 1, a + 1))]


class Board:
    """Taxa stand on an outer ring, in the order of a tree, and hidden nodes on an inner one."""

    def __init__(self, picture: Picture, box: Box, tree: Tree) -> None:
        self.picture, self.taxa = picture, tree.n_leaves
        short = abbreviations(tree.leaf_names, 29)
        self.labels = [
            *(name.rstrip(".") for name in short),
            *(f"h{k + 1}" for k in range(len(tree.inner_nodes))),
        ]
        x, y = box.centre
        area = box.inset(20, 20, 20, 20)
        self.points = {
            k: (x + z.imag * area.width / 2, y - z.real * area.height / 2)
            for k, z in _rings(tree).items()
        }

    def links(
        self, links: Collection[Branch], colour: str, thickness: float = 3, dashes: str = ""
    ) -> None:
        for a, b in links:
            self.picture.line(self.route(a, b), colour, thickness, dashes)

    def route(self, a: int, b: int) -> list[Point]:
        """Return a link's two ends and its middle, which bends aside if a node is in the way."""
        start, end = (complex(*self.points[k]) for k in sorted((a, b)))
        others = [complex(*point) for k, point in self.points.items() if k not in (a, b)]
        for bend in (0, 30, -30, 50, -50):
            middle = (start + end) / 2 + bend * 1j * (end - start) / abs(end - start)
            way = [tip + (middle - tip) * i / 12 for tip in (start, end) for i in range(13)]
            if all(abs(point - other) > 24 for point in way for other in others):
                break
        return [(point.real, point.imag) for point in (start, middle, end)]

    def nodes(self, present: Collection[int], active: Collection[int] = (), click: str = "") -> None:
        for k in present:
            size, radius, fill = (36, 5, "blue-soft") if k < self.taxa else (30, 15, "paper")
            fill, outline = ("accent-soft", "accent") if k in active else (fill, "ink")
            with self.picture.clickable(("node", k) if click else None, f"{self.labels[k]}: {click}"):
                self.picture.rect(Box.around(self.points[k], size, 30), fill, outline, 2, radius)
                self.picture.text(self.points[k], self.labels[k], anchor="middle", size=SMALL)

    def lengths(self, lengths: Mapping[Branch, float]) -> None:
        """Write each length on its link, wherever there is room."""
        taken = [(x, y, 0) for x, y in self.points.values()]  # each with the extra room that it needs
        for (a, b), length in lengths.items():
            text = number(length, 2) if length > 1e-6 else "0"
            _, (x, y), _ = self.route(a, b)
            reach = 20 + width(text, SMALL) / 2
            if all(abs(x - u) > reach + extra or abs(y - v) > 22 for u, v, extra in taken):
                taken.append((x, y, 6))
                self.picture.rect(Box.around((x, y), width(text, SMALL) + 4, 17), "paper")
                self.picture.text((x, y), text, "blue", "middle", SMALL)

    def weights(
        self, box: Box, weights: Array, chosen: Sequence[Branch], active: Sequence[Branch]
    ) -> None:
        """Draw the table. The cell for nodes a and b is the target ("cell", 8a + b)."""
        nodes = range(len(weights))
        heads = [literal(label) for label in self.labels]
        places = 1 if abs(weights).max() < 9999 else 0
        rows: list[list[Text]] = [["", *heads]]
        for a in nodes:
            rows.append([heads[a], *("" if a == b else fixed(weights[a, b], places) for b in nodes)])
        clicks = {
            (a + 1, b + 1): (("cell", 8 * a + b), f"{self.labels[a]} and {self.labels[b]}")
            for a in nodes
            for b in nodes
            if a != b
        }
        body = titled(self.picture, box, "The weight W of every possible link")
        shares = [0.7, *[1] * len(nodes)]
        linked, boxed = _cells(chosen), _cells(active)
        table(self.picture, body, rows, shares, linked=linked, active=boxed, clicks=clicks, size=SMALL)

    def growing(self, weights: Array, links: Sequence[Branch]) -> tuple[Text, str]:
        """Return the working and the caption for the last of these links of a spanning tree."""
        a, b = (self.labels[k] for k in links[-1])
        total = sum(weights[link] for link in links)
        line = [
            Span(f"Link {a} to {b}: W = "),
            Span(fixed(weights[links[-1]], 1), "mark"),
            Span(f"      Total so far: {fixed(total, 1)}"),
        ]
        caption = (
            f"Of all the links from the growing tree to a node outside it, {a} to {b} is the heaviest, "
            f"so {b} joins."
        )
        return line, caption
