"""What lesson 09 says in its prose, and no cell prints."""

import numpy as np
import pytest
from scipy import stats

import phylolab as pl
from phylolab.exercises import richer_models
from phylolab.explore.richer.ratio_test import LIMIT, Pairs
from phylolab.methods.ratio_test import gain_over_jc69
from tests.course.claims.reading import explore, load, numbers, read, right, summary, words

APES = load("hominoids")
HKY = pl.HKY85(10, APES.frequencies)


def fitted_gain(pair):
    """Return K80's gain over JC69 on two sequences, by the general optimiser."""
    tree = read("({},{});".format(*pair.names))
    simple, rich = (pl.fit_model(tree, pair, family) for family in ("JC69", "K80"))
    return pl.likelihood_ratio_test(simple, rich).statistic / 2


def pair_with(transitions, transversions, sites):
    changed = "G" * transitions + "C" * transversions
    return pl.Alignment.from_dict({"x": "A" * sites, "y": changed.ljust(sites, "A")})


def simulated_gains(**settings):
    """Return the explorer's gains at its last step, on the fitted pairs and on the fresh ones."""
    explorer = explore.ratio_test(step=-1, **settings)
    pairs, fresh = (explorer.scene.simulated(explorer.state, stream) for stream in (0, 1))
    return pairs.gains(pairs.shares), fresh.gains(pairs.shares)


def test_from_jc69_to_gtr():
    explorer, heights = explore.gtr(), []
    for name in ("JC69", "K80", "HKY85", "GTR"):
        explorer.click(name, 0)
        assert explorer.frame.caption.startswith(f"This is {name}")
        heights.append(numbers(explorer)[-1])
    assert np.diff(heights).round().tolist() == [166, 83, 7]
    assert 2 * (heights[3] - heights[2]) == pytest.approx(14.4, abs=0.21)
    assert [control.name for control in explorer.scene.controls[:2]] == ["AG", "CT"]
    assert explorer.scene.seen[4] > 2 * explorer.scene.seen[1]
    assert pl.HKY85(4, [0.3, 0.3, 0.1, 0.3]).rate_matrix[[0, 2], [2, 0]] == pytest.approx(
        [0.4 / 1.44, 1.2 / 1.44]
    )


def test_one_gamma_site_on_paper():
    model, site = pl.JC69().with_gamma(1), pair_with(1, 0, 1)
    assert model.rates.round(3).tolist() == [0.137, 0.477, 1, 2.386]
    assert (0.3 * model.rates).round(3).tolist() == [0.041, 0.143, 0.3, 0.716]
    terms = np.exp(
        [pl.log_likelihood(read(f"(x:0,y:{0.3 * r});"), site, pl.JC69()) for r in model.rates]
    )
    assert terms.round(4).tolist() == [0.0033, 0.0109, 0.0206, 0.0384]
    assert (100 * terms / terms.sum()).round().tolist() == [5, 15, 28, 52]
    assert round(terms.sum(), 4) == 0.0732
    assert round(np.exp(pl.log_likelihood(read("(x:0,y:0.3);"), site, model)), 4) == 0.0183


def test_three_sites_of_the_apes():
    explorer = explore.gamma_rates(APES, HKY, shape=1, site=11)
    assert set(APES.sites(11).sequences) == {"G"}
    assert summary(explorer).endswith("39% from the slowest rate")
    tree = explorer.scene.fitted(1)[0]
    for site, changes, share in [(13, 1, 40), (19, 2, 72)]:
        explorer.click("site", site)
        assert pl.parsimony_score(tree, APES.sites(site)) == changes
        assert summary(explorer).endswith(f"{share}% from the fastest rate")
        likelihood = np.exp(pl.log_likelihood(tree, APES.sites(site), HKY.with_gamma(1)))
        assert numbers(explorer)[1] == pytest.approx(likelihood, rel=0.005)


