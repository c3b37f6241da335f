"""The state of a study after some steps. Each step makes a new record, so any can be undone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..core.alignment import Alignment
from ..core.distance_matrix import DistanceMatrix
from ..core.errors import PhyloError
from ..core.tree import Tree
from ..methods.bootstrap import Builder
from ..methods.model_fitting import ModelFit
from ..methods.posterior import Posterior

Data = Alignment | DistanceMatrix | dict[str, str]
"""The last of these is sequences that are not aligned."""


@dataclass(frozen=True)
class Result:
    tree: Tree
    summary: str
    how: str  # sentences for a methods section
    build: Builder | None = None  # the same method, for a bootstrap replicate
    how_replicates: str = ""
    support: str = ""  # what the numbers on the branches are
    how_supported: str = ""
    cautions: tuple[str, ...] = ()
    run: Posterior | None = None


@dataclass(frozen=True)
class Record:
    data: Data
    how: tuple[str, ...]  # how the data came to be as they are
    alphabet: str | None = None  # of sequences that are not aligned, if it was given
    labels: Mapping[str, str] = field(default_factory=dict)
    fits: tuple[ModelFit, ...] = ()  # the best first
    results: Mapping[str, Result] = field(default_factory=dict)
    outgroup: tuple[str, ...] | None = None  # empty for the midpoint

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.data) if isinstance(self.data, dict) else self.data.names

    @property
    def alignment(self) -> Alignment:
        if isinstance(self.data, dict):
            raise PhyloError("The sequences are not aligned yet. Align them first: study.align().")
        if isinstance(self.data, DistanceMatrix):
            raise PhyloError("That needs sequences, and this study has only their distances.")
        return self.data

    def label(self, name: str) -> str:
        """Return what a taxon is called in pictures and panels."""
        return self.labels.get(name, name)

    def with_data(self, data: Data, how: str) -> "Record":
        """Return the record with changed data, and without what was inferred from the old."""
        new = replace(self, data=data, how=(*self.how, how), fits=(), results={})
        if self.outgroup and not set(self.outgroup) <= set(new.names):
            return replace(new, outgroup=None)
        return new
