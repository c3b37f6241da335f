"""Plain stand-ins for names that a format, or the programs that read it, cannot hold."""

import itertools
import re
from collections.abc import Callable, Sequence
from urllib.parse import quote, unquote

LONGEST = 90  # MrBayes takes 99 letters
_PLAIN = re.compile(rf"(?![\d.]+$|end$|matrix$)\w[\w.]{{0,{LONGEST}}}", re.ASCII | re.I)
_NOTE = re.compile(r"^\[(\w[\w.]*) stands for ([^\]\n]+)\]$", re.M)


def is_plain(name: str) -> bool:
    """Whether IQ-TREE, MrBayes and ape all read this name as it is. A number would mean a row."""
    return bool(_PLAIN.fullmatch(name))


def stand_ins(names: Sequence[str], fits: Callable[[str], bool] = is_plain) -> dict[str, str]:
    """Return name → stand-in, where one is needed. Most are spelt so that leaves still match rows."""
    names = sorted(names)  # so that a tree and its alignment get the same stand-ins
    # MrBayes ignores case, so of SHH and Shh only the first can stay.
    key = str.lower if fits is is_plain else str
    owners = {key(name): name for name in reversed(names) if fits(name)}
    new = {}
    for name in names:
        if owners.get(key(name)) != name:
            stem = _plain_stem(name)
            tries = itertools.chain([stem], (f"{stem}_{n}" for n in itertools.count(2)))
            new[name] = next(plain for plain in tries if is_plain(plain) and key(plain) not in owners)
            owners[key(new[name])] = name
    return new


def _plain_stem(name: str) -> str:
    """Put _ for each awkward byte, and leave room for a number. A long name keeps its first word."""
    if len(name.encode()) > LONGEST and name.strip():
        name = name.split()[0]
    return re.sub(rb"[^\w.]|^\.", b"_", name.encode()).decode()[: LONGEST - 6]


def notes_on(new: dict[str, str]) -> str:
    """Return NEXUS comments that record the true names, percent-encoded where they must be."""
    return "".join(f"[{plain} stands for {quote(name, ' ,:|/()')}]\n" for name, plain in new.items())


def noted(text: str) -> dict[str, str]:
    """Return stand-in → true name, from those comments."""
    return {plain: unquote(name) for plain, name in _NOTE.findall(text)}
