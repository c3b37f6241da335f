"""What lesson 13 says in its prose, and no cell prints."""

import phylolab as pl
from tests.course.claims.reading import explore, load, numbers


def test_recovery_rates():
    def rates(**settings):
        return numbers(explore.contest(**settings))[1:]

    assert all(50 < rate < 65 for rate in rates(sites=20)) and rates(sites=1000) == [100] * 4
    assert rates(long=0.3, sites=100_000) == [0, 100, 100, 100]
    assert rates(long=0.8, short=0.05, sites=1000)[2] == 0
    _, _, parsimony, likelihood = rates(
        long=0.8, short=0.05, inner=0.002, sites=1000, long_taxa="A and B"
    )
    assert parsimony == 100 and likelihood < 34
    assert rates(long=0.8, short=0.05, sites=10_000, spread=1.5) == [0] * 4
    inside, outside = numbers(explore.felsenstein_zone(), sites=100_000)
    assert inside == 0 and outside >= 99
    assert all(
        min(numbers(explore.felsenstein_zone(method=m, sites=100_000))) >= 99
        for m in ("NJ", "likelihood")
    )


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
