"""A gene's lineages, drawn inside the broad branches of its species tree."""

from collections.abc import Collection

from ..core.gene_family import FOREIGN, GeneFamily
from . import layout
from .palette import SERIES
from .picture import Box, Picture, Point
from .text import SMALL, width

LANE = 23  # between the copies within a branch


class GeneTreeView:
    """Time runs from the left of the box to today at its right. Each copy keeps to its own lane."""

    def __init__(self, picture: Picture, family: GeneFamily, box: Box) -> None:
        self.picture, self.family, self.box = picture, family, box
        self.unit = box.width / (family.ages[-1] + 0.85)
        rows = layout.rectangular(family.species, to_scale=False)
        self.ys = [box.y + (row + 0.5) * box.height / family.species.n_leaves for _, row in rows]

    def x(self, age: float) -> float:
        return self.box.right - age * self.unit

    def at(self, event: int) -> Point:
        kind, branch, copy, age, _ = self.family.events[event]
        transfer = self.family.transfer
        lanes = 3 if transfer and transfer[1] == branch else 2
        x = self.x(age)
        if kind == "speciation":
            x += 7 - 14 * copy  # or the two copies' upright lines would merge
        return x, self.ys[branch] + LANE * (copy - (lanes - 1) / 2)

    def species(self) -> None:
        tree, ages = self.family.species, self.family.ages
        for k in tree.nodes:
            start = self.x(ages[tree.parents[k]]) - 17 if k != tree.root else self.box.x
            end = self.x(ages[k]) + (17 if k in tree.inner_nodes else 0)
            self.picture.rect(Box(start, self.ys[k] - 29, end - start, 58), "blue-soft", radius=8)
            if k in tree.inner_nodes:
                top, bottom = (self.ys[tree.children[k][i]] for i in (0, -1))
                self.picture.rect(Box(end - 34, top, 34, bottom - top), "blue-soft")

    def genes(self, bold: Collection[int]) -> None:
        """Draw the lineage that leads to each event, and then the events."""
        events = self.family.events
        for i in sorted(range(len(events)), key=lambda i: i in bold):
            (x, y), parent = self.at(i), events[i].parent
            x0, y0 = (self.box.x, y) if parent is None else self.at(parent)
            colour, dashes = SERIES[events[i].copy]
            ink, thickness = ("accent", 4) if i in bold else (colour, 2.5)
            self.picture.line([(x0, y0), (x0, y), (x, y)], ink, thickness, dashes)
            if events[i].copy == FOREIGN:
                back = 13 if y0 > y else -13
                self.picture.polygon([(x0, y), (x0 - 6, y + back), (x0 + 6, y + back)], colour)
        for i, event in enumerate(events):
            _mark(self.picture, self.at(i), event.kind)

    def legend(self, box: Box) -> None:
        x = box.x + 8
        for kind in ("speciation", "duplication", "loss", "transfer"):
            _mark(self.picture, (x, box.centre[1]), kind)
            self.picture.text((x + 13, box.centre[1]), kind, size=SMALL)
            x += width(kind, SMALL) + 42


def _mark(picture: Picture, at: Point, kind: str) -> None:
    if kind == "speciation":
        picture.dot(at, 5)
    elif kind == "duplication":
        picture.rect(Box.around(at, 14, 14), "paper", "ink", 2.5, 0)
    elif kind == "loss":
        picture.cross(at, "ink", 5)
    elif kind == "transfer":
        picture.diamond(at, 8, "purple")
