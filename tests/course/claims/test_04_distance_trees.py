"""What lesson 04 says in its prose, and no cell prints."""

import numpy as np
import pytest

import phylolab as pl
from phylolab.exercises import distance_trees
from phylolab.explore.distance.editable import from_pairs
from phylolab.methods.neighbor_joining import joins
from tests.course.claims.reading import explore, is_clade, load, numbers, right, summary, words


def test_distances_and_the_clock():
    pairs = explore.pair_distances(sites=895)
    for step, wanted in [(0, ["0.088", "0.094"]), (3, ["0.180", "0.206"])]:
        for measure, value in zip(("p", "JC69"), wanted, strict=True):
            pairs.set(step=step, measure=measure)
            assert pairs.frame.summary.endswith(value)
    assert ["UPGMA is right" in summary(explore.clock(), speed=s) for s in (1, 2, 2.1, 5)] == [
        1,
        1,
        0,
        0,
    ]
    assert "NJ right" in summary(explore.clock(), speed=5)
    assert "pairs A with C" in explore.four_point().frame.caption
    assert numbers(explore.upgma()) == [1, 3, 5, 6]
    assert "three-point condition fails" in words(explore.clock(speed=1.1))
    assert "four-point condition holds" in words(explore.clock(speed=5))
    assert "negative branch" in explore.four_point(from_pairs("ABCD", [3, 1, 6, 6, 5, 9])).frame.caption
    assert "no tree has" in explore.four_point(distance=0.4).frame.caption


def test_neighbor_joining_on_paper_with_guesses_ties_and_negative_lengths():
    explorer = explore.neighbor_joining()
    first = next(joins(explorer.scene.matrix(explorer.state)))
    assert first.r.tolist() == [17, 26, 15, 20, 22] and first.D[0, 1:3].tolist() == [-32, -24]
    explorer.click("guess", 2)
    assert explorer.frame.caption.startswith("Not that pair, although it is the closest.")
    explorer.click("guess", 1)
    assert explorer.frame.caption.startswith("Right.")
    explorer.set(distance=5, step=3)
    assert "Ant −2," in explorer.frame.summary and "Ant is negative" in explorer.frame.caption
    explorer.click("restore", 0)
    explorer.click("cell", 5 * 3 + 4)
    explorer.set(distance=6, step=2)
    assert "There is a tie" in explorer.frame.caption and "compete" not in explorer.frame.caption
    assert (
        "compete"
        in explore.neighbor_joining(from_pairs("WXYZ", [2, 2, 3, 3, 2, 2]), step=2).frame.caption
    )


def test_a_leaf_s_branch_moves_every_corrected_distance_alike():
    d = from_pairs("ABCDEF", np.random.default_rng(1).uniform(1, 2, 15))
    longer = d.values + 0.7 * np.not_equal.outer(np.arange(6) == 0, np.arange(6) == 0)
    shift = next(joins(pl.DistanceMatrix(d.names, longer))).D - next(joins(d)).D
    assert shift[np.triu_indices(6, 1)] == pytest.approx(-2 * 0.7 / 4)


def test_real_distances():
    d = pl.distances(load("primates"))
    assert round(100 * abs(pl.path_distances(pl.upgma(d)).values - d.values).sum() / d.values.sum()) == 4
    five = pl.distances(load("laurasiatherian").subset(["Human", "Baboon", "Loris", "Cow", "Possum"]))
    assert is_clade(pl.upgma(five), ["Loris", "Cow"])
    assert is_clade(pl.root_on(pl.neighbor_joining(five), "Possum"), ["Human", "Baboon", "Loris"])


def test_the_hand_calculations_agree_with_the_package():
    assert right(
        distance_trees.upgma_by_hand, numbers(explore.upgma(from_pairs("PQRS", [4, 8, 13, 10, 15, 20])))
    )
    assert right(
        distance_trees.three_leaves, pl.neighbor_joining(from_pairs("XYZ", [7, 9, 12])).lengths[:3]
    )
    quartet = from_pairs("WXYZ", [5, 10, 9, 13, 8, 17])
    join = next(joins(quartet))
    assert right(distance_trees.which_neighbours, pl.neighbor_joining(quartet))
    assert right(distance_trees.one_join, [join.r[0], join.D[0, 2], join.branches[0]])
