"""Tell what a text holds from how it begins."""

import re
from typing import NoReturn

from ..core.errors import PhyloError
from .sources import numbered_lines

_STARTS = {
    "NEXUS": r"(\[[^\]]*\]\s*)*+#nexus\b",
    "MEGA": r"#mega",
    "Clustal": r"clustal|\w+ .{0,40}multiple sequence alignment",
    "Stockholm": r"# stockholm",
    "PIR": r">(p1|f1|dl|dc|rl|rc|n1|n3);",
    "FASTA": r"([;#].*\s+)*+>",
    "Newick": r"(\d+[ \t]*\d*\s+)?(\[[^\]]*\]\s*)*+\(",  # PHYLIP and PAML put counts first
    "PHYLIP": r"\d{1,9}[^\S\n]+\d{1,9}[^\S\n]*+[a-z ]{0,5}(\n|$)",
    "GenBank": r"locus\s|id {3}",
    "PoMo allele counts": r"countsfile\s",
    "FASTQ": r"@.*\n.*\n\+",
    "HTML or XML": r"<[!?a-z]",
}
_ROW_OF_NUMBERS = re.compile(r"^[^\t,;\n]*(?:[\t,; ][\d.]++){2}", re.M)
_READERS = {
    "Newick": "pl.read_tree",
    "table": "pl.read_distances",
    "MEGA": "pl.read_alignment",
    "Clustal": "pl.read_alignment",
    "FASTA": "pl.read_alignment",
    "PHYLIP": "pl.read_alignment",
}


def format_in(text: str) -> str:
    """Return the name of a format: "table" for rows of numbers, or "" if there is no telling."""
    text = text.lstrip()
    for name, start in _STARTS.items():
        if re.match(start, text, re.I):
            return name
    has_headers = "\n>" in text
    return "table" if not has_headers and _ROW_OF_NUMBERS.search(text[:5000]) else ""


def refuse(text: str, wanted: str, example: str) -> NoReturn:
    """Say what the text holds instead."""
    found = format_in(text)
    if found in _READERS:
        kind = "a table" if found == "table" else found
        raise PhyloError(f"This looks like {kind}, not {wanted}. Use {_READERS[found]}.")
    if found:
        raise PhyloError(f"This is a {found} file, which cannot be read as {wanted}. {example}")
    number, line = numbered_lines(text)[0]
    raise PhyloError(
        f'Line {number} reads "{line.strip()[:40]}", which does not begin {wanted}. {example}'
    )
