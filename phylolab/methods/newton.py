"""Newton's method for branch lengths: fit a parabola to one branch's curve, and jump to its top."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from ..core.arrays import Array
from ..core.tree import Tree
from .branch_curve import LONGEST, SHORTEST, BranchCurve, Data
from .pruning import rescaled_product


def bounded(d: float) -> float:
    return min(max(d, SHORTEST), LONGEST)


def newton_step(curve: BranchCurve, d: float) -> float:
    """Return a length that is no worse than d, and usually far nearer the peak."""
    d = bounded(d)
    slope, curvature = curve.slopes(d)
    if abs(slope) < 1e-9:  # at the peak already, or the data say nothing
        return d
    # Where the curve bends upwards the parabola has no top, so just go uphill.
    step = -slope / curvature if curvature < 0 else math.copysign(d, slope)
    if abs(step) < d / 100:  # so near the peak, the parabola can be trusted
        return bounded(d + step)
    while abs(step) > 1e-10:
        new = bounded(min(max(d + step, d / 10), 2 * d + 0.1))  # no wild leaps
        if curve.gain(d, new) >= 0:
            return new
        step = (new - d) / 2  # it overshot, so try half as far
    return d


def newton(tree: Tree, data: Data, free: Collection[int]) -> Iterator[Tree]:
    """Yield the tree after each sweep, in which every free branch takes one step in turn.

    A sweep walks round the tree. It improves each branch on the way down, and mends L on the way back
    up, so that the tables are ready for the next.
    """
    lengths, model = list(tree.lengths), data.model
    S = model.transition_matrices(lengths)
    L = dict(enumerate(data.leaves))
    across: dict[int, Array] = {}  # L[k], carried to the top of k's branch

    def mend(k: int) -> None:
        if tree.children[k]:
            L[k], _ = rescaled_product([across[i] for i in tree.children[k]])
        across[k] = S[k] @ L[k]

    for k in tree.branches:
        mend(k)
    at_root = np.ones_like(L[0]) * model.frequencies[:, None]
    while True:
        # On the way down, a node comes with the probability of all that is above its parent.
        waiting: list[tuple[int, Array | None]] = [(k, at_root) for k in tree.children[tree.root]]
        while waiting:
            k, above = waiting.pop()
            if above is None:  # on the way back up
                mend(k)
                continue
            siblings = [across[i] for i in tree.children[tree.parents[k]] if i != k]
            outside, _ = rescaled_product([above, *siblings])
            if k in free:
                lengths[k] = newton_step(BranchCurve(outside, L[k], data), lengths[k])
                S[k] = model.transition_matrix(lengths[k])
            waiting.append((k, None))
            if tree.children[k]:
                above = S[k].T @ outside
                waiting += [(i, above) for i in tree.children[k]]
        yield tree.with_lengths(lengths)
