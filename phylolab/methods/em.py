"""Expectation maximisation for branch lengths: count as if we could see the ancestors, and repeat."""

from collections.abc import Collection, Iterator

import numpy as np

from ..core.arrays import Array
from ..core.models import Model
from ..core.tree import Tree
from .branch_curve import LONGEST, SHORTEST, Data


def em(tree: Tree, data: Data, free: Collection[int]) -> Iterator[Tree]:
    """Yield the tree after each round. Its likelihood never falls."""
    while True:
        curves, lengths = data.curves(tree), np.array(tree.lengths)
        counts = [curves[k].expected_counts(lengths[k]) for k in free]  # the E step
        lengths[list(free)] = best_lengths(np.array(counts), data.model)  # the M step
        yield (tree := tree.with_lengths(lengths))


def counts_log_likelihood(counts: Array, lengths: Array, model: Model) -> Array:
    """Return Q(d), the sum over a and b of n(a, b) ln P(b | a, d), for each table of counts."""
    return (counts * np.log(np.maximum(model.transition_matrices(lengths), 1e-300))).sum(axis=(-2, -1))


def best_lengths(counts: Array, model: Model, longest: float = LONGEST) -> Array:
    """Return, for each table of counts, the length that maximises Q. Under JC69, that is its distance.

    Other models have no formula, so this is Newton's method on ln d, for all the tables at once.
    """
    total, q = counts.sum(axis=(1, 2)), model.frequencies
    p = 1 - np.trace(counts, axis1=1, axis2=2) / np.maximum(total, 1e-300)
    most = 1 - q @ q  # the share of sites at which unrelated sequences differ
    d = np.clip(-most * np.log(np.maximum(1 - p / most, 0.01)), SHORTEST, longest)
    moving = np.arange(len(d))
    for _ in range(60):
        n, now = counts[moving], d[moving]
        S, (S1, S2) = np.maximum(model.transition_matrices(now), 1e-150), model.derivatives(now)
        slope = now * (n * S1 / S).sum(axis=(1, 2))
        curvature = slope + now**2 * (n * (S2 / S - (S1 / S) ** 2)).sum(axis=(1, 2))
        step = slope / np.maximum(-curvature, abs(slope) + 1e-300)  # by a factor of e at most
        d[moving] = np.clip(now * np.exp(step), SHORTEST, longest)
        moving = moving[abs(d[moving] / now - 1) > 1e-7]
        if not len(moving):
            break
    return d
