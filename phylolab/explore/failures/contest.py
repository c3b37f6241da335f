"""Simulate many alignments on a known tree, and count how often each method recovers it."""

from typing import Any

import numpy as np

from ...core.named_models import JC69
from ...draw.picture import Box, Picture
from ...draw.tables import titled, working
from ...draw.text import SMALL, formula, in_words
from ...methods.diagnostics import share_interval
from ...methods.quartets import COLUMNS, METHODS, NO_ANSWER, choices, column_probabilities
from ..kit import (
    Button,
    Choice,
    Explorer,
    Frame,
    Scene,
    Slider,
    State,
    evenly,
    reproducible,
    roughly_geometric,
)
from .experiment import SITES, draw_true_tree, true_tree

TRIALS = 100
OUTCOMES = {
    "AB|CD: right": "blue-soft",
    "AC|BD": "accent-soft",
    "AD|BC": "green-soft",
    "no answer": "rule",
}


@reproducible
def contest(**settings: Any) -> Explorer:
    """Set four methods to work on simulated data, all assuming JC69 with equal rates.

    Settings: long, short, inner, sites, spread, long_taxa, seed.
    """
    return Explorer(Contest(), **settings)


class Contest(Scene):
    title = "Four methods, one known tree"
    controls = (
        Slider("long", "Long branches", 0.1, roughly_geometric(0.02, 4.0)),
        Slider("short", "Other two", 0.1, roughly_geometric(0.02, 4.0)),
        Slider("inner", "Inner branch", 0.05, roughly_geometric(0.002, 0.5)),
        Slider("sites", "Sites", 200, SITES),
        Slider("spread", "Spread of rates", 0.0, [0.0, *evenly(0.25, 3, 0.25)]),
        Choice("long_taxa", "Long", "A and C", ("A and C", "A and B")),
        Button("seed", "Run again", 1),
    )

    def draw(self, state: State) -> Frame:
        long_taxa = state.long_taxa.split(" and ")
        tree = true_tree(long_taxa, state.long, state.short, state.inner)
        # A gamma distribution of mean 1 has a standard deviation of 1 / √shape.
        model = JC69().with_gamma(min(state.spread**-2, 1000)) if state.spread else JC69()
        chances = column_probabilities(tree, model)
        counts = np.random.default_rng(abs(state.seed)).multinomial(state.sites, chances, TRIALS)
        tallies = {}
        for method in METHODS:
            picks = choices(counts, method)
            tallies[method] = [int((picks == outcome).sum()) for outcome in (0, 1, 2, NO_ANSWER)]

        picture = Picture(226, 22, 36, gap=6)
        left, right = picture.bands[0].columns(1, 2.5, gap=16)
        draw_true_tree(picture, left, tree, long_taxa)
        title = f"What each method found in {TRIALS} alignments (with a 95% interval)"
        rows = titled(picture, right, title).equal_rows(len(METHODS))
        for row, (method, tally) in zip(rows, tallies.items(), strict=True):
            self.bar(picture, row, method, tally)
        places = right.inset(80).columns(1.2, 1, 1, 1)
        for place, (label, colour) in zip(places, OUTCOMES.items(), strict=True):
            picture.rect(Box(place.x, picture.bands[1].y + 3, 16, 16), colour, "muted", 0.6, 0)
            picture.text((place.x + 22, picture.bands[1].centre[1]), label, size=SMALL)
        votes = [state.sites * chances[COLUMNS.index(column)] for column in ("AACC", "ACAC", "ACCA")]
        line = "Informative sites expected:   for AB|CD *$*,   for AC|BD *$*,   for AD|BC *$*"
        working(picture, picture.bands[2], formula(line, *votes))
        summary = ", ".join(f"{method} {tally[0]}" for method, tally in tallies.items())
        return Frame(picture, self.caption(tallies), f"right in {TRIALS} trials: {summary}")

    def bar(self, picture: Picture, row: Box, method: str, tally: list[int]) -> None:
        area = row.inset(80, 7, 124, 7)
        picture.text((area.x - 8, area.centre[1]), method, anchor="end")
        x = area.x
        for count, colour in zip(tally, OUTCOMES.values(), strict=True):
            length = area.width * count / TRIALS
            picture.rect(Box(x, area.y, length, area.height), colour, "muted", 0.6, 0)
            x += length
        low, high = share_interval(tally[0], TRIALS)
        y = area.centre[1]
        picture.line([(area.x + area.width * end, y) for end in (low, high)], "ink", 2)
        picture.dot((area.x + area.width * tally[0] / TRIALS, y), 4.5)
        percentages = round(100 * tally[0] / TRIALS), round(100 * low), round(100 * high)
        picture.text((area.right + 10, y), formula("*$%* ($–$)", *percentages))

    def caption(self, tallies: dict[str, list[int]]) -> str:
        def those(outcomes: tuple[int, ...], least: float) -> str:
            most = {method: max(tally[i] for i in outcomes) for method, tally in tallies.items()}
            return in_words([method for method in most if most[method] >= least * TRIALS])

        remarks = {
            "Nearly always right": those((0,), 0.9),
            "Usually on the same wrong tree": those((1, 2), 0.6),
            "Often with no answer, from a tie or an undefined distance": those((3,), 0.3),
        }
        said = " ".join(f"{remark}: {methods}." for remark, methods in remarks.items() if methods)
        if said and not remarks["Nearly always right"]:
            said = f"No method is reliable here. {said}"
        return said or (
            "No method is reliable here, but none is set on a wrong tree. "
            "Guessing would be right one time in three."
        )
