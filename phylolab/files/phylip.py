"""PHYLIP alignments. A file does not say which dialect it is in, so each is tried against its counts."""

import itertools
import re
from collections.abc import Iterator

from ..core.alignment import Alignment
from ..core.errors import PhyloError
from .dendro import rows_by_dendropy
from .limits import require_alignment_size
from .rows import Rows

# A name ends at the first space, after ten columns, or at two spaces.
_NAME_STYLES = [{}, {"strict": True}, {"multispace_delimiter": True}]


def phylip_rows(text: str) -> Rows:
    header, *lines = [line for line in text.replace("\xa0", " ").split("\n") if line.strip()]
    taxa, sites = map(int, re.findall(r"\d+", header))
    require_alignment_size(taxa, sites)
    if any(line.split() == header.split() for line in lines):
        raise PhyloError("It holds several alignments, one after another. Keep one in the file.")
    right: list[Rows] = []
    wrong: list[Rows] = []
    layouts = [True, False] if len(lines) > taxa else [True]  # with a line each, the two are the same
    for interleaved in layouts:
        for rows in _readings(lines, taxa, sites, interleaved):
            if rows.fit(taxa, sites):  # the counts leave only one place for each name to end
                right.append(rows)
                break
            wrong.append(rows)
    if len(right) == 2 and right[0] != right[1]:
        right = [rows for rows in right if _could_be_sequences(rows)] or right[:1]
        if len(right) == 2:
            raise PhyloError(
                "It can be read as sequential or as interleaved PHYLIP, with different results. "
                "Put each sequence on one line, or export it as FASTA."
            )
    if right:
        return right[0].spelt_out(same=".")
    nearest = min(wrong, key=lambda rows: len(rows.misfits(sites)), default=None)
    if nearest and (len(lines) == taxa or len(nearest.misfits(sites)) < taxa - 1):
        nearest.require_size(taxa, sites, "The first line")
    raise PhyloError(
        f"The first line promises {taxa} sequences of {sites} sites, but the {len(lines)} lines after "
        "it cannot be divided so. Correct the counts, or look for a row that was added or deleted."
    )


def _readings(lines: list[str], taxa: int, sites: int, interleaved: bool) -> Iterator[Rows]:
    versions = [lines]
    first_words = [line.split()[0] for line in lines]
    if interleaved and len(lines) > taxa and first_words[taxa:] == first_words[:-taxa]:
        # Some programs repeat the names in every block.
        versions.append(lines[:taxa] + ["".join(line.split()[1:]) for line in lines[taxa:]])
    for version, style in itertools.product(versions, _NAME_STYLES):
        body = "\n".join(version if style.get("strict") else map(str.strip, version))
        text = f"{taxa} {sites}\n{body}\n\n"
        rows = rows_by_dendropy(text, "phylip", repeats_join=False, interleaved=interleaved, **style)
        if rows:
            yield rows


def _could_be_sequences(rows: Rows) -> bool:
    """A wrong layout takes names for sequence, which usually brings in symbols that do not belong."""
    try:
        Alignment.from_rows(rows.names, rows.texts)
    except PhyloError:
        return False
    return True


def phylip_text(rows: Rows) -> str:
    """Return relaxed sequential PHYLIP, which is also strict if no name is over ten letters."""
    room = max(10, *map(len, rows.names)) + 2
    lines = (f"{name:{room}}{text}\n" for name, text in zip(rows.names, rows.texts, strict=True))
    return f"{len(rows.names)} {len(rows.texts[0])}\n{''.join(lines)}"
