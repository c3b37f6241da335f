"""Structural EM's E step: expected counts for every pair of nodes, whether linked or not."""

import numpy as np

from ..core.arrays import Array
from ..core.graphs import graph_of
from ..core.links import Branch, branches_from
from ..core.tree import Tree
from .branch_curve import Data
from .pruned_graph import PrunedGraph


def exact_counts(tree: Tree, data: Data) -> Array:
    """Return n[i, j, a, b]: at how many sites we expect node i to hold a and node j to hold b.

    Given the leaves, the states are still a Markov chain along every path. So walk out from each node.
    """
    pruned, states = PrunedGraph(graph_of(tree), data), len(data.model.frequencies)
    links = _directed_links(pruned)
    counts = np.zeros((len(tree.nodes), len(tree.nodes), states, states))
    for i, marginal in enumerate(_marginals(pruned)):
        joint = {i: np.eye(states)[:, :, None] * marginal * data.weights}  # [a at i, b at the other, s]
        for v, j in branches_from(pruned.graph, i):
            S, ahead, total = links[v, j]
            joint[j] = (S.T @ (joint[v] / total)) * ahead
        counts[i, list(joint)] = [table.sum(axis=2) for table in joint.values()]
    return counts


def approximate_counts(tree: Tree, data: Data) -> Array:
    """Return the counts as if nodes that are not linked were independent, given the leaves."""
    pruned = PrunedGraph(graph_of(tree), data)
    marginals = _marginals(pruned)
    weighted = marginals * data.weights
    counts = np.tensordot(weighted, marginals, axes=(2, 2)).transpose(0, 2, 1, 3).copy()
    for (v, j), (S, ahead, total) in _directed_links(pruned).items():
        counts[v, j] = S * ((weighted[v] / total) @ ahead.T)
    return counts


def observed_counts(states: Array, n_states: int) -> Array:
    """Return the counts when the state of every node at every site is known."""
    seen = np.eye(n_states)[states]
    return np.einsum("isa,jsb->ijab", seen, seen, optimize=True)


def _directed_links(pruned: PrunedGraph) -> dict[Branch, tuple[Array, Array, Array]]:
    """Return S, ahead and total for each step from a node v to a neighbour j.

    Given the leaves, P(c at j | b at v) = S[b, c] ahead[c] / total[b], at each pattern.
    """
    return {
        (v, j): (pruned.S(length), pruned.at(j, v)[0], pruned.across(j, v)[0] + 1e-300)
        for v, around in pruned.graph.items()
        for j, length in around.items()
    }


def _marginals(pruned: PrunedGraph) -> Array:
    """Return P[k, a, s]: the probability of state a at node k, given the leaves."""
    links = [(k, min(around)) for k, around in sorted(pruned.graph.items())]  # any neighbour will do
    joint = np.array([pruned.at(k, i)[0] * (pruned.across(i, k)[0] + 1e-300) for k, i in links])
    joint *= pruned.data.model.frequencies[:, None]
    return joint / joint.sum(axis=1, keepdims=True)
