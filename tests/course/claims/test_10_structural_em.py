"""What lesson 10 says in its prose, and no cell prints."""

import numpy as np
import pytest

import phylolab as pl
from phylolab.exercises import structural_em
from phylolab.methods.pair_counts import approximate_counts
from phylolab.methods.spanning_tree import best_links
from tests.course.claims.reading import explore, numbers, right, summary


def test_spanning_trees_repairs_and_annealing():
    assert best_links(np.tile(np.diag([90.0, 0, 0, 0]) + 10 * np.eye(4, k=3), (2, 2, 1, 1)), pl.JC69())[
        1
    ][0, 1] == pytest.approx(95.1, abs=0.05)
    assert numbers(explore.complete_data()) == [7, 7]
    assert sum(numbers(explore.complete_data(), sites=10, seed=seed)[0] < 7 for seed in range(10)) >= 5
    stepper = explore.structural_em()
    first, _, third = stepper.scene.rounds(stepper.state.seed, "exact")
    assert {repair.kind for repair in first.repairs} == {"delete", "splice", "hang", "split"}
    [apart] = [(i, j) for i in (5, 6) for j in range(i + 1, 8) if third.start.parents[i] != j]
    assert (
        approximate_counts(third.start, stepper.scene.data)[apart].trace()
        < third.counts[apart].trace() - 3
    )
    annealing = explore.annealing()
    _, stalled, best = numbers(annealing)
    assert 90 < best - stalled < 120
    assert "as good as" in (summary(annealing, restarts=4), annealing.frame.caption)[1]


def test_the_hand_calculations_agree_with_the_package():
    counts = np.tile(np.diag([40.0, 0, 0, 0]) + 10 * np.eye(4, k=3), (2, 2, 1, 1))
    assert right(structural_em.link_weight, best_links(counts, pl.JC69())[1][0, 1])
