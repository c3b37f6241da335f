"""What lesson 14 says in its prose, and no cell prints."""

import math

import phylolab as pl
from phylolab.explore.aligning.bias import experiment, votes
from phylolab.explore.aligning.loop import rounds


def test_the_number_of_alignments():
    def delannoy(n, m):
        return sum(math.comb(n, k) * math.comb(m, k) * 2**k for k in range(n + 1))

    assert delannoy(5, 8) == 13_073 and 1e75 < delannoy(100, 100) < 1e76


def test_the_single_run_wins_from_an_opening_cost_of_three():
    shown = [pl.explore.pairwise(step=-1, gap_open=cost).frame.caption for cost in range(4)]
    assert "scores 2, with 5 matches" in shown[0] and "3 runs" in shown[1]
    assert "scores −4" in shown[2] and "scores −5" in shown[3] and "1 run" in shown[3]


def test_the_guides_give_two_alignments_and_similar_amino_acids_are_rewarded():
    scene = pl.explore.progressive().scene
    good, careless = (scene.merged(guide, 4.0)[-1] for guide in scene.guides)
    assert pl.pairs_recovered(careless, good) < 0.95
    alphas = ["HBA_PONPY", "HBA_COLLI"]
    assert pl.pairs_recovered(careless.subset(alphas), good.subset(alphas)) == 1
    scoring = pl.methods.progressive.Scoring.usual(good.alphabet)
    assert scoring.letters[good.alphabet.states.index("L"), good.alphabet.states.index("I")] > 0


def test_long_branches_make_each_alignment_vote_for_its_guide():
    def winners(length, gap_open, seed):
        counts = [votes(alignment) for alignment in experiment(length, gap_open, seed)]
        return [row.index(max(row)) for row in counts]

    assert winners(0.1, 1.5, 1) == winners(0.4, 6, 1) == [0, 0, 0, 0]
    assert winners(0.4, 1.5, 1) == [0, 0, 1, 2]
    assert sum(winners(0.4, 1.5, seed)[1:] == [0, 1, 2] for seed in range(2, 8)) >= 5


def test_the_loop_repairs_a_short_tree_and_sticks_on_a_long_one():
    truth, trees, *_ = rounds(0.1, 2.0, 1)
    assert [pl.robinson_foulds(tree, truth) > 0 for tree in trees] == [True, False, False, False]
    truth, trees, *_ = rounds(0.4, 2.0, 1)
    assert pl.topology(trees[1]) == pl.topology(trees[2]) != pl.topology(truth)
