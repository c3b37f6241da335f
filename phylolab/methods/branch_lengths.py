"""The branch lengths that make an alignment most probable on a given topology."""

import math
import warnings
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from ..core.alignment import Alignment
from ..core.errors import PhyloError, listed, require_types
from ..core.models import Model
from ..core.progress import progress
from ..core.tree import Tree
from .branch_curve import Data
from .em import em
from .fit_report import Fit
from .gradient import conjugate_gradient, gradient_ascent
from .newton import newton

MOST_STEPS = 5000
OPTIMISERS: dict[str, Callable[[Tree, Data, Collection[int]], Iterator[Tree]]] = {
    "gradient": gradient_ascent,
    "conjugate_gradient": conjugate_gradient,
    "newton": newton,
    "em": em,
}


def sensible_start(tree: Tree) -> Tree:
    """Return the tree with lengths from which any optimiser can start."""
    require_types((tree, Tree))
    return tree.with_lengths(0.1 if math.isnan(d) else min(max(d, 0.001), 0.5) for d in tree.lengths)


def settle(
    tree: Tree, data: Data, method: str = "newton", tolerance: float = 1e-6
) -> tuple[Tree, float, bool]:
    """Optimise until a step gains almost nothing. Return the tree, ln L, and whether it settled."""
    height = data.log_likelihood(tree)
    steps = OPTIMISERS[method](tree, data, tree.branches)
    with progress("Fitting lengths", counting="steps") as report:
        for count, better in enumerate(islice(steps, MOST_STEPS)):
            previous, height = height, data.log_likelihood(better)
            if height - previous < tolerance:
                return better, height, True
            report(count)
    return better, height, False


def fit(tree: Tree, alignment: Alignment, model: Model, method: str = "newton") -> Fit:
    """Fit the branch lengths, and report on the fit. The tree's own lengths are only a start."""
    if method not in OPTIMISERS:
        raise PhyloError(f"The method must be one of {listed(OPTIMISERS)}, not {method!r}.")
    tree, _, converged = settle(sensible_start(tree), Data.of(tree, alignment, model), method)
    return Fit.of(tree, alignment, model, converged)


def fit_branch_lengths(tree: Tree, alignment: Alignment, model: Model, method: str = "newton") -> Tree:
    """Return the tree with the lengths of greatest likelihood. Its own may be missing or negative.

    The method is "newton", "em", "gradient" or "conjugate_gradient".
    """
    result = fit(tree, alignment, model, method)
    if not result.converged:
        raise PhyloError(
            f'The branch lengths had not converged after {MOST_STEPS:,} steps of "{method}". '
            "Try another method, or see how far it got with pl.fit."
        )
    if result.unbounded:
        warnings.warn(result.unbounded_note, stacklevel=2)
    return result.tree
