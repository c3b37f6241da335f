"""A tree that keeps its partial likelihoods while it is edited, and redoes only those that it must."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from functools import lru_cache

import numpy as np

from ..core.arrays import Array
from ..core.graphs import Graph
from ..core.links import Branch
from .branch_curve import BranchCurve, Data
from .newton import newton_step
from .pruning import rescaled_product

Scaled = tuple[Array, Array | float]  # a table, and the log that each pattern owes


class PrunedGraph:
    """A binary tree with a table for each direction of each link, made when it is first needed."""

    def __init__(self, graph: Graph, data: Data) -> None:
        self.graph, self.data = dict(graph), data
        self.S = lru_cache(4 * len(graph))(data.model.transition_matrix)
        self._at: dict[Branch, Scaled] = {}
        self._across: dict[Branch, Scaled] = {}

    def copy(self) -> PrunedGraph:
        """Return the same tree, to edit freely. No table is ever written to, so the two can share."""
        other = copy(self)
        other.graph, other._at, other._across = dict(self.graph), dict(self._at), dict(self._across)
        return other

    def reweighted(self, weights: Array) -> PrunedGraph:
        """Return a copy in which the patterns have other weights. The tables do not depend on them."""
        other = self.copy()
        other.data = self.data._replace(weights=weights)
        return other

    def at(self, k: int, i: int) -> Scaled:
        """Return the partial likelihood at k of all that is not beyond i."""
        if (k, i) not in self._at:
            missing = [(k, i)]
            for a, b in missing:
                missing += [(j, a) for j in self.graph[a] if j != b and (j, a) not in self._at]
            for a, b in reversed(missing):  # from the far end, so that nothing recurses
                self._at[a, b] = self._pruned(a, b)
        return self._at[k, i]

    def across(self, k: int, i: int) -> Scaled:
        """Return the same table, carried across the link to i."""
        if (k, i) not in self._across:
            table, owed = self.at(k, i)
            self._across[k, i] = self.S(self.graph[k][i]) @ table, owed
        return self._across[k, i]

    def _pruned(self, k: int, i: int) -> Scaled:
        if len(self.graph[k]) == 1:
            return self.data.leaves[k], 0.0
        return joined(*[self.across(j, k) for j in self.graph[k] if j != i])

    def log_likelihood(self, k: int, i: int) -> float:
        """Return ln L. Every link (k, i) gives the same, but one near the last edit is quickest."""
        (near, near_owes), (far, far_owes) = self.at(k, i), self.across(i, k)
        return self.as_root(near * far, near_owes + far_owes)

    def as_root(self, table: Array, owed: Array | float) -> float:
        """Return the log-likelihood of a tree that has this table at its root."""
        likelihoods = self.data.model.frequencies @ table + 1e-300
        return float(self.data.weights @ (np.log(likelihoods) + owed))

    def edit(self, remove: Sequence[Branch], add: Mapping[Branch, float]) -> None:
        """Cut some links, and add others or give them new lengths."""
        for a, b in [*remove, *add]:
            self._forget_beyond(a, b)
            self._forget_beyond(b, a)
        for a, b in remove:
            for k, i in (a, b), (b, a):
                self._at.pop((k, i), None)
                self.graph[k] = {j: d for j, d in self.graph[k].items() if j != i}
        for (a, b), length in add.items():
            self.graph[a] = {**self.graph[a], b: length}
            self.graph[b] = {**self.graph[b], a: length}

    def _forget_beyond(self, k: int, i: int) -> None:
        """Drop the table that crosses from k to i, and every table that was made from it."""
        stale = [(k, i)]
        for a, b in stale:
            if self._across.pop((a, b), None) is None:
                continue  # nothing was made from it
            for j in self.graph[b]:
                if j != a and (b, j) in self._at:
                    del self._at[b, j]
                    stale.append((b, j))

    def refit(self, branches: Sequence[Branch]) -> float:
        """Take one Newton step on each of these links in turn, and return the log-likelihood."""
        q = self.data.model.frequencies[:, None]
        for k, i in branches:
            curve = BranchCurve(q * self.at(k, i)[0], self.at(i, k)[0], self.data)
            self.edit([], {(k, i): newton_step(curve, self.graph[k][i])})
        return self.log_likelihood(*branches[-1])


def joined(left: Scaled, right: Scaled) -> Scaled:
    """Return the table of a node at which these two arrive."""
    table, owed = rescaled_product([left[0], right[0]])
    return table, owed + left[1] + right[1]
