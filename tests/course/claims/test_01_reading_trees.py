"""What lesson 01 says in its prose, and no cell prints."""

import itertools
import re

import phylolab as pl
from phylolab.core.distance_matrix import path_distances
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
    assert "have not parted yet" in words(explore.time_slice())
    assert "differs from Human at 2 sites, from Chimp at 1 site" in words(explore.time_slice(time=100))


def test_every_bar_has_a_site_and_a_place_of_its_own():
    scene = explore.time_slice().scene
    for seed in range(50):
        first, changes = scene.history(seed)
        assert len({change.site for change in changes}) == len(changes) == 12
        assert len({(change.branch, change.time) for change in changes}) == 12
        assert all(change.new != first[change.site] for change in changes)


def test_explorers_keep_their_verdicts_until_asked():
    explorer = explore.relatives()
    assert "closer relative" not in words(explorer)
    explorer.click("check", 0)
    assert "closer relative" in words(explorer)
    explorer = explore.same_tree(step=-1)
    assert "Total: 0" in words(explorer)
    explorer.click("next", 0)
    assert explorer.state.puzzle == 2 and "Total: ?" in words(explorer)


def test_the_midpoint_on_paper():
    tree = read("((A:2,B:3):2,C:4,D:9);")
    paths = path_distances(tree)
    assert [paths[a, b] for a, b in itertools.combinations("ABCD", 2)] == [5, 8, 13, 9, 14, 13]
    rooted = pl.root_at_midpoint(tree)
    assert sorted(rooted.lengths[k] for k in rooted.children[rooted.root]) == [2, 7]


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
