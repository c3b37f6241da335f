"""What lesson 08 says in its prose, and no cell prints."""

import math

import numpy as np
import pytest

import phylolab as pl
from phylolab.core.links import links_of, tree_of
from phylolab.core.splits import topology
from phylolab.exercises import maximum_likelihood
from phylolab.explore.search.scoring import fitch_on
from phylolab.methods.branch_curve import Data
from phylolab.methods.hill_climbing import NNI, SPR, moves
from phylolab.methods.newton import newton_step
from tests.course.claims.reading import explore, load, numbers, read, right, summary, words
from tests.explore.driving import states

MAMMALS = "Platypus Possum Armadillo Elephant Hedghog Mole Horse Cow Rabbit Mouse Human Dog"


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
    corner = explore.optimisers()
    corner.click("cell", 63)
    assert summary(corner).endswith("EM 3")


def test_the_surface_labels_its_sliders_with_their_lengths():
    explorer = explore.surface(across=40)
    explorer.set(up=60)
    _, across, up = (control["label"] for control in explorer.view["controls"])
    assert "0.054" in across and "0.081" in up and "0.054 + 0.081" in words(explorer)


def test_newtons_parabola_overshoots_and_then_homes_in():
    assert "Newton" not in str(explore.fit_by_hand(newton=False).view)
    explorer = explore.fit_by_hand()
    assert "= −0.472" in words(explorer) and "stops at 0.015" in words(explorer)
    explorer.click("newton", 0)
    assert explorer.state.d0 == 0.015
    for _ in range(2):
        explorer.click("newton", 0)
    assert "at its peak" in explorer.frame.caption
    assert all(explorer.frame.caption for _ in states(explorer))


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


def test_em_is_slow_to_leave_zero():
    explorer = explore.em_bound(start=1e-6, step=-1)
    earlier, old, _, new = explorer.scene.round_on_show(explorer.state)
    lengths = np.array([*earlier, old, new])
    assert (lengths[1:] / lengths[:-1]).max() < 6
    assert (lengths > 0.95 * explorer.scene.best).argmax() == 9


def test_every_climb_on_the_primates_reaches_the_top():
    explorer = explore.likelihood_climbs()
    for seed in range(1, 7):
        assert all("to −6424.2" in summary(explorer, seed=seed, moves=m) for m in ("NNI", "SPR"))


@pytest.fixture(scope="module")
def mammals():
    return load("laurasiatherian").subset(MAMMALS.split())


def neighbours(tree, alignment, reach):
    links = links_of(tree)
    made = moves(links, fitch_on(alignment, 1), reach)
    trees = (tree_of(move.applied_to(links), tree.leaf_names) for move in made)
    return {topology(each): each for each in trees}


@pytest.mark.parametrize(
    ("seed", "kind", "reach", "height", "count"),
    [
        (1, "NNI", NNI, -20454.1, 18),
        pytest.param(9, "SPR", SPR, -20288.2, 306, marks=pytest.mark.thorough),
    ],
)
def test_a_local_maximum_beats_every_neighbour_refitted_in_full(
    mammals, seed, kind, reach, height, count
):
    end = explore.likelihood_climbs(mammals).scene.way(seed, kind)[-1]
    rivals = neighbours(end.tree, mammals, reach).values()
    assert (round(end.score, 1), len(rivals)) == (height, count)
    assert max(pl.fit(tree, mammals, pl.JC69()).log_likelihood for tree in rivals) < end.score


def test_spr_frees_the_mammals_and_its_sifting_can_overlook_a_better_tree(mammals):
    explorer = explore.likelihood_climbs(mammals, step=-1)
    assert "earlier starts" not in words(explorer).lower()
    assert "to −20282.2" in summary(explorer, moves="NNI, then SPR")
    assert "to −20284.2" in summary(explorer, moves="SPR")
    assert "scored 329 candidates, and refitted 21" in explorer.frame.caption
    stopped = explorer.scene.way(1, "SPR")[-1]
    rivals = neighbours(stopped.tree, mammals, SPR).values()
    assert any(pl.fit(tree, mammals, pl.JC69()).log_likelihood > stopped.score + 1 for tree in rivals)
    assert round(pl.likelihood_search(mammals, pl.JC69(), seed=1).log_likelihood, 1) == -20282.2


def test_the_slope_and_curvature_worked_on_paper():
    def slope(d):
        p = 0.75 * (1 - math.exp(-4 * d / 3))
        return p, 10 / p - 90 / (1 - p), (10 / p - 90 / (1 - p)) * math.exp(-4 * d / 3)

    assert slope(0.05) == pytest.approx((0.0484, 112, 105), rel=0.003)
    p, _, first = slope(0.05)
    bend = 10 / p**2 + 90 / (1 - p) ** 2
    assert (round(bend, -1), round(4 / 3 * first), round(-4370 * 0.936**2 - 140, -1)) == (
        4370,
        140,
        -3970,
    )


def test_the_hand_calculations_agree_with_the_package():
    fitted = pl.fit_branch_lengths(read("(x,y);"), pair(140, 60), pl.JC69())
    assert right(maximum_likelihood.best_length, fitted.total_length)
