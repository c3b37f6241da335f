"""Gamma rates across sites: the distribution, its categories, and what they do for real data."""

import itertools
import math
from functools import lru_cache
from typing import Any

import numpy as np

from ...core.alignment import Alignment
from ...core.arrays import Array
from ...core.gamma import category_edges
from ...core.models import Model
from ...core.named_models import HKY85
from ...core.tree import Tree
from ...datasets import load
from ...draw.axes import Axes, padded
from ...draw.picture import Box, Picture
from ...draw.tables import working
from ...draw.text import fixed, formula, number, number_from_log
from ...methods.branch_curve import Data
from ...methods.branch_lengths import sensible_start, settle
from ...methods.pruning import category_log_likelihoods
from ...methods.starting_tree import starting_tree
from ..inputs import own_alignment, usual_model
from ..kit import Explorer, Frame, Scene, Slider, State, reproducible

SHAPES = (0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0)
FASTEST = 4.0


@reproducible
def gamma_rates(
    alignment: Alignment | None = None, model: Model | None = None, **settings: Any
) -> Explorer:
    """Add four categories of gamma rates to a model. Settings: shape, site."""
    if alignment is None:
        alignment = load("primates")
        model = model or HKY85(10, alignment.frequencies)
    alignment = own_alignment(alignment, 12, least=3)
    return Explorer(GammaRates(alignment, usual_model(alignment, model)), **settings)


class GammaRates(Scene):
    title = "Rates that vary across sites"

    def __init__(self, alignment: Alignment, model: Model) -> None:
        self.alignment, self.model = alignment, model.at_one_rate
        self.title = f"{self.title}, added to {self.model!r}"
        start = sensible_start(starting_tree(alignment))
        self.start, self.equal_rates, _ = settle(start, Data.of(start, alignment, self.model))
        self.fitted = lru_cache(self.refitted)
        self.profile = [self.fitted(shape)[1] for shape in SHAPES]
        self.controls = [
            Slider("shape", "Shape α", 2.0, SHAPES),
            Slider("site", "Site", 1, range(1, alignment.n_sites + 1)),
        ]

    def refitted(self, shape: float) -> tuple[Tree, float]:
        data = Data.of(self.start, self.alignment, self.model.with_gamma(shape))
        return settle(self.start, data, tolerance=0.02)[:2]

    def draw(self, state: State) -> Frame:
        shape = state.shape
        model = self.model.with_gamma(shape)
        tree, height = self.fitted(shape)
        picture = Picture(250, 86)
        left, right = picture.bands[0].columns(1, 1, gap=16)
        self.density(picture, left, shape, model.rates)
        self.likelihoods(picture, right, shape, height)

        column = self.alignment.sites(state.site)
        logs = category_log_likelihoods(tree, column.leaf_table(tree), model)[:, 0]
        mean = np.logaddexp.reduce(logs) - math.log(4)
        rates = ", ".join(number(rate, 2) for rate in model.rates)
        bases = "".join(column.sequences)
        fit = "The four rates: *$*      Log-likelihood: *$*      Tree length: $"
        working(
            picture,
            picture.bands[1],
            formula(fit, rates, fixed(height, 1), tree.total_length),
            formula("Site $ reads $. Its likelihood at each rate, averaged:", state.site, bases),
            formula("($) / 4 = *$*", " + ".join(map(number_from_log, logs)), number_from_log(mean)),
        )
        if shape < 1:
            kind = "many sites are nearly frozen, and some are very fast"
        elif shape <= 3:
            kind = "rates are widely spread"
        else:
            kind = "rates gather round 1"
        suits = ["slowest", "second", "third", "fastest"][int(logs.argmax())]
        caption = f"With α = {shape:g}, {kind}. Site {state.site} is best explained by the {suits} rate."
        summary = f"shape {shape:g} gives {height:.0f}, and equal rates {self.equal_rates:.0f}"
        return Frame(picture, caption, summary)

    def density(self, picture: Picture, box: Box, shape: float, rates: Array) -> None:
        x, y = (0, FASTEST), (0, 2 if shape < 20 else 4.2)
        x_label = "a site's rate (dots: each quarter's mean)"
        axes = Axes(picture, box, x, y, x_label, "The gamma density, in four equal quarters")
        edges = np.clip(category_edges(shape, 4), 1e-3, FASTEST)
        log_constant = shape * math.log(shape) - math.lgamma(shape)
        for i, (low, high) in enumerate(itertools.pairwise(edges)):
            r = np.linspace(low, high, 40)
            density = np.exp(log_constant + (shape - 1) * np.log(r) - shape * r)
            axes.area(r, 0, density, "blue-soft" if i % 2 else "green-soft")
            axes.curve(r, density, "blue", width=2)
        for rate in rates:
            axes.dot(rate, 0)

    def likelihoods(self, picture: Picture, box: Box, shape: float, height: float) -> None:
        y = padded(min(*self.profile, self.equal_rates), max(self.profile))
        title = "Log-likelihood (dashed: equal rates)"
        powers = ["0.1", "1", "10", "100"]
        axes = Axes(picture, box, (1, 4), y, "shape α (log scale)", title, margin=62, x_names=powers)
        axes.level(self.equal_rates)
        axes.curve(2 + np.log10(SHAPES), self.profile, "blue")
        axes.dot(2 + math.log10(shape), height)
