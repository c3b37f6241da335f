"""Clustal: a title, and then blocks of lines that each hold a name and a stretch of its sequence."""

from ..core.errors import PhyloError
from .rows import Rows
from .sources import numbered_lines


def clustal_rows(text: str) -> Rows:
    pieces = []
    for number, line in numbered_lines(text)[1:]:
        words = line.split()
        if not "".join(words).strip("*:."):  # it marks the conserved columns
            continue
        if len(words) > 2 and words[-1].isdigit():  # the count of letters so far
            words.pop()
        if len(words) != 2:
            raise PhyloError(
                f'Line {number} reads "{line[:40]}", but a Clustal line is a name with no spaces, and '
                "then a stretch of sequence. Correct it, or export the alignment as FASTA."
            )
        pieces.append((words[0], words[1]))
    return Rows.interleaved(pieces)