def test_the_fitted_shape():
    apes, primates = explore.gamma_rates(APES, HKY).scene, explore.gamma_rates().scene
    for scene in (apes, primates):
        assert max(scene.profile) == scene.fitted(0.4)[1]
    assert round(max(apes.profile) - apes.equal_rates) == 37
    assert max(primates.profile) - primates.equal_rates > 300
    lengths = [tree.total_length for tree in (apes.fitted(0.4)[0], apes.start)]
    assert np.round(lengths, 2).tolist() == [0.65, 0.46]
    assert apes.fitted(0.1)[0].total_length < apes.fitted(0.2)[0].total_length
    slowest, *_, fastest = HKY.with_gamma(0.4).rates
    assert slowest < 0.02 and round(fastest) == 3


@pytest.mark.parametrize("counts", [(30, 42), (28, 32), (12, 60), (74, 5)])
def test_the_closed_form_of_the_gain_agrees_with_the_optimiser(counts):
    pair = Pairs(*np.array(counts)[:, None])
    assert pair.gains(pair.shares)[0] == pytest.approx(fitted_gain(pair_with(*counts, 895)), abs=1e-3)


def test_the_real_pair_is_far_beyond_luck():
    statistic = 2 * fitted_gain(APES.subset(["Human", "Chimpanzee"]))
    assert numbers(explore.ratio_test())[0] == round(statistic, 1) == 129.4


@pytest.mark.parametrize("sites", [895, 300])
def test_a_useless_parameter_gains_a_half_and_follows_chi_squared(sites):
    gains, _ = simulated_gains(sites=sites)
    assert np.mean(gains > 1e-9) > 0.9
    assert gains.mean() == pytest.approx(0.5, abs=0.03)
    for level in (0.5, 0.2, 0.05, 0.01):
        assert np.mean(2 * gains > stats.chi2.isf(level, 1)) == pytest.approx(level, rel=0.1, abs=0.004)
    assert pytest.approx(stats.chi2.isf(0.05, 1), abs=1e-4) == LIMIT
    assert round(stats.norm.isf(0.025), 2) == 1.96


def test_power_and_fresh_data():
    assert np.mean(2 * simulated_gains(kappa=2)[0] > LIMIT) == pytest.approx(0.8, abs=0.02)
    assert np.mean(2 * simulated_gains(kappa=2, sites=100)[0] > LIMIT) < 0.2
    assert simulated_gains()[1].mean() == pytest.approx(-0.5, abs=0.05)


def test_stepping_adds_pairs_and_keeps_the_earlier_ones():
    assert simulated_gains()[0][2] == pytest.approx(
        float(words(explore.ratio_test(step=3)).split("0.667) = ")[1][:4]), abs=0.005
    )


def test_the_parabola_on_paper():
    error = np.sqrt(1 / 3 * 2 / 3 / 72)
    assert round(error, 4) == 0.0556 and (30 / 72 - 1 / 3) / error == pytest.approx(1.5)
    assert round(gain_over_jc69(30, 42, 30 / 72), 2) == 1.09
    near_peak = gain_over_jc69(24, 48, 1 / 3 + np.array([-1e-4, 0, 1e-4]))
    assert np.diff(near_peak, 2)[0] / 1e-8 == pytest.approx(-1 / error**2, rel=1e-4)


def test_proteins():
    explorer = explore.pam(n=250)
    assert round(numbers(explorer)[1]) == 20 and "Unrelated sequences: 6.0%" in words(explorer)
    for row, stays in [(19, "Tryptophan is still W: 55.4%"), (1, "Serine is still S: 10.1%")]:
        explorer.click("cell", row)
        assert stays in words(explorer)


def test_the_hand_calculations_agree_with_the_package():
    R = pl.HKY85(6, [0.4, 0.3, 0.1, 0.2]).rate_matrix
    assert right(richer_models.hky_rates, R[0, 2] / R[0, 1])
    assert right(richer_models.luck_or_not, 2 * fitted_gain(pair_with(28, 32, 500)))


def test_the_real_pair_with_fewer_sites():
    assert round(numbers(explore.ratio_test(), sites=300)[0]) == 40
