"""FASTA: each sequence follows a header line that starts with >."""

import re

from ..core.errors import PhyloError
from .limits import MOST_TAXA, require_within
from .rows import Rows

LINE_WIDTH = 60


def fasta_rows(text: str) -> Rows:
    """Return the sequences, each named by its whole header. Lines that start with ; or # are notes."""
    require_within(text.count("\n>"), MOST_TAXA, "sequences or more")
    names: list[str] = []
    pieces: list[list[str]] = []
    for line in map(str.strip, text.split("\n")):
        if line.startswith(">"):
            names.append(line[1:].strip())
            pieces.append([])
        elif line and line[0] not in ";#":
            pieces[-1].append(line)
    _require_no_lost_header(names, pieces)
    return Rows(names, ["".join("".join(lines).split()) for lines in pieces])


def _require_no_lost_header(names: list[str], pieces: list[list[str]]) -> None:
    """Any word is a valid protein, so a name that has lost its > would join two sequences."""
    not_in_capitals = [
        (name, line)
        for name, lines in zip(names, pieces, strict=True)
        for line in lines
        if line != line.upper()
    ]
    if len(not_in_capitals) > len(names) / 2:  # then small letters are just this file's style
        return
    for name, line in not_in_capitals:
        could_be_dna = set(line.upper()) <= set("ACGTUN- ")
        if re.match(r"[A-Z][a-z]{2}", line) and len(line) < 200 and not could_be_dna:
            raise PhyloError(
                f'"{line[:40]}", in the sequence of "{name[:40]}", looks like a name. If it is, put > '
                "before it. If it is sequence, write it in capitals."
            )


def fasta_text(rows: Rows) -> str:
    lines = []
    for name, text in zip(rows.names, rows.texts, strict=True):
        lines.append(f">{name}\n")
        lines += [f"{text[at : at + LINE_WIDTH]}\n" for at in range(0, len(text), LINE_WIDTH)]
    return "".join(lines)
