"""What to know about an alignment before building a tree from it."""

from collections import Counter
from dataclasses import dataclass
from statistics import median

import numpy as np

from ..core.alignment import Alignment
from ..core.alphabet import MORPHOLOGY
from ..core.arrays import Array
from ..core.errors import listed, require_types
from .distances import different_and_shared
from .parsimony import informative_sites

NEARLY_SATURATED = 0.85  # of the share of differences that unrelated sequences would have

STRANGE = 0.72  # an aligner can find enough chance matches to bring junk down to about 0.8

Pair = tuple[str, str]


@dataclass(frozen=True, repr=False)
class Survey:
    alignment: Alignment
    missing: dict[str, float]  # each sequence's share of gaps and unknown letters
    gappy_sites: int  # those that are missing in over half the sequences
    constant_sites: int
    informative_sites: int
    identical: list[tuple[str, ...]]
    largest_difference: float
    chance_difference: float
    saturated: list[Pair]
    strangers: list[str]  # far from even their nearest neighbour, where the rest are not
    apart: list[Pair]  # pairs that share no site

    @property
    def facts(self) -> list[str]:
        facts = [
            f"{self.alignment!r}.",
            f"Sites: {self.informative_sites:,} informative, {self.constant_sites:,} constant.",
            f"Gaps and unknown letters: {np.mean(list(self.missing.values())):.1%} of all cells. Sites "
            f"that are over half gaps: {self.gappy_sites:,}.",
            f"The furthest pair differs at {self.largest_difference:.0%} of its sites, and unrelated "
            f"sequences would at {self.chance_difference:.0%}.",
        ]
        return facts[:-1] if self.alignment.alphabet == MORPHOLOGY else facts

    @property
    def warnings(self) -> list[str]:
        names = self.alignment.names
        groups = "; ".join(listed(group, 3) for group in self.identical[:3])
        if len(self.identical) > 3:
            groups += "; …"
        usual = 1 - median(self.missing.values())
        sparse = [name for name in names if 1 - self.missing[name] < usual / 2]
        long = [name for name in names if 1 - self.missing[name] > 1.5 * usual]
        splits = len(names) - 3
        warnings = []
        if self.identical:
            warnings.append(f"Identical sequences, which no method can tell apart: {groups}.")
        if sparse:
            warnings.append(f"Under half the usual length, so hard to place: {listed(sparse)}.")
        if long:
            warnings.append(
                f"Far longer than the rest: {listed(long)}. Does it hold more than this gene?"
            )
        if self.strangers:
            warnings.append(f"Unlike all the others: {listed(self.strangers)}. Another gene or strand?")
        if self.saturated:
            pairs = _pairs(self.saturated)
            warnings.append(f"Saturated or nearly so, in {pairs}, so those distances are unreliable.")
        if self.apart:
            warnings.append(f"No site in common, so no distance, in {_pairs(self.apart)}.")
        if self.informative_sites < splits:
            warnings.append(f"Too few informative sites to support all {splits} inner branches.")
        return warnings

    def __repr__(self) -> str:
        warnings = [f"Warning. {warning}" for warning in self.warnings]
        return "\n".join(
            self.facts + (warnings or ["No sequence is identical, saturated, or of an odd length."])
        )


def _pairs(pairs: list[Pair]) -> str:
    """Name the sequence that is in most of the pairs, since dropping it does the most good."""
    names = [name for pair in pairs for name in pair]
    if len(pairs) < 2:
        return "the pair " + listed(names).replace('", "', '" and "')
    worst, count = Counter(names).most_common(1)[0]
    return f'{len(pairs):,} pairs, of which {count:,} include "{worst}"'


def missing_cells(alignment: Alignment) -> Array:
    """Return True for each row and site that says nothing, such as a gap or N."""
    return (alignment.alphabet.indicators.min(axis=1) == 1)[alignment.codes]


def survey(alignment: Alignment) -> Survey:
    """Report on gaps, identical sequences, saturation and informative sites."""
    require_types((alignment, Alignment))
    names, missing = alignment.names, missing_cells(alignment)
    table, weights, _ = alignment.patterns
    groups: dict[str, tuple[str, ...]] = {}
    for name, sequence in zip(names, alignment.sequences, strict=True):
        groups[sequence] = (*groups.get(sequence, ()), name)
    different, shared = different_and_shared(alignment)
    p = different / np.maximum(shared, 1)
    chance = 1 - float(alignment.frequencies @ alignment.frequencies)

    nearest = np.where((shared > 0) & ~np.eye(len(p), dtype=bool), p, 1).min(axis=1)
    has_company = shared.sum(axis=1) > shared.diagonal()
    strange = has_company & (nearest > max(STRANGE * chance, 1.5 * float(np.median(nearest))))
    molecular = alignment.alphabet != MORPHOLOGY  # traits have no level of chance to compare with

    def pairs(marked: Array) -> list[Pair]:
        return [(names[i], names[j]) for i, j in np.argwhere(np.triu(marked, 1)).tolist()]

    return Survey(
        alignment,
        missing=dict(zip(names, missing.mean(axis=1).tolist(), strict=True)),
        gappy_sites=int((missing.mean(axis=0) > 0.5).sum()),
        constant_sites=int(table.all(axis=0).any(axis=0) @ weights),
        informative_sites=len(informative_sites(alignment)),
        identical=[group for group in groups.values() if len(group) > 1],
        largest_difference=float(p.max()),
        chance_difference=chance,
        saturated=pairs(p >= NEARLY_SATURATED * chance) if molecular else [],
        strangers=[names[i] for i in np.flatnonzero(strange)] if molecular else [],
        apart=pairs(shared == 0),
    )
