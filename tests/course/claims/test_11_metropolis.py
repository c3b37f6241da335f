"""What lesson 11 says in its prose, and no cell prints."""

import math

import numpy as np

import phylolab as pl
from phylolab.explore.bayesian.pair import Pair
from tests.course.claims.reading import explore, numbers, words
from tests.oracles import REFERENCE


def test_the_prior_the_width_and_the_bugs():
    means = [Pair(None).posterior(895, prior_mean).mean for prior_mean in (0.02, 1)]
    assert np.round(means, 3).tolist() == [0.170, 0.181]
    assert math.prod(range(1, 2 * 12 - 4, 2)) == 654_729_075

    def run(**settings):
        names = ["accepted", "ess", "mean", "exact mean", "sd", "exact sd"]
        return dict(zip(names, numbers(explore.metropolis(), **settings)[-6:], strict=True))

    narrow, trimmed, good, wide = (
        run(width=0.02),
        run(width=0.02, burn_in=1000),
        run(width=0.3),
        run(width=20),
    )
    assert narrow["accepted"] > 90 and 45 < good["accepted"] < 55 and wide["accepted"] < 3
    assert max(narrow["ess"], trimmed["ess"], wide["ess"]) < 50 and 700 < good["ess"] < 1000
    assert abs(trimmed["mean"] - trimmed["exact mean"]) < abs(narrow["mean"] - narrow["exact mean"])
    multiplier = {"move": "multiply", "sites": 20}
    assert [round(run(**multiplier, width=2, no_hastings=bug)["mean"], 2) for bug in (False, True)] == [
        0.11,
        0.07,
    ]
    right, wrong = (run(**multiplier, width=10, skip_rejected=bug) for bug in (False, True))
    assert abs(right["sd"] - right["exact sd"]) < 0.005 < wrong["sd"] - wrong["exact sd"]


def test_the_explorer_shows_each_idea_only_once_it_is_taught():
    def mentioned(show):
        explorer = explore.metropolis(show=show)
        text = " ".join(control["label"] for control in explorer.view["controls"])
        for step in range(explorer.view["steps"]):
            explorer.set(step=step)
            text += words(explorer)
        return [term for term in ("ESS", "Autocorrelation", "Burn-in", "Hastings") if term in text]

    assert mentioned("walk") == []
    assert mentioned("mixing") == ["ESS", "Autocorrelation", "Burn-in"]
    assert mentioned("all") == ["ESS", "Autocorrelation", "Burn-in", "Hastings"]


def test_the_replay_of_four_chains():
    run = pl.metropolis(pl.datasets.load("primates"), pl.JC69(), steps=20_000, chains=4, seed=1)
    for chain in run.chains:
        arrival = chain.every * np.argmax(chain.log_posteriors > run.traces["log posterior"].min())
        assert 500 < arrival < 2500
    assert "Not converged" in explore.chains(run, step=6).frame.caption  # 4,000 iterations
    assert "effective sample size is below 200" in explore.chains(run, step=-1, burn_in=0).frame.caption


def test_the_bugs_on_trees_and_mrbayes():
    trees = explore.tree_metropolis()
    share, margin, *_ = numbers(trees, skip_rejected=True)[-9:]
    assert share + margin < 0.83
    assert numbers(trees, skip_rejected=False, no_hastings=True)[-9] > 0.9
    right, wrong = (
        trees.scene.run(0.1, bug, trees.state.seed).until(50_000)[1] for bug in (False, True)
    )
    assert wrong.mean() < 0.8 * right.mean()
    primates = REFERENCE["posteriors"]["primates"]
    assert primates["steps"] == 2_000_000
    assert {"side": ["Homo_sapiens", "Pan"], "probability": 0.913} in primates["splits"]
