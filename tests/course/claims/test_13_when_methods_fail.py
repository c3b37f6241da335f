"""What lesson 13 says in its prose, and no cell prints."""

import numpy as np

import phylolab as pl
from phylolab.explore.failures.experiment import run_trials, true_tree
from phylolab.methods.quartets import COLUMNS, NO_ANSWER
from tests.course.claims.reading import explore, load, numbers


def test_recovery_rates():
    def rates(**settings):
        return numbers(explore.contest(**settings))[-4:]

    assert all(50 < rate < 65 for rate in rates(sites=20)) and rates(sites=1000) == [100] * 4
    assert rates(long=0.3, sites=100_000) == [0, 100, 100, 100]
    assert rates(long=0.8, short=0.05, sites=10_000, spread=1.5) == [0] * 4
    inside, outside = numbers(explore.felsenstein_zone(), sites=100_000)
    assert inside == 0 and outside >= 99
    assert all(
        min(numbers(explore.felsenstein_zone(method=m, sites=100_000))) >= 99
        for m in ("NJ", "likelihood")
    )


def shares(method, *tree, trials=100, seed=1):
    """Return how often a method picks each tree, and none, from 1,000 sites."""
    _, picks = run_trials(true_tree(*tree), pl.JC69(), 1000, trials, seed)
    return [(picks[method] == outcome).mean() for outcome in (0, 1, 2, NO_ANSWER)]


def test_long_branches():
    assert len(COLUMNS) == 15
    assert shares("parsimony", "AC", 0.8, 0.05, 0.05) == [0, 1, 0, 0]
    assert [round(0.75 * (1 - np.exp(-4 * d / 3)), 2) for d in (0.02, 0.3)] == [0.02, 0.25]
    assert shares("parsimony", "AC", 0.5, 0.05, 0.05)[0] < 0.1
    assert shares("parsimony", "AC", 0.3, 0.05, 0.05)[0] > 0.9
    assert round(0.4**-0.5, 1) == 1.6


def test_right_for_the_wrong_reason():
    tree = "AB", 0.8, 0.05, 0.002
    assert shares("parsimony", *tree, trials=1000)[0] == 1
    assert np.allclose(shares("likelihood", *tree, trials=1000)[:3], 0.3, atol=0.035)
    first, *again = (shares("likelihood", *tree, seed=seed)[0] for seed in range(1, 8))
    assert first == 0.18 and max(again[:2]) < 0.25 and np.allclose(again[2:], 0.3, atol=0.015)


def test_saturation():
    for method in ("UPGMA", "NJ"):
        assert shares(method, "AC", 3, 3, 0.05)[3] > 0.9
    for method in ("parsimony", "likelihood"):
        right, _, _, none = shares(method, "AC", 3, 3, 0.05)
        assert right < 0.34 and none < 0.5


def test_lysozyme():
    lysozyme = load("lysozyme")
    matrix = pl.distances(lysozyme, pl.LG())
    trees = [
        pl.upgma(matrix),
        pl.neighbor_joining(matrix),
        *pl.parsimony_search(lysozyme, "exhaustive"),
        pl.likelihood_search(lysozyme, pl.LG(), 1).tree,
    ]
    assert [frozenset(["Langur", "Cow"]) in pl.topology(tree) for tree in trees] == [
        False,
        True,
        True,
        True,
    ]
    accepted = pl.Tree.from_newick("((((Langur,Baboon),Human),Rat),(Cow,Horse));")
    assert all(pl.robinson_foulds(tree, accepted) for tree in trees)
