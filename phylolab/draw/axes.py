"""A graph in a picture."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .palette import SERIES
from .picture import Box, Picture, Point
from .text import SMALL, Text, number, width

Range = tuple[float, float]


def round_step(least: float) -> float:
    """Return the smallest of 1, 2, 5, 10, 20, … (at any power of ten) that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(m * power for m in (1, 2, 5, 10) if m * power >= least * (1 - 1e-9))


def padded(low: float, high: float) -> Range:
    """Return a slightly wider range, which is never empty."""
    margin = 0.08 * max(high - low, 0.01)
    return low - margin, high + margin


def _ticks(limits: Range, most: float, whole: bool = False) -> list[float]:
    step = round_step((limits[1] - limits[0]) / max(most, 2.5))
    if whole:
        step = max(step, 1)
    first, last = math.ceil(limits[0] / step - 1e-9), math.floor(limits[1] / step + 1e-9)
    return [i * step for i in range(first, last + 1)]


class Axes:
    """Labelled axes that fill a box. Whatever falls outside their ranges is pinned to the edge.

    `whole_x` keeps the ticks on whole numbers, and `x_names` puts names at 1, 2, 3, … instead.
    """

    def __init__(
        self,
        picture: Picture,
        box: Box,
        x: Range,
        y: Range,
        x_label: Text,
        y_label: Text,
        *,
        margin: float = 46,
        whole_x: bool = False,
        x_names: Sequence[str] = (),
        y_names: Sequence[str] = (),
    ) -> None:
        self.picture, self.x_range, self.y_range = picture, x, y
        extra_lines = x_names[0].count("\n") if x_names else 0
        below = (44 if x_label else 24) + 18 * extra_lines
        self.box = box.inset(margin, 30, 24, below)
        picture.text((box.x, box.y + 9), y_label, size=SMALL, bold=True)
        picture.text((self.box.centre[0], box.bottom - 9), x_label, anchor="middle", size=SMALL)
        self._draw_scales(whole_x, x_names, y_names)

    def _draw_scales(self, whole_x: bool, x_names: Sequence[str], y_names: Sequence[str]) -> None:
        picture, area = self.picture, self.box
        x, y = self.x_range, self.y_range
        for value, name in _marks(_ticks(y, area.height / 30), y_names):
            level = self.at(x[0], value)[1]
            picture.line([(area.x, level), (area.right, level)], "panel", 1.5)
            picture.text((area.x - 6, level), name, "muted", "end", SMALL)
        for value, name in _marks(_ticks(x, area.width / 62, whole_x), x_names):
            place = self.at(value, y[0])[0]
            picture.line([(place, area.bottom), (place, area.bottom + 4)], "muted", 1)
            for line, text in enumerate(name.split("\n"), 1):
                picture.text((place, area.bottom + 18 * line - 2), text, "muted", "middle", SMALL)
        picture.line([(area.x, area.y), (area.x, area.bottom), (area.right, area.bottom)], "muted", 1.2)

    def points(self, xs: ArrayLike, ys: ArrayLike) -> list[Point]:
        across = np.interp(np.asarray(xs, dtype=float), self.x_range, (self.box.x, self.box.right))
        up = np.interp(np.asarray(ys, dtype=float), self.y_range, (self.box.bottom, self.box.y))
        return list(zip(across.tolist(), up.tolist(), strict=True))

    def at(self, x: float, y: float) -> Point:
        return self.points([x], [y])[0]

    def curve(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, dashes: str = "", width: float = 3
    ) -> None:
        """Draw a curve, up to where it leaves the top or bottom of the axes."""
        x, y = np.asarray(xs), np.asarray(ys)
        inside = (y >= self.y_range[0]) & (y <= self.y_range[1])
        shown = np.convolve(inside, [1, 1, 1])[1:-1] > 0  # a point more at each end reaches the edge
        self.picture.line(self.points(x[shown], y[shown]), colour, width, dashes)

    def trace(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, dashes: str = "", sparse: bool = False
    ) -> None:
        """Draw a series from where it enters the axes, thinned to what they can show."""
        x, y = np.asarray(xs), np.asarray(ys)
        first = max(int((y >= self.y_range[0]).argmax()) - 1, 0)
        most = int(self.box.width / (4 if sparse else 1))
        shown = np.linspace(first, len(x) - 1, min(len(x) - first, most)).astype(int)
        thickness = 2 if len(shown) < 200 else 1.2
        self.picture.line(self.points(x[shown], y[shown]), colour, thickness, dashes)

    def area(self, xs: ArrayLike, low: ArrayLike, high: ArrayLike, fill: str) -> None:
        x, lows, highs = np.broadcast_arrays(xs, low, high)
        self.picture.polygon(self.points(x, lows) + self.points(x, highs)[::-1], fill)

    def histogram(self, edges: ArrayLike, heights: ArrayLike) -> None:
        outline = self.points(np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1))
        self.picture.polygon(outline, "blue-soft")
        self.picture.line(outline, "blue", 1.2)

    def shade(self, start: float, stop: float, fill: str = "panel") -> None:
        self.area([start, stop], *self.y_range, fill)

    def bar(self, x: float, height: float, fill: str, label: str = "") -> None:
        (left, top), (right, bottom) = self.points([x - 0.38, x + 0.38], [height, 0])
        self.picture.rect(Box(left, top, right - left, bottom - top), fill, radius=0)
        if label:
            self.picture.text(((left + right) / 2, top - 10), label, anchor="middle", size=SMALL)

    def level(self, y: float, colour: str = "muted") -> None:
        self.picture.line(self.points(self.x_range, [y, y]), colour, 1.2, "4 5")

    def upright(self, x: float, colour: str = "accent") -> None:
        self.picture.line(self.points([x, x], self.y_range), colour, 1.5, "4 5")

    def dot(self, x: float, y: float, colour: str = "accent", hollow: bool = False) -> None:
        fill, outline = ("paper", colour) if hollow else (colour, "paper")
        self.picture.dot(self.at(x, y), 6.5, fill, outline)

    def note(self, x: float, y: float, text: Text, colour: str = "muted", anchor: str = "start") -> None:
        self.picture.text(self.at(x, y), text, colour, anchor, SMALL)

    def legend(
        self,
        labels: Sequence[str],
        styles: Sequence[tuple[str, str]] = SERIES,
        left: bool = False,
        low: bool = False,
    ) -> None:
        """List the curves in a corner: the top right, unless told otherwise."""
        size = max(width(label, SMALL) for label in labels) + 52, 21 * len(labels) + 2
        x = self.box.x + 4 if left else self.box.right - size[0] + 8
        y = self.box.bottom - size[1] - 3 if low else self.box.y + 1
        self.picture.rect(Box(x, y, *size), "paper")
        for i, (label, (colour, dashes)) in enumerate(zip(labels, styles, strict=False)):
            key(self.picture, (x + 7, y + 11 + 21 * i), label, colour, dashes)


def key(picture: Picture, at: Point, label: str, colour: str, dashes: str = "") -> None:
    """Draw a sample of a curve, or of a soft-coloured area, with its name."""
    x, y = at
    picture.line([(x, y), (x + 32, y)], colour, 11 if colour.endswith("soft") else 3, dashes)
    picture.text((x + 42, y), label, size=SMALL)


def _marks(ticks: list[float], names: Sequence[str]) -> list[tuple[float, str]]:
    return list(enumerate(names, 1)) if names else [(tick, number(tick, 6)) for tick in ticks]
