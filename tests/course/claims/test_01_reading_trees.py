"""What lesson 01 says in its prose, and no cell prints."""

import re

import phylolab as pl
from phylolab.core.moves import in_order
from phylolab.draw.trees import names_of
from phylolab.exercises import (
    reading_trees,
)
from tests.course.claims.reading import explore, load, nj, numbers, read, right, summary, words


def test_the_nine_primates_are_rows_of_the_twelve():
    latin = (
        "Homo_sapiens Pan Gorilla Pongo Hylobates M_mulatta Saimiri_sciureus Tarsius_syrichta "
        "Lemur_catta"
    )
    assert load("nine_primates").sequences == load("primates").subset(latin.split()).sequences


def test_rearranging():
    explorer = explore.rearrange()
    tree = explorer.scene.tree
    explorer.click("node", tree.root)
    assert names_of(explorer.state.edits[-1][0], tree.root)[:2] == ["Lemur", "Human"]
    assert numbers(explorer)[:2] == [84, 84]
    assert min(tree.inner_nodes[:-1], key=tree.lengths.__getitem__) == tree.ancestor("Human", "Chimp")
    assert numbers(explorer, shortest=0.012)[:2] == [83, 84]
    explorer.click("leaf", 3)
    assert numbers(explorer, shortest=0)[:2] == [56, 56]


def test_every_wrong_rule_sends_the_tarsier_to_the_lemur():
    for rule in ("rows", "nodes", "likeness"):
        assert "Tarsier seems closer to Lemur" in explore.relatives(rule=rule).frame.caption
    p = pl.distances(load("nine_primates"), "p")
    assert min(set(p.names) - {"Tarsier"}, key=lambda name: p["Tarsier", name]) == "Lemur"
    scene = explore.relatives().scene
    assert scene.measures(scene.tree, 7)[8]["nodes"] == 2


def test_the_ancestor_differs_from_both_its_descendants():
    assert [numbers(explore.time_slice(), time=time)[1] for time in (54, 56)] == [3, 4]
    before, (human, chimp) = (
        numbers(explore.time_slice(), time=54)[2],
        numbers(explore.time_slice(), time=100)[2:4],
    )
    assert before < min(human, chimp)


def test_rooting():
    explorer = explore.rooting(
        in_order(nj(load("nine_primates").subset(load("nine_primates").names[:6])))
    )
    histories = set()
    for branch in range(9):
        explorer.click("branch", branch)
        histories.add(summary(explorer).split(";")[0])
    assert len(histories) == 9
    explorer.click("leaf", 1)
    assert "Closest to Human: Gorilla, Orangutan, Gibbon and Macaque" in words(explorer)
    explorer.click("midpoint", 0)
    assert "beside Macaque" in summary(explorer)


def test_puzzles_and_counts():
    def distances(puzzle):
        return [numbers(explore.same_tree(puzzle=puzzle, compare=c))[0] for c in ("unrooted", "rooted")]

    assert distances(1)[0] == 0 < distances(1)[1]
    assert distances(2)[0] == 2 and distances(3) == [0, 0]
    assert "200 years" in explore.tree_count(taxa=17).frame.caption
    assert pl.count_trees(10) == 2_027_025


def test_the_hand_calculations_agree_with_the_package():
    assert right(reading_trees.move_the_root, pl.root_on(read("(((A,B),C),(D,E));"), "B"))
    rooted = pl.root_at_midpoint(read("((A:1,B:4):2,C:3,D:10);"))
    assert right(reading_trees.midpoint_by_hand, sum(rooted.lengths[k] for k in rooted.path_to_root(0)))
    pair = map(read, re.findall(r"\(.*;", reading_trees.distance_by_hand.prompt))
    assert right(reading_trees.distance_by_hand, pl.robinson_foulds(*pair))
    assert right(reading_trees.seven_taxa, pl.count_trees(7, rooted=True))
