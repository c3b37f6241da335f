"""Tables, matrices and worked lines in a picture."""

from collections.abc import Collection, Sequence
from typing import Any

from ..core.arrays import Array
from .palette import BASES
from .picture import CHIP, Box, Picture, Target
from .text import SIZE, SMALL, Span, Text, fixed, width

LINE = 26
Cell = tuple[int, int]


def table(
    picture: Picture,
    box: Box,
    rows: Sequence[Sequence[Text]],
    shares: Sequence[float] = (),
    *,
    active: Collection[Cell] = (),
    linked: Collection[Cell] = (),
    clicks: dict[Cell, tuple[Target, str]] | None = None,
    heading: bool = True,
    size: int = SIZE,
) -> None:
    """Fill the box with a table whose first column labels its rows. A lone base is drawn as a chip.

    Active cells are what this step is about, and linked cells are what it uses.
    """
    for i, (line, row) in enumerate(zip(box.equal_rows(len(rows)), rows, strict=True)):
        cells = line.columns(*shares) if shares else line.equal_columns(len(row))
        for j, (cell, text) in enumerate(zip(cells, row, strict=True)):
            target, label = (clicks or {}).get((i, j), (None, ""))
            with picture.clickable(target, label, cell):
                if (i, j) in active:
                    picture.rect(cell.inset(1, 1, 1, 1), "accent-soft", "accent", 2)
                elif (i, j) in linked:
                    picture.rect(cell, "accent-soft", radius=0)
                if isinstance(text, str) and text in BASES:
                    picture.chip(cell.centre, text, min(CHIP, cell.height - 3, cell.width - 3))
                elif text and j == 0:
                    picture.text((cell.right - 6, cell.centre[1]), text, anchor="end", size=size)
                elif text:
                    colour = "muted" if heading and i == 0 else "ink"
                    picture.text(cell.centre, text, colour, "middle", size, (i, j) in active)


def matrix(
    picture: Picture,
    box: Box,
    title: Text,
    cells: Sequence[Sequence[str]],
    active: Cell,
) -> None:
    """Draw a titled matrix with a row and a column for each base.

    Cell (a, b) is the target ("cell", 4a + b).
    """
    heading, body = box.rows(1, 5)
    picture.text((heading.x, heading.centre[1]), title, size=SMALL, bold=True)
    picture.rect(body.inset(body.width * 0.6 / 4.6, body.height / 5), "panel")
    clicks = {
        (a + 1, b + 1): (("cell", 4 * a + b), f"From {start} to {end}")
        for a, start in enumerate(BASES)
        for b, end in enumerate(BASES)
    }
    _base_table(picture, body, cells, active=[(active[0] + 1, active[1] + 1)], clicks=clicks)


def count_matrix(picture: Picture, box: Box, counts: Array | None) -> None:
    """Draw the count of each pair of bases, or question marks, with the changes shaded."""
    cells = [["?" if counts is None else fixed(counts[a, b], 1) for b in range(4)] for a in range(4)]
    changes = [(a + 1, b + 1) for a in range(4) for b in range(4) if a != b]
    _base_table(picture, box, cells, linked=changes)


def _base_table(picture: Picture, box: Box, cells: Sequence[Sequence[str]], **marks: Any) -> None:
    rows = [[base, *row] for base, row in zip(BASES, cells, strict=True)]
    table(picture, box, [["", *BASES], *rows], [0.6, 1, 1, 1, 1], **marks)


def literal(name: str) -> Text:
    """Return a name for a table's cell, so that a taxon called A is not drawn as a base."""
    return [Span(name)]


def titled(picture: Picture, box: Box, title: Text, colour: str = "ink") -> Box:
    """Write a title at the top of a box, and return the rest of the box."""
    picture.text((box.x, box.y + 10), title, colour, size=SMALL, bold=True)
    return box.inset(top=24)


def working(picture: Picture, box: Box, *lines: Text) -> None:
    """Write lines of arithmetic on a panel, each as large as fits."""
    picture.rect(box, "panel", radius=6)
    for line, text in zip(box.inset(12, 4, 8, 4).equal_rows(len(lines)), lines, strict=True):
        write(picture, line, text)


def write(picture: Picture, box: Box, text: Text) -> None:
    """Write one line at the left of a box, as large as fits."""
    size = next((size for size in (18, 17, SIZE) if width(text, size) <= box.width), SMALL)
    picture.text((box.x, box.centre[1]), text, size=size)


def cards(
    picture: Picture, box: Box, contents: Sequence[Sequence[Text]], shares: Sequence[float], active: int
) -> None:
    """Draw a row of cards, each with a heading and some lines: the stages of one step."""
    for i, card in enumerate(box.columns(*shares, gap=8)):
        heading, *lines = contents[i]
        fill, outline = ("accent-soft", "accent") if i == active else ("panel", "")
        picture.rect(card, fill, outline, width=2, radius=6)
        picture.text((card.x + 10, card.y + 15), heading, size=SMALL, bold=True)
        for j, line in enumerate(lines, 1):
            picture.text((card.x + 10, card.y + 16 + 22 * j), line)
