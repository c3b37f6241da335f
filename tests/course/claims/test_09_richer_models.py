"""What lesson 09 says in its prose, and no cell prints."""

import numpy as np
import pytest

import phylolab as pl
from phylolab.exercises import richer_models
from tests.course.claims.reading import explore, numbers, right


def test_models_of_dna_and_protein():
    explorer, heights = explore.gtr(), []
    for name in ("JC69", "K80", "HKY85", "GTR"):
        explorer.click(name, 0)
        assert explorer.frame.caption.startswith(f"This is {name}")
        heights.append(numbers(explorer)[-1])
    assert np.diff(heights).round().tolist() == [166, 83, 7]
    assert explorer.scene.seen[4] > 2 * explorer.scene.seen[1]
    assert pl.HKY85(4, [0.3, 0.3, 0.1, 0.3]).rate_matrix[[0, 2], [2, 0]] == pytest.approx(
        [0.4 / 1.44, 1.2 / 1.44]
    )
    gamma = explore.gamma_rates(shape=0.4)
    assert max(gamma.scene.profile) == gamma.scene.fitted(0.4)[1] > gamma.scene.equal_rates + 300
    assert gamma.scene.fitted(0.4)[0].total_length > 1.5 * gamma.scene.fitted(100)[0].total_length
    assert "slowest" in gamma.frame.caption
    gamma.set(site=10)
    assert "fastest" in gamma.frame.caption
    assert round(numbers(explore.pam(), n=250)[1]) == 20


def test_the_hand_calculations_agree_with_the_package():
    R = pl.HKY85(6, [0.4, 0.3, 0.1, 0.2]).rate_matrix
    assert right(richer_models.hky_rates, R[0, 2] / R[0, 1])
