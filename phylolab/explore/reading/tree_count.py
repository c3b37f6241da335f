"""How the number of trees grows as taxa are added."""

import math
from random import Random
from typing import Any

from ...core.counting import count_trees
from ...core.moves import random_tree
from ...draw.axes import Axes
from ...draw.picture import Box, Picture
from ...draw.tables import titled, working
from ...draw.text import Span, amount_of, formula
from ...draw.trees import UnrootedView
from ..kit import Explorer, Frame, Scene, Slider, State, reproducible

MOST = 40
PACE = 10**6  # trees a second
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "year": 31_557_600}


@reproducible
def tree_count(**settings: Any) -> Explorer:
    """Count the binary trees on so many taxa. Setting: taxa."""
    return Explorer(TreeCount(), **settings)


def _written(count: int) -> list[Span]:
    if count < 10**12:
        return formula("*$*", f"{count:,}")
    mantissa, exponent = f"{count:.1e}".split("e+")
    return formula("*$ × 10*^{$}", mantissa, exponent)


def _duration(seconds: float) -> str:
    if seconds < 1:
        return "less than a second"
    unit = [unit for unit in SECONDS if SECONDS[unit] <= seconds][-1]
    amount = seconds / SECONDS[unit]
    if amount >= 1e12:
        return f"about 10 to the power {round(math.log10(amount))} years"
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if amount >= size:
            return f"{_two_digits(amount / size):g} {word} years"
    return amount_of(_two_digits(amount), unit)


def _two_digits(amount: float) -> float:
    return float(f"{amount:.2g}")


class TreeCount(Scene):
    title = "How many trees?"
    controls = (Slider("taxa", "Taxa N", 4, range(3, MOST + 1)),)

    def draw(self, state: State) -> Frame:
        n = state.taxa
        count = count_trees(n)
        picture = Picture(270, 60)
        left, right = picture.bands[0].columns(1, 1, gap=16)
        box = titled(picture, left, f"One of them: taxon {n + 1} could join at any dot")
        self.example(picture, box, n)
        axes = Axes(
            picture, right, (0, MOST), (0, 60), "taxa N", "Digits in the number of unrooted trees"
        )
        sizes = range(3, MOST + 1)
        axes.curve(sizes, [len(str(count_trees(size))) for size in sizes], "blue")
        axes.dot(n, len(str(count)))
        factors = [str(factor) for factor in range(1, 2 * n - 4, 2)]
        product = " × ".join(factors if n < 11 else [*factors[:5], "…", *factors[-2:]])
        rootings = count_trees(n, rooted=True)
        working(
            picture,
            picture.bands[1],
            [Span(f"Unrooted:  {product} = "), *_written(count)],
            [Span(f"Rooted:  that × {2 * n - 3} places for the root = "), *_written(rootings)],
        )
        caption = (
            f"An unrooted tree of {n} taxa has {2 * n - 3} branches, "
            f"so one more taxon multiplies the count by {2 * n - 3}. "
            f"At a million trees a second, looking at all these would take {_duration(count / PACE)}."
        )
        return Frame(picture, caption, f"{n} taxa have 10^{math.log10(count):.2f} unrooted trees")

    def example(self, picture: Picture, box: Box, n: int) -> None:
        tree = random_tree([str(leaf + 1) for leaf in range(n)], Random(4))  # each extends the last
        view = UnrootedView(picture, tree, box, node_size=(0, 0))
        view.branches()
        if n <= 8:
            view.leaves()
        for k in tree.branches:
            picture.dot(view.along(k, 0.5), 6 if n <= 12 else 4, "accent", "paper")
