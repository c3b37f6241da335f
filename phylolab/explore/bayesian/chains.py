"""Several chains from different starts: do they agree yet?"""

from typing import Any

import numpy as np

from ...core.errors import PhyloError
from ...core.named_models import JC69
from ...core.splits import Split, smaller_side
from ...datasets import load
from ...draw.axes import Axes, key, padded
from ...draw.palette import SERIES
from ...draw.picture import Box, Picture
from ...draw.tables import table, working
from ...draw.text import SMALL, fixed, formula, shortened
from ...methods.posterior import LEAST_ESS, MOST_DISAGREEMENT, MOST_R_HAT, Posterior
from ...methods.tree_sampler import metropolis
from ..kit import Choice, Explorer, Frame, Scene, Slider, State, evenly, reproducible

SHARES_OF_RUN = (0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1)
GROUPS = 3


@reproducible
def chains(run: Posterior | None = None, **settings: Any) -> Explorer:
    """Replay a result of pl.metropolis, with its convergence checks. Settings: burn_in, trace."""
    run = run or metropolis(load("hominoids"), JC69(), 8000, seed=1, chains=4)
    return Explorer(Chains(run), **settings)


class Chains(Scene):
    title = "Do the chains agree?"

    def __init__(self, run: Posterior) -> None:
        if not isinstance(run, Posterior) or not 2 <= len(run.chains) <= len(SERIES):
            raise PhyloError(
                "This explorer shows two to four chains. "
                "Give it pl.metropolis(alignment, model, chains=4)."
            )
        self.run = run
        self.names = run.trees[0].leaf_names
        samples = len(run.chains[0].trees)
        self.lengths = sorted({max(40, round(share * samples)) for share in SHARES_OF_RUN})
        self.controls = [
            Slider("burn_in", "Burn-in share", run.burn_in, evenly(0, 0.9, 0.05)),
            Choice("trace", "Trace", "log posterior", ("log posterior", "tree length")),
        ]

    def steps(self, state: State) -> int:
        return len(self.lengths)

    def step_name(self, state: State) -> str:
        return f"Iteration {self.lengths[state.step] * self.run.chains[0].every:,}"

    def draw(self, state: State) -> Frame:
        n = self.lengths[state.step]
        run = Posterior(tuple(chain.part(0, n) for chain in self.run.chains), state.burn_in)
        iterations = run.chains[0].every * np.arange(1, n + 1)
        picture = Picture(210, 24 * (GROUPS + 1), 38)
        kept = run.traces[state.trace]
        x, y = (0, iterations[-1]), padded(kept.min(), kept.max())
        x_label, title = "iteration (grey is burn-in)", state.trace.capitalize()
        axes = Axes(picture, picture.bands[0], x, y, x_label, title, margin=68, whole_x=True)
        axes.shade(0, state.burn_in * iterations[-1], "rule")
        for chain, style in zip(run.chains, SERIES, strict=False):
            values = chain.log_posteriors if state.trace == "log posterior" else chain.tree_lengths
            axes.trace(iterations, values, *style, sparse=True)
        self.groups(picture, picture.bands[1], run)
        r_hat, ess, gap = fixed(run.r_hat, 3), f"{run.ess:.0f}", fixed(run.disagreement)
        line = "R-hat *$* (want ≤ $)      ESS *$* (want ≥ $)      Largest gap on a group *$* (want ≤ $)"
        checks = formula(line, r_hat, MOST_R_HAT, ess, LEAST_ESS, gap, MOST_DISAGREEMENT)
        working(picture, picture.bands[2], checks)
        verdict = (
            "Every check passes: chains from different random trees tell the same story."
            if run.converged
            else f"Not converged: {'; '.join(run.problems)}."
        )
        summary = f"after {iterations[-1]} iterations R-hat is {r_hat}, ESS {ess}, largest gap {gap}"
        return Frame(picture, f"After {iterations[-1]:,} iterations of each chain. {verdict}", summary)

    def groups(self, picture: Picture, box: Box, run: Posterior) -> None:
        """List the splits on which the chains differ most."""
        shares = run.splits_by_chain
        gaps = {split: round(max(seen) - min(seen), 9) for split, seen in shares.items()}
        disputed = sorted(gaps, key=lambda split: -gaps[split])[:GROUPS]
        rows = [[self.group(split), *map(fixed, shares[split])] for split in disputed]
        blank = [""] * (len(run.chains) + 1)
        widths = [3.4, *[1] * len(run.chains)]
        heading = ["Groups, most disputed first, and their shares in", *blank[1:]]
        table(picture, box, [heading, *rows, *[blank] * (GROUPS - len(rows))], widths, size=SMALL)
        for i, cell in enumerate(box.rows(1, GROUPS)[0].columns(*widths)[1:]):
            key(picture, (cell.x + 10, cell.centre[1]), f"chain {i + 1}", *SERIES[i])

    def group(self, split: Split) -> str:
        side = smaller_side(split, self.names)
        shown = side if len(side) <= 3 else [*side[:2], f"{len(side) - 2} more"]
        return " + ".join(shortened(name, 320 / len(shown), SMALL) for name in shown)
