"""What lesson 12 says in its prose, and no cell prints."""

import itertools
import math
import re

import numpy as np

import phylolab as pl
from phylolab.draw.trees import names_of
from phylolab.exercises import bootstrap
from tests.course.claims.reading import explore, load, nj, numbers, read, right, summary, words


def test_resampling_and_support():
    assert round(12 * (11 / 12) ** 12) == 4
    assert {numbers(explore.resampling(), seed=seed)[0] for seed in range(1, 5)} == {1, 2}
    explorer = explore.bootstrap(build=nj)
    assert "Human and Gorilla" in summary(explorer, sites=50)
    assert "Chimpanzee and Gorilla" in summary(explorer, sites=80)
    assert max(numbers(explorer, sites=sites)[1] for sites in (50, 80)) < 70
    assert [numbers(explorer, sites=895, replicates=b)[-1] for b in (1000, 100)] == [78, 71]
    assert "Human and Chimpanzee" in summary(explorer) and "100 / 100" in words(explorer)
    assert [round(100 * math.sqrt(0.75 * 0.25 / b), 1) for b in (100, 1000)] == [4.3, 1.4]
    primates = load("primates")
    tree = pl.with_support(
        pl.root_on(nj(primates), "Lemur_catta"), pl.bootstrap(primates, nj, 1000, seed=1)
    )
    assert [names_of(tree, k) for k, s in enumerate(tree.support) if s and s <= 0.95] == [
        ["Homo_sapiens", "Pan"]
    ]
    assert round(min(filter(None, tree.support)), 2) == 0.86
    apes = primates.subset(["Homo_sapiens", "Pan", "Gorilla", "Pongo", "Hylobates"])
    assert round(pl.bootstrap(apes, nj, 1000, seed=1).support("Homo_sapiens", "Pan"), 2) == 0.77
    assert [numbers(explore.consensus(), threshold=t)[0] for t in (50, 100)] == [6, 1]


def test_each_split_keeps_its_row_in_the_tally():
    explorer = explore.bootstrap(build=nj, step=-1)
    rows = set()
    for sites in (50, 80, 895):
        explorer.set(sites=sites)
        rows.add(tuple(re.findall(r">(\w+ \+ \w+)<", explorer.view["svg"])))
    assert [len(labels) for labels in rows] == [4]


def test_the_hand_calculations_agree_with_the_package():
    six = [read(text) for text in re.findall(r"\(.*;", bootstrap.majority_rule.prompt)]
    assert right(bootstrap.majority_rule, pl.consensus(six))
    assert right(bootstrap.count_support, max(filter(None, pl.consensus(six).support)))
    hits = [any(draws) for draws in itertools.product([1, 0, 0, 0, 0], repeat=5)]  # half of the draws
    assert right(bootstrap.two_sites, 1 - (1 - np.mean(hits)) ** 2)
