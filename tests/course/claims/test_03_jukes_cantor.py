"""What lesson 03 says in its prose, and no cell prints."""

import math

import numpy as np

import phylolab as pl
from phylolab.exercises import jukes_cantor
from tests.course.claims.reading import explore, load, right, summary, words


def test_rates_hits_and_saturation():
    assert summary(explore.jukes_cantor(), rate=0.1, time=2) == summary(
        explore.jukes_cantor(), rate=0.2, time=1
    )
    assert round(1 - pl.JC69().transition_matrix(1)[0, 0], 2) == 0.55
    hits = explore.multiple_hits()
    sequences, history = hits.scene.history(hits.state)
    assert any(sequences[0][hit.site] == sequences[-1][hit.site] for hit in history)
    assert summary(explore.correction(), length=0.3).endswith("0.22 to 0.40")
    assert pl.K80(20).transition_matrices(np.linspace(0, 5, 101))[:, 0, 2].max().round(2) == 0.41
    assert pl.transitions_and_transversions(pl.datasets.load("primates"))[0].max() < 0.2
    assert pl.distances(pl.datasets.load("four_species"), "p")["S1", "S3"] == 0.8


def test_the_explorers_open_without_their_answers():
    slow = explore.jukes_cantor(rate=0.02, time=5)
    assert "same 0.587" in summary(slow, time=10)
    assert "same 0.250" in summary(slow, rate=0.2)
    assert pl.K80(1.5).transition_matrices(np.linspace(0, 5, 101))[:, 0, 2].max().round(2) == 0.25


def test_two_stages_on_paper():
    S = pl.JC69().transition_matrix(0.3)
    assert (S[0] * S[:, 2]).round(4).tolist() == [0.062, 0.0068, 0.062, 0.0068]
    assert round(S[0] @ S[:, 2], 3) == round(0.25 - 0.25 * math.exp(-0.8), 3) == 0.138


def test_two_standard_errors_fail_near_saturation():
    for d, error, rule, exact in [
        (0.3, 0.0455, [0.21, 0.39], "0.22 to 0.40"),
        (2, 0.467, [1.07, 2.93], "1.41 to undefined"),
    ]:
        explorer = explore.correction(length=d)
        assert f"= {error}," in words(explorer) and summary(explorer).endswith(exact)
        assert [round(d - 2 * error, 2), round(d + 2 * error, 2)] == rule
    assert summary(explore.correction(length=3, sites=2000)).endswith("2.34 to undefined")


def test_kimura_on_paper():
    x, y = math.exp(-1 / 3), math.exp(-5 / 6)
    assert np.round([x, y, x / 4, y / 2], 4).tolist() == [0.7165, 0.4346, 0.1791, 0.2173]
    pair = load("primates").subset(["Homo_sapiens", "Pan"])
    p_ts, p_tv = (shares[0, 1] for shares in pl.transitions_and_transversions(pair))
    assert (p_ts, p_tv) == (75 / 896, 5 / 896)
    x, y = 1 - 2 * p_tv, 1 - 2 * p_ts - p_tv
    assert np.round([y, x, -math.log(y) / 2, -math.log(x) / 4], 3).tolist() == [
        0.827,
        0.989,
        0.095,
        0.003,
    ]
    found = [pl.distances(pair, measure).values[0, 1] for measure in ("p", "JC69", "K80")]
    assert np.round(found, 3).tolist() == [0.089, 0.095, 0.098]


def test_the_k80_exercise_agrees_with_the_package():
    pair = pl.Alignment(["one", "two"], ["A" * 300, "G" * 96 + "C" * 24 + "A" * 180], pl.JC69().alphabet)
    assert right(jukes_cantor.kimura_distance, pl.distances(pair, "K80")["one", "two"])
    assert round(pl.distances(pair, "JC69")["one", "two"], 3) == 0.572
