"""MEGA: commands that run from ! to a semicolon, and sequences that follow #name."""

import re

from ..core.errors import PhyloError
from .rows import Rows

# Comments, quotations, commands and the title. A #name is matched too, to protect what is in it.
_NOTES = re.compile(
    r'(?P<name>^[ \t]*#\S+)|\[(?:[^\[\]]|\[[^\[\]]*\])*+\]|"[^"]*"|![^;!]*;|^[ \t]*title\b.*',
    re.I | re.M,
)
_ALPHABETS = {"dna": "DNA", "rna": "DNA", "nucleotide": "DNA", "protein": "protein"}


def mega_rows(text: str) -> Rows:
    declared = " ".join(re.findall(r"!format\b([^;!]*)", text, re.I)).lower()
    options = dict(re.findall(r"\b(\w+) *= *(\S+)", declared))
    if options.get("datatype") == "distance":
        raise PhyloError("This MEGA file holds distances. Export them as CSV, for pl.read_distances.")
    body = _NOTES.sub(lambda found: found["name"] or " ", text.lstrip().partition("\n")[2])
    before, *parts = re.split(r"^[ \t]*#(\S+)", body, flags=re.M)
    if before.strip():
        raise PhyloError(
            f'"{before.strip()[:40]}" comes before the first #name. A MEGA command starts with ! and '
            "ends with a semicolon."
        )
    names = (re.sub(r"_?\{[^{}]*\}$", "", name) for name in parts[::2])  # without their {groups}
    rows = Rows.interleaved(zip(names, parts[1::2], strict=True))
    taxa = options.get("nseqs") or options.get("ntaxa") or ""
    sites = options.get("nsites", "")
    if re.fullmatch(r"\d{1,9}", taxa) and re.fullmatch(r"\d{1,9}", sites):
        rows.require_size(int(taxa), int(sites), "The Format command")
    rows = rows._replace(alphabet=_ALPHABETS.get(options.get("datatype", "")))
    return rows.spelt_out(
        gap=options.get("indel") or options.get("gap", "-"),
        missing=options.get("missing", "?"),
        same=options.get("identical") or options.get("matchchar", "."),
    )
