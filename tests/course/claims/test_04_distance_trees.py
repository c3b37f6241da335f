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
    assert numbers(explore.upgma()) == [1, 3, 5, 6]
    assert "three-point condition fails" in words(explore.clock(speed=1.1))
    assert "four-point condition holds" in words(explore.clock(speed=5))


def test_the_four_point_sums_keep_their_places_and_the_answer_comes_last():
    explorer = explore.four_point()
    assert "A with C" not in words(explorer)
    explorer.set(step=-1)
    assert "pairs A with C" in words(explorer) and "A 0.1,  B 0.1,  C 0.4,  D 0.4" in words(explorer)
    for distance in (0.05, 0.4):
        explorer.set(distance=distance)
        text = words(explorer)
        assert "no tree has" in text
        assert text.index("d(A, B) +") < text.index("d(A, C) +") < text.index("d(A, D) +")
    short_cut = from_pairs("ABCD", [3, 1, 6, 6, 5, 9])
    assert "negative branch" in explore.four_point(short_cut, step=-1).frame.caption


def test_neighbor_joining_on_paper_with_guesses_ties_and_negative_lengths():
    animals = from_pairs(["Ant", "Crab", "Bee", "Dog", "Elk"], [8, 11, 15, 17, 17, 9, 11, 24, 26, 12])
    explorer = explore.neighbor_joining(animals)
    first = next(joins(explorer.scene.matrix(explorer.state)))
    assert first.r.tolist() == [17, 26, 15, 20, 22] and first.D[0, 1:3].tolist() == [-32, -24]
    explorer.click("guess", 1)  # Ant and Crab
    assert explorer.frame.caption.startswith("Not that pair, although it is the closest.")
    explorer.click("guess", 2)  # Ant and Bee
    assert explorer.frame.caption.startswith("Right.")
    explorer.click("cell", 2)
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


def test_the_scores_behind_the_first_distance():
    assert pl.alignment_scores(load("hominoids"))[0, :2].tolist() == [895, 737]
