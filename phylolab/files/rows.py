"""Sequences as a file gives them, before their letters are checked."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.alphabet import STATE_SET
from ..core.errors import PhyloError, require_distinct


class Rows(NamedTuple):
    names: Sequence[str]
    texts: Sequence[str]
    alphabet: str | None = None  # if the file declares one

    @classmethod
    def interleaved(cls, lines: Iterable[tuple[str, str]]) -> "Rows":
        """Join pieces that come in blocks, each with its name, and with every name in every block."""
        lines = list(lines)
        pieces: dict[str, list[str]] = {}
        for name, piece in lines:
            pieces.setdefault(name, []).append(piece)
        if len({len(parts) for parts in pieces.values()}) > 1:
            rarest, *_, commonest = sorted(pieces, key=lambda name: len(pieces[name]))
            raise PhyloError(
                f'"{commonest}" labels {len(pieces[commonest])} lines, but "{rarest}" labels '
                f"{len(pieces[rarest])}. A name is a duplicate or misspelt, or a line is missing."
            )
        return cls(list(pieces), ["".join("".join(parts).split()) for parts in pieces.values()])

    def misfits(self, sites: int) -> list[tuple[str, int]]:
        """Return the name and length of each row that has another number of sites."""
        lengths = (len(STATE_SET.sub("?", text)) for text in self.texts)
        named = zip(self.names, lengths, strict=True)
        return [(name, length) for name, length in named if length != sites]

    def fit(self, taxa: int, sites: int) -> bool:
        return len(self.names) == taxa and not self.misfits(sites)

    def require_size(self, taxa: int, sites: int, header: str) -> None:
        """Refuse rows that are not what the file's header promised."""
        promise = f"{header} promises {taxa} sequences of {sites} sites"
        if len(self.names) != taxa:
            raise PhyloError(
                f"{promise}, but {len(self.names)} were found. Correct the count, "
                "or look for a lost line, a repeated name, or a name with a space in it."
            )
        require_distinct(self.names, "sequences")
        if misfits := self.misfits(sites):
            name, length = misfits[0]
            raise PhyloError(
                f'{promise}, but "{name[:60]}" has length {length}. Correct the count, or that row. '
                "Sequences that are not aligned belong in FASTA, for pl.align."
            )

    def spelt_out(self, gap: str = "-", missing: str = "?", same: str = "") -> "Rows":
        """Return the rows with the usual gap and missing symbols, and with letters for "as above"."""
        table = {ord(gap.upper()[0]): "-", ord(missing.upper()[0]): "?"}
        if missing.upper() == "N" and self.alphabet == "DNA":  # it means that already
            del table[ord("N")]
        texts = [text.upper().translate(table) for text in self.texts]
        if same and any(same.upper() in text for text in texts):
            texts = _copied_from_first(texts, same, self.names[0])
        return self._replace(texts=texts)


def _copied_from_first(texts: list[str], same: str, first_name: str) -> list[str]:
    """Replace each `same` symbol with what the first row has at that site."""
    symbol = same.upper()
    first = _cells(texts[0])
    if symbol in first:
        raise PhyloError(
            f'"{same}" means "as in the first sequence", but the first, "{first_name}", has '
            f"one too, at site {first.index(symbol) + 1}. If it is a gap, write - instead."
        )
    copied = []
    for row in map(_cells, texts):
        cells = [above if cell == symbol else cell for above, cell in zip(first, row, strict=False)]
        cells += row[len(first) :]  # a row that is too long is refused later, by name
        copied.append("".join(cells))
    return copied


def _cells(text: str) -> Sequence[str]:
    """Return a row site by site, keeping each {set of states} whole."""
    if not (sets := STATE_SET.findall(text)):
        return text
    waiting = iter(sets)
    return [next(waiting, "\0") if symbol == "\0" else symbol for symbol in STATE_SET.sub("\0", text)]
