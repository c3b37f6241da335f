"""Run evolution forwards, to make data whose true history is known."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from .alignment import Alignment
from .arrays import Array
from .errors import require_count, require_types
from .models import Model
from .tree import Tree


class Substitution(NamedTuple):
    """One site changing state, at some distance along a branch."""

    at: float
    site: int
    old: int
    new: int


def substitutions(
    start: Sequence[int], length: float, model: Model, rng: Random
) -> Iterator[Substitution]:
    """Yield, in order, every substitution that befalls the sequence `start` along one branch."""
    sequence, at = list(start), 0.0
    leaving = -np.diag(model.rate_matrix)
    jumps = model.rate_matrix + np.diag(leaving)
    while True:
        rates = leaving[sequence]
        at += rng.expovariate(rates.sum())  # the wait for the next event, at whichever site
        if at > length:
            return
        [site] = rng.choices(range(len(sequence)), rates.tolist())
        [new] = rng.choices(range(len(leaving)), jumps[sequence[site]].tolist())
        yield Substitution(at, site, sequence[site], new)
        sequence[site] = new


def simulate(tree: Tree, model: Model, sites: int, seed: int | None = None) -> Alignment:
    """Return the sequences at the leaves, after evolving a random root sequence down the tree."""
    states = simulate_nodes(tree, model, sites, seed)
    letters = np.array(list(model.alphabet.states))
    rows = tuple("".join(letters[states[k]]) for k in tree.leaves)
    return Alignment(tree.leaf_names, rows, model.alphabet)


def simulate_nodes(tree: Tree, model: Model, sites: int, seed: int | None = None) -> Array:
    """Return the state at every node and site, the ancestors' included."""
    require_types((tree, Tree), (model, Model))
    tree.require_lengths()
    require_count(sites, "sites")
    rng = np.random.default_rng(seed)
    S = model.joint.transition_matrices(tree.lengths)
    states = np.empty((len(tree.nodes), sites), dtype=int)
    states[tree.root] = _draw(np.tile(model.joint.frequencies, (sites, 1)), rng)
    for k in reversed(tree.branches):  # parents come before their children
        states[k] = _draw(S[k][states[tree.parents[k]]], rng)
    return states % len(model.frequencies)  # without the category


def _draw(probabilities: Array, rng: np.random.Generator) -> Array:
    """Draw one state from each row of probabilities."""
    return (rng.random((len(probabilities), 1)) > probabilities.cumsum(axis=1)[:, :-1]).sum(axis=1)
