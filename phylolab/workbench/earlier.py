"""Open an explorer from an earlier lesson on a few of the study's taxa."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from .. import explore
from ..core.alignment import Alignment
from ..core.distance_matrix import DistanceMatrix
from ..core.errors import PhyloError, listed
from ..core.moves import in_order
from ..core.rooting import root_on
from ..core.tree import Tree
from ..explore.inputs import usual_model
from ..explore.kit import Explorer
from ..explore.kit.panel import Block, Field, Values
from ..methods.bootstrap import bootstrap
from ..methods.distances import distances
from ..methods.neighbor_joining import neighbor_joining
from ..methods.tree_sampler import metropolis
from ..study.preparing import taxa_in
from ..study.study import Study
from .study_panel import StudyPanel, labels, ticked

MOST_TAXA = 20


class Few:
    """Some taxa of a study, in each form that an explorer can take. The last is the outgroup."""

    def __init__(self, study: Study, taxa: Iterable[str]) -> None:
        self.record = study.record
        self.names = taxa_in(study.record, taxa)
        if not 2 <= len(self.names) <= MOST_TAXA:
            raise PhyloError(f"Choose 2 to {MOST_TAXA} taxa. Most explorers take four to eight.")
        self.labels = tuple(map(self.record.label, self.names))

    def alignment(self) -> Alignment:
        some = self.record.alignment.subset(self.names)
        return Alignment(self.labels, some.sequences, some.alphabet)

    def matrix(self) -> DistanceMatrix:
        if isinstance(self.record.data, DistanceMatrix):
            return DistanceMatrix(self.labels, self.record.data.subset(self.names).values)
        return distances(self.alignment(), "p")

    def tree(self) -> Tree:
        tree = in_order(root_on(neighbor_joining(self.matrix()), self.labels[-1]))
        return tree.with_lengths(round(max(length, 0.001), 3) for length in tree.lengths)

    def text(self) -> str:
        return self.tree().to_newick()

    def trees(self) -> Iterable[Tree]:
        return bootstrap(
            self.alignment(), lambda sample: neighbor_joining(distances(sample, "p")), 100, 1
        )

    def run(self) -> object:
        return metropolis(self.alignment(), usual_model(self.alignment(), None), 4000, seed=1)


def _takes(function: Callable[..., Explorer]) -> list[str]:
    """Return the explorer's parameters that Few has a method to fill."""
    return [name for name in inspect.signature(function).parameters if hasattr(Few, name)]


NAMES = [name for name in explore.__all__ if _takes(getattr(explore, name)) and name != "compare"]


def explorer(study: Study, name: str, taxa: Iterable[str], **settings: Any) -> Explorer:
    """Open pl.explore.<name> on some taxa: their sequences, their distances, or their NJ tree."""
    if name not in NAMES:
        raise PhyloError(
            f'No explorer called "{name}" takes data. Choose from {listed(NAMES, len(NAMES))}.'
        )
    few = Few(study, taxa)
    function = getattr(explore, name)
    data = {kind: getattr(few, kind)() for kind in _takes(function)}
    return function(**data, **settings)


class Revisit(StudyPanel):
    title = "An earlier explorer, on your taxa"
    _opened: Explorer | None = None
    _opened_on: object = None  # the study's data at that time
    _line = ""

    def rows(self) -> list[list[Field]]:
        return [
            [Field("ticks", "taxa", "Taxa", options=labels(self.study.record))],
            [
                Field("menu", "explorer", "Explorer", "fitch", options=NAMES),
                Field("button", "open", "Open it on the ticked taxa"),
            ],
        ]

    def blocks(self) -> list[Block]:
        if self.next_explorer():
            return [("code", self._line)]
        return [("text", "Tick a few taxa. The last in the list is taken as the outgroup.")]

    def next_explorer(self) -> Explorer | None:
        if self._opened_on is not self.study.record.data:
            self._opened = None
        return self._opened

    def open(self, values: Values) -> None:
        name = values["explorer"]
        taxa = ticked(self.study.record, values)
        self._opened = explorer(self.study, name, taxa)
        self._opened_on = self.study.record.data
        self._line = f"pl.workbench.explorer(study, {name!r}, {self.study.labels_of(taxa)!r})"
