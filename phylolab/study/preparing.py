"""Load data, align them, and drop some. Each step also says what it did."""

import os
import re
from collections.abc import Iterable, Sequence

import numpy as np

from ..core.alignment import Alignment
from ..core.alphabet import DNA
from ..core.arrays import Array
from ..core.distance_matrix import DistanceMatrix
from ..core.errors import PhyloError, counted, listed
from ..datasets import SOURCES, load
from ..files.alignments import read_alignment, read_sequences
from ..files.fasta import fasta_text
from ..files.formats import format_in
from ..files.matrices import matrix_text, read_distances
from ..files.rows import Rows
from ..files.sources import Source, opened, path_of
from ..methods.align import align, require_alignable, scoring_for, ungapped
from ..methods.survey import missing_cells
from ..methods.words import backwards, reverse_complement
from .raw_primates import raw_primates
from .record import Data, Record

MOST_TAXA = 2000
RAW = "raw_primates"
EXAMPLES = (RAW, *SOURCES)


def as_source(data: Source | Data) -> Source:
    """Return a path or a text, which a script can hold."""
    if isinstance(data, DistanceMatrix):
        return matrix_text(data)
    if isinstance(data, Alignment):
        return fasta_text(Rows(data.names, data.spelt_out))
    if isinstance(data, dict):
        return fasta_text(Rows(list(data), list(data.values())))
    return os.fspath(data) if isinstance(data, os.PathLike) else data


def loaded(source: Source, alphabet: str | None) -> Record:
    data: Data
    path = path_of(source)
    if isinstance(source, str) and source in EXAMPLES and path and not path.is_file():
        data = _example(source, alphabet)
        origin = f'the example "{source}"'
    else:
        data = _read(source, alphabet)
        origin = path.name if path else "pasted text"
    record = Record(data, (f"We read {described(data, alphabet)} from {origin}.",), alphabet)
    if not 3 <= len(record.names) <= MOST_TAXA:
        raise PhyloError(f"A study takes 3 to {MOST_TAXA:,} taxa, but this has {len(record.names):,}.")
    return record


def _example(name: str, alphabet: str | None) -> Data:
    if name == RAW:
        return _read(as_source(raw_primates()), alphabet)
    example = load(name)
    return Alignment.from_rows(example.names, example.sequences, alphabet)


def _read(source: Source, alphabet: str | None) -> Data:
    with opened(source) as text:
        found = format_in(text)
    if found == "FASTA":
        sequences = read_sequences(source, alphabet)
        if len({len(sequence) for sequence in sequences.values()}) > 1:
            return sequences
    is_matrix = found == "table" or (not found and ">" not in text and re.search(r"\d", text))
    return read_distances(source) if is_matrix else read_alignment(source, alphabet)


def described(data: Data, alphabet: str | None = None) -> str:
    if isinstance(data, DistanceMatrix):
        return f"the distances between {len(data.names):,} taxa"
    if isinstance(data, dict):
        lengths = sorted(map(len, data.values()))
        kind = ungapped(data, alphabet)[1].name
        return f"{len(data):,} unaligned {kind} sequences of {lengths[0]:,} to {lengths[-1]:,} letters"
    sites = counted(data.n_sites, "site")
    return f"{len(data.names):,} aligned {data.alphabet.name} sequences of {sites}"


def aligned(record: Record) -> Record:
    data = record.data if isinstance(record.data, dict) else record.alignment
    sequences, alphabet = ungapped(data, record.alphabet)
    require_alignable(sequences, alphabet)
    turned = backwards(sequences) if alphabet == DNA else []
    same_strand = sequences | {name: reverse_complement(sequences[name]) for name in turned}
    result = align(same_strand, alphabet=alphabet.name)
    gaps = scoring_for(alphabet, None, None).gaps
    how = f"We reverse-complemented {_all(turned)}, to match the others. " if turned else ""
    return record.with_data(
        result,
        f"{how}We aligned the sequences progressively, in two rounds "
        f"(gap opening {gaps.open:g}, extension {gaps.extend:g}), which gave {result.n_sites:,} sites.",
    )


def taxa_in(record: Record, given: str | Iterable[str]) -> tuple[str, ...]:
    """Return the full names of taxa that are given by name or by label."""
    by_label = {label: name for name, label in record.labels.items() if name in record.names}
    underscored = {label.replace(" ", "_"): name for label, name in by_label.items()}
    full = underscored | by_label | {name: name for name in record.names}  # the last wins a clash
    wanted = [given] if isinstance(given, str) else list(given)
    if unknown := [str(name) for name in wanted if name not in full]:
        known = map(record.label, record.names)
        raise PhyloError(f"There is no taxon {listed(unknown)}. The study has {listed(known, 12)}.")
    if not wanted:
        raise PhyloError("Choose at least one taxon.")
    return tuple(dict.fromkeys(full[name] for name in wanted))


def without_taxa(record: Record, dropped: Sequence[str]) -> Record:
    kept = [name for name in record.names if name not in dropped]
    if len(kept) < 3:
        raise PhyloError("That would leave fewer than three taxa.")
    data = record.data
    rest = {name: data[name] for name in kept} if isinstance(data, dict) else data.subset(kept)
    return record.with_data(rest, f"We left out {_all(map(record.label, dropped))}.")


def without_sites(record: Record, ranges: str) -> Record:
    keep = np.ones(record.alignment.n_sites, dtype=bool)
    parts = re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", str(ranges)).strip(",; "))
    for part in parts:
        ends = [int(n) for n in part.split("-")] if re.fullmatch(r"\d{1,9}(-\d{1,9})?", part) else [0]
        if not 1 <= ends[0] <= ends[-1] <= len(keep):
            raise PhyloError(
                f'Cannot drop "{part}". Give sites from 1 to {len(keep)}, as in "1-20, 57", with no '
                "commas inside a number."
            )
        keep[ends[0] - 1 : ends[-1]] = False
    return _keeping(record, keep, f"sites {', '.join(parts)}")


def without_gappy_sites(record: Record, most: float) -> Record:
    if not 0 <= most <= 1:
        raise PhyloError(f"Give the largest share of gaps to keep, from 0 to 1, not {most}.")
    keep = missing_cells(record.alignment).mean(axis=0) <= most
    if keep.all():
        return record
    return _keeping(record, keep, f"the sites with over {most:.0%} gaps or unknown letters")


def _keeping(record: Record, keep: Array, what: str) -> Record:
    if not keep.any():
        raise PhyloError("That would leave no sites.")
    rest = record.alignment.columns(np.flatnonzero(keep))
    return record.with_data(rest, f"We removed {what}, which left {rest.n_sites:,} of {len(keep):,}.")


def _all(names: Iterable[str]) -> str:
    return listed(names, MOST_TAXA)
