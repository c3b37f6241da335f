"""The steps of a study. Each is noted as the line of Python that repeats it."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Protocol

from ..core.alignment import Alignment
from ..core.errors import PhyloError, listed, require_count, require_distinct
from ..core.moves import in_order
from ..core.rooting import root_at_midpoint, root_on
from ..core.short_names import short_names
from ..core.tree import Tree
from ..files.sources import Place, Source, save
from . import building, preparing
from .exporting import exports
from .record import Data, Record, Result


class Watcher(Protocol):
    def refresh(self) -> None: ...


class Study:
    """Data, and what has been inferred from them. Changing the data discards the model and the trees.

    The source is a path, pasted text, the name of a bundled data set, or the data themselves.
    """

    def __init__(self, source: Source | Data = "primates", alphabet: str | None = None) -> None:
        self.watchers: dict[object, Watcher] = {}
        self._past: list[tuple[str, Record]] = []
        self._working = threading.Lock()
        self.load(source, alphabet)

    @property
    def record(self) -> Record:
        return self._past[-1][1]

    @property
    def names(self) -> tuple[str, ...]:
        return self.record.names

    @property
    def alignment(self) -> Alignment:
        return self.record.alignment

    @property
    def lines(self) -> list[str]:
        """The Python for each step, since the data were loaded."""
        lines = [line for line, _ in self._past]
        last_load = max(at for at, line in enumerate(lines) if line.startswith("study = "))
        return lines[last_load:]

    @property
    def script(self) -> str:
        return "\n".join(["import phylolab as pl", "", *self.lines, ""])

    @contextmanager
    def _changing(self) -> Iterator[None]:
        if not self._working.acquire(blocking=False):
            raise PhyloError("The study is busy with another step. Wait for it, or stop it.")
        try:
            yield
        finally:
            self._working.release()
        for watcher in list(self.watchers.values()):
            watcher.refresh()

    def _step(self, line: str, change: Callable[[], Record]) -> None:
        with self._changing():
            self._past.append((line, change()))

    def undo(self) -> None:
        """Take back the last step, even if it loaded other data."""
        with self._changing():
            if len(self._past) == 1:
                raise PhyloError("There is nothing to undo.")
            self._past.pop()

    def load(self, source: Source | Data, alphabet: str | None = None) -> None:
        """Start again with an alignment, unaligned sequences or a distance matrix."""
        if isinstance(source, Alignment):  # as text, a protein could be taken for DNA
            alphabet = alphabet or source.alphabet.name
        source = preparing.as_source(source)
        line = "study = " + call("pl.Study", source, alphabet=alphabet)
        self._step(line, lambda: preparing.loaded(source, alphabet))

    def align(self) -> None:
        """Align the sequences afresh, first turning any that were read from the other strand."""
        self._step("study.align()", lambda: preparing.aligned(self.record))

    def drop_taxa(self, taxa: str | Iterable[str]) -> None:
        names = preparing.taxa_in(self.record, taxa)
        self._step(
            call("study.drop_taxa", self.labels_of(names)),
            lambda: preparing.without_taxa(self.record, names),
        )

    def drop_sites(self, ranges: str | Iterable[int]) -> None:
        """Drop sites such as "1-20, 57", counted in the alignment as it is now."""
        if isinstance(ranges, Iterable) and not isinstance(ranges, str):
            text = ", ".join(map(str, ranges))
        else:
            text = str(ranges)
        self._step(call("study.drop_sites", text), lambda: preparing.without_sites(self.record, text))

    def drop_gappy_sites(self, most: float = 0.5) -> None:
        """Drop the sites at which more than this share of the sequences has a gap or an unknown."""
        self._step(
            call("study.drop_gappy_sites", most),
            lambda: preparing.without_gappy_sites(self.record, most),
        )

    def shorten_names(self, labels: Mapping[str, str] | None = None) -> None:
        """Give long names short labels, for display. `labels` sets some yourself, from old → new."""
        if not isinstance(labels, Mapping | None):
            raise PhyloError('Give the labels as a dict, such as {"old name": "new name"}.')
        new = short_names(self.names) | dict(self.record.labels)
        for old, label in (labels or {}).items():
            new[preparing.taxa_in(self.record, old)[0]] = str(label).strip() or old
        require_distinct([new[name] for name in self.names], "taxa")
        line = call("study.shorten_names", dict(labels) if labels else None)
        self._step(line, lambda: replace(self.record, labels=new))

    def labels_of(self, names: Iterable[str]) -> list[str]:
        """Return each taxon's label, unless that is another's full name."""
        labels = ((name, self.record.label(name)) for name in names)
        return [name if label in self.names else label for name, label in labels]

    def choose_model(self, name: str | None = None) -> None:
        """Fit a model such as "HKY85+G" or, by default, fit all that suit and choose by AIC."""
        line = call("study.choose_model", name or None)
        self._step(line, lambda: replace(self.record, fits=building.fitted_models(self.alignment, name)))

    def build(
        self, method: str, seed: int = 1, steps: int | None = None, corrected: bool = True
    ) -> None:
        """Build a tree by "NJ", "UPGMA", "parsimony", "likelihood" or "Bayesian".

        `steps` is the number of iterations of each Bayesian chain. With corrected=False, distances
        are plain shares of sites.
        """
        require_count(seed, "seed", 0)
        method = building.spelt(method)
        if method in building.DISTANCE_METHODS:
            line = call("study.build", method, corrected=None if corrected else False)
        else:
            line = call("study.build", method, seed=seed, steps=steps if method == "Bayesian" else None)
        self._result_step(
            line, method, lambda: building.built(self.record, method, seed, steps, corrected)
        )

    def add_support(self, method: str, replicates: int = 100, seed: int = 1) -> None:
        """Bootstrap the tree that this method built."""
        require_count(seed, "seed", 0)
        method = building.spelt(method)
        line = call("study.add_support", method, replicates=replicates, seed=seed)
        self._result_step(
            line,
            method,
            lambda: building.supported(self.alignment, self.result(method), replicates, seed),
        )

    def _result_step(self, line: str, method: str, infer: Callable[[], Result]) -> None:
        self._step(line, lambda: replace(self.record, results={**self.record.results, method: infer()}))

    def root(self, outgroup: str | Iterable[str] | None = None) -> None:
        """Root every tree, now and later, on an outgroup or else at its midpoint."""
        names = () if outgroup is None else preparing.taxa_in(self.record, outgroup)
        if len(names) == len(self.names):
            raise PhyloError("An outgroup must leave at least one taxon out.")
        line = call("study.root", self.labels_of(names) or None)
        self._step(line, lambda: replace(self.record, outgroup=names))

    def result(self, method: str) -> Result:
        method = building.spelt(method)
        if method not in self.record.results:
            built = listed(self.record.results) or "none"
            raise PhyloError(f'There is no "{method}" tree yet. Build it first. Built so far: {built}.')
        return self.record.results[method]

    def tree(self, method: str, labelled: bool = False) -> Tree:
        """Return a tree with its support and its root, under the full names or the short labels."""
        tree = self.result(method).tree
        outgroup = self.record.outgroup
        if outgroup is not None:
            tree = _rooted(tree, outgroup, self.labels_of(outgroup), method)
        return in_order(tree).renamed(self.record.labels if labelled else {})

    def methods(self, method: str) -> str:
        """Return a paragraph that says how a tree was made, with every setting and seed."""
        result = self.result(method)
        sentences = [
            *self.record.how,
            result.how,
            result.how_supported,
            self._how_rooted(method),
            f"Every step used phylolab {version('phylolab')}.",
        ]
        return " ".join(sentence for sentence in sentences if sentence)

    def _how_rooted(self, method: str) -> str:
        tree = self.tree(method)  # this refuses a root that the tree cannot have
        outgroup = self.record.outgroup
        if outgroup:
            return f"We rooted it on {listed(self.labels_of(outgroup), len(outgroup))}."
        if outgroup is not None:
            return "We rooted it at its midpoint."
        if tree.is_rooted:
            return "The tree is rooted by the clock that UPGMA assumes."
        return "The tree is unrooted."

    def export(
        self, method: str, name: Place, overwrite: bool = False, keep_both: bool = False
    ) -> list[Path]:
        """Write a tree, its figure, its data, its methods and its script, each as name + a suffix.

        Files that are in the way stop it, unless you `overwrite` them, or `keep_both` sets of files
        by numbering the new one. The script keeps both, so it can be run beside its own results.
        """
        if overwrite and keep_both:
            raise PhyloError("Ask to overwrite the old files or to keep them, but not for both.")
        method = building.spelt(method)
        script = f"{self.script}{call('study.export', method, os.fspath(name), keep_both=True)}\n"
        tree, methods = self.tree(method), self.methods(method)
        return save(exports(self.record, method, tree, methods, script, name, keep_both), overwrite)

    def __repr__(self) -> str:
        lines = [f"A study of {preparing.described(self.record.data, self.record.alphabet)}"]
        if self.record.fits:
            lines.append(f"Model: {self.record.fits[0].name}")
        for method, result in self.record.results.items():
            support = f"; support: {result.support}" if result.support else ""
            lines.append(f"{method} tree: {result.summary}{support}")
            lines += [f"  {caution}" for caution in result.cautions]
        return "\n".join(lines)


def _rooted(tree: Tree, outgroup: tuple[str, ...], labels: list[str], method: str) -> Tree:
    if not outgroup and not tree.has_lengths:
        raise PhyloError(f"The {method} tree has no lengths, and so no midpoint. Root on an outgroup.")
    try:
        return root_on(tree, outgroup) if outgroup else root_at_midpoint(tree)
    except PhyloError:
        raise PhyloError(
            f"In the {method} tree no branch parts {listed(labels)} from the rest, "
            "so they cannot be an outgroup there. Root on just the most distant of them."
        ) from None


def call(function: str, *values: object, **named: object) -> str:
    """Return a line of Python. An argument that is None is left to its default."""
    given = [repr(value) for value in values if value is not None]
    given += [f"{key}={value!r}" for key, value in named.items() if value is not None]
    return f"{function}({', '.join(given)})"
