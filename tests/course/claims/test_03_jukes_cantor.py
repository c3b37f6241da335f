"""What lesson 03 says in its prose, and no cell prints."""

import re

import numpy as np

import phylolab as pl
from tests.course.claims.reading import explore, summary


def test_rates_hits_and_saturation():
    assert summary(explore.jukes_cantor(), rate=0.1, time=2) == summary(
        explore.jukes_cantor(), rate=0.2, time=1
    )
    assert round(1 - pl.JC69().transition_matrix(1)[0, 0], 2) == 0.55
    hits = explore.multiple_hits()
    sequences, history = hits.scene.history(hits.state)
    assert any(sequences[0][hit.site] == sequences[-1][hit.site] for hit in history)
    assert summary(explore.correction(), length=0.3).endswith("0.22 to 0.40")
    assert re.search(r"as 1\.4\d to undefined", summary(explore.correction(), length=2))
    assert pl.K80(20).transition_matrices(np.linspace(0, 5, 101))[:, 0, 2].max().round(2) == 0.41
    assert pl.transitions_and_transversions(pl.datasets.load("primates"))[0].max() < 0.2
    assert pl.distances(pl.datasets.load("four_species"), "p")["S1", "S3"] == 0.8
