"""What lesson 10 says in its prose, and no cell prints."""

import itertools
import re

import numpy as np
import pytest

import phylolab as pl
from phylolab.core.graphs import edited, tree_from_graph
from phylolab.core.links import branches_from
from phylolab.exercises import structural_em
from phylolab.explore.structural.pegs import pegged
from phylolab.methods.repairs import repairs
from phylolab.methods.spanning_tree import best_links, spanning_links
from phylolab.methods.structural_em import COOLING, HEATS
from tests.course.claims.reading import explore, load, nj, numbers, read, right, summary, words

MAMMALS = "Platypus Possum Armadillo Elephant Hedghog Mole Horse Cow Rabbit Mouse Human Dog"


def weight(same, different):
    counts = np.tile(np.diag([same, 0.0, 0, 0]) + different * np.eye(4, k=3), (2, 2, 1, 1))
    return best_links(counts, pl.JC69())[1][0, 1]


def test_complete_data():
    assert round(weight(90, 10), 1) == 95.1
    assert right(structural_em.link_weight, weight(40, 10))
    assert numbers(explore.complete_data()) == [7, 7]
    assert sum(numbers(explore.complete_data(), sites=10, seed=seed)[0] < 7 for seed in range(10)) >= 5


def test_the_round_on_paper():
    W, d = np.zeros((2, 6, 6))
    pairs = np.triu_indices(6, 1)
    W[pairs] = [95, 58, 48, 106, 88, 52, 54, 85, 102, 91, 79, 68, 63, 74, 93]
    d[pairs] = np.array([11, 28, 36, 7, 13, 33, 31, 15, 8, 12, 17, 23, 25, 19, 11]) / 100
    W, d = W + W.T, d + d.T
    links = list(spanning_links(W))
    assert [W[link] for link in links] == [106, 95, 102, 79, 91]
    mended = list(repairs(edited({}, add={link: d[link] for link in links}), 4, d))
    assert [repair.kind for repair in mended] == ["delete", "splice", "hang", "hang"]
    found, written = tree_from_graph(mended[-1].graph, "ABCD"), read("((A:0,B:0.11):0.24,C:0,D:0.12);")
    assert pl.path_distances(found).values == pytest.approx(pl.path_distances(written).values)


def test_the_repairs_the_raised_lengths_and_the_two_kinds_of_count():
    stepper = explore.structural_em()
    first, _, third = (each.done for each in stepper.scene.rounds(stepper.state.seed, "exact"))
    assert {repair.kind for repair in first.repairs} == {"delete", "splice", "hang", "split"}
    assert len(first.repairs) == 6
    for step in range(10, 16):
        stepper.set(step=step)
        assert words(stepper).count("−3165.8172") == 2
    stepper.click("round", 0)
    assert "from −3165.82 to −3064.46" in words(stepper)
    stepper.click("round", 0)
    stepper.click("node", 5)
    stepper.click("node", 7)
    assert third.start.parents[5] != 7
    exact, approximate = re.search(r"differ at (\S+) of.*would be ([\d.]+)", words(stepper)).groups()
    assert "h1 and h3" in words(stepper) and float(approximate) > float(exact) + 3


def test_annealing_and_the_nj_start():
    annealing = explore.annealing()
    _, stalled, best = numbers(annealing)
    assert 90 < best - stalled < 120
    summary(annealing, restarts=4)
    assert "as good as" in annealing.frame.caption
    assert (HEATS, COOLING) == ((0.2, 0.05, 0.1, 0.03), 0.9)
    primates = load("primates")
    assert pl.fit(nj(primates), primates, pl.JC69()).log_likelihood == pytest.approx(-6424.20, abs=0.01)
    mammals = load("laurasiatherian").subset(MAMMALS.split())
    found = pl.structural_em(mammals, pl.JC69(), restarts=0)
    assert pl.topology(found.tree) == pl.topology(pl.neighbor_joining(pl.distances(mammals, "p")))


@pytest.mark.thorough
def test_twenty_restarts_close_about_half_of_the_gap():
    mammals = load("laurasiatherian").subset(MAMMALS.split())
    assert 8 < -20282.2 - pl.structural_em(mammals, pl.JC69(), seed=1).log_likelihood < 13


def test_every_shape_of_tree_on_eight_nodes_is_drawn_with_no_crossing():
    shapes = {}
    for parents in itertools.product(*map(range, range(1, 8))):
        graph = edited({}, add={(parent, k): 1 for k, parent in enumerate(parents, 1)})
        adjacent = [[i in graph[k] for i in range(8)] for k in range(8)]
        degrees = sorted(map(len, graph.values()))
        shapes[*np.linalg.eigvalsh(adjacent).round(6), *degrees] = graph
    assert len(shapes) == 23  # the number of unlabelled trees
    for graph in shapes.values():
        pegs, links = pegged(graph, {}), branches_from(graph, 0)
        assert len(set(pegs.values())) == 8
        assert all(abs(pegs[a] - pegs[b]) < 1.5 for a, b in links)
        assert len({pegs[a] + pegs[b] for a, b in links}) == 7
