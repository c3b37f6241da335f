"""What lesson 08 says in its prose, and no cell prints."""

import math

import numpy as np
import pytest

import phylolab as pl
from phylolab.exercises import maximum_likelihood
from phylolab.methods.branch_curve import Data
from phylolab.methods.newton import newton_step
from tests.course.claims.reading import explore, load, numbers, read, right, summary


def pair(same, different):
    return pl.Alignment.from_rows("xy", ["A" * (same + different), "A" * same + "C" * different])


def test_one_round_by_hand_is_not_enough_and_three_are():
    explorer, gaps = explore.fit_by_hand(), []
    scene = explorer.scene
    for _ in range(3):
        for k in scene.tree.branches:
            tree = scene.yours(explorer.state)
            gains = scene.data.curves(tree)[k].gain(tree.lengths[k], scene.stops)
            explorer.set(**{f"d{k}": scene.stops[gains.argmax()]})
        gaps.append(scene.best - scene.data.log_likelihood(scene.yours(explorer.state)))
    assert gaps[0] > 2 and gaps[2] < 0.5


def test_the_slanted_hill_the_ridge_and_the_race():
    surfaces = explore.surface().scene.surfaces
    ys = np.linspace(0.001, 0.13, 200)
    assert surfaces["sisters"].column(0.1, ys).argmax() < surfaces["sisters"].column(0.05, ys).argmax()
    assert surfaces["at the root"].height(0.1, 0.25) == pytest.approx(
        surfaces["at the root"].height(0.3, 0.05)
    )
    race = explore.optimisers().scene.race
    first, second = np.diff(race(5)["gradient"][:3, :2], axis=0)
    assert abs(first @ second) < 0.03 * np.linalg.norm(first) * np.linalg.norm(second)
    assert (race(5)["gradient"][1] == race(5)["conjugate"][1]).all()
    assert race(63)["Newton"][1, 1] < 0.02 < 0.048 < race(63)["Newton"][0, 1]


def test_newton_on_paper_and_em():
    tree = pl.Tree.from_newick("(x:0.05,y:0);")
    curve, lengths = Data.of(tree, pair(90, 10), pl.JC69()).curves(tree)[0], [0.05]
    assert curve.slopes(0.05) == pytest.approx((105, -3970), rel=0.005)
    for _ in range(4):
        lengths.append(newton_step(curve, lengths[-1]))
    assert lengths[1:] == pytest.approx([0.076, 0.098, 0.1065, 0.1073], abs=6e-4)
    explorer = explore.em_bound()
    assert round(explorer.state.start / explorer.scene.best) == 5
    for start in explorer.scene.stops[::7]:
        *_, bound, likelihood = numbers(explorer, start=start)
        assert likelihood >= bound >= 0
    assert numbers(explorer, start=1e-6)[1] < explorer.scene.best / 5


def test_climbs():
    explorer = explore.likelihood_climbs()
    assert all(
        "to −6424.2" in summary(explorer, seed=s, moves=m) for s in (1, 2, 3) for m in ("NNI", "SPR")
    )
    names = "Platypus Possum Armadillo Elephant Hedghog Mole Horse Cow Rabbit Mouse Human Dog"
    explorer = explore.likelihood_climbs(load("laurasiatherian").subset(names.split()), seed=3)
    assert "to −20282.2" in summary(explorer, moves="NNI, then SPR")
    assert "to −20282.2" not in summary(explorer, moves="SPR", seed=1)


def test_the_slope_and_curvature_worked_on_paper():
    def slope(d):
        p = 0.75 * (1 - math.exp(-4 * d / 3))
        return p, 10 / p - 90 / (1 - p), (10 / p - 90 / (1 - p)) * math.exp(-4 * d / 3)

    assert slope(0.05) == pytest.approx((0.0484, 112, 105), rel=0.003)
    assert round(slope(0.05)[2] - slope(0.051)[2]) == 4


def test_the_hand_calculations_agree_with_the_package():
    fitted = pl.fit_branch_lengths(read("(x,y);"), pair(140, 60), pl.JC69())
    assert right(maximum_likelihood.best_length, fitted.total_length)
