"""What lesson 06 says in its prose, and no cell prints."""

import itertools

import pytest

import phylolab as pl
from phylolab.core.links import links_of, tree_of
from phylolab.core.splits import topology
from phylolab.exercises import tree_search
from phylolab.explore.search.scoring import fitch_on
from phylolab.methods.hill_climbing import SPR, moves
from tests.course.claims.reading import explore, is_clade, load, numbers, read, right, summary, words


def test_the_game_can_be_won_by_its_hints_and_undone():
    game = explore.search_game()
    start = summary(game)
    for _ in range(10):
        tree = game.scene.history(game.state)[-1]
        change, node, branch = min(
            (move.change, node, branch)
            for node, places in game.scene.options(game.state, tree).items()
            for branch, move in places.items()
        )
        if change >= 0:
            break
        game.click("leaf" if node in tree.leaves else "node", node)
        game.click("graft", branch)
        assert (
            numbers(game)[0]
            == pl.parsimony_score(tree, game.scene.alignment.subset(tree.leaf_names)) + change
        )
    assert "You have a best tree" in game.frame.caption
    assert is_clade(pl.root_on(tree, "Platypus"), ["Whale", "Hippo"])
    for _ in game.state.trees:
        game.click("undo", 0)
    assert summary(game) == start


def test_local_optima():
    explorer = explore.landscape()
    assert explorer.scene.labels[explorer.state.start] == "BP CH"
    assert numbers(explorer) == [1225, 1210, 1195] and "↓" not in words(explorer)
    for kind, stuck, neighbours in [("NNI", 6, 4), ("SPR", 0, 12)]:
        ends = []
        for start in range(15):
            explorer.click("node", start)
            ends.append(numbers(explorer, moves=kind)[1])
        assert sum(end > 1195 for end in ends) == stuck
        assert f"Its {neighbours} neighbours" in words(explorer)
    climbs = explore.climbs()
    assert numbers(climbs) == [198, 165, 6] and numbers(climbs, moves="NNI, then SPR") == [198, 139, 9]
    assert numbers(climbs, moves="NNI", seed=3)[1] == 139
    assert (2 * 44 * 87, pl.count_trees(12)) == (7656, 654_729_075)


@pytest.mark.parametrize("N", [5, 6, 9])
def test_the_count_of_spr_neighbours(N):
    data = load("mites").subset(load("mites").names[:N])
    links = links_of(pl.random_tree(data.names, 1))
    made = moves(links, fitch_on(data, 1), SPR)
    trees = {topology(tree_of(move.applied_to(links), data.names)) for move in made}
    assert (
        len(trees) == (2 * N - 3) * (2 * N - 4) - 6 * (N - 2) - 6 * (N - 3) == 2 * (N - 3) * (2 * N - 7)
    )


def test_the_best_tree_of_six_primates_is_hung_from_the_tarsier():
    explorer = explore.branch_and_bound()
    (best,) = pl.parsimony_search(explorer.scene.alignment, "exhaustive").trees
    assert explorer.scene.oddest() == "Tarsier"
    assert is_clade(pl.root_on(best, "Tarsier"), ["Chimp", "Gorilla"])


def test_branch_and_bound():
    explorer = explore.branch_and_bound()
    assert numbers(explorer) == [40, 629, 84] and "Only 21 of the 105" in explorer.frame.caption
    explorer.set(step=3)
    assert "Its score, 630, becomes the bound" in explorer.frame.caption
    assert explorer.scene.poster(explorer.state) == 26
    explorer.set(step=26)
    assert "Its score 586 + at least 55 to come = 641" in words(explorer)


def test_the_mammals():
    tree = pl.root_on(pl.consensus(pl.parsimony_search(load("laurasiatherian"), seed=1), 1), "Platypus")
    for group in (
        "Baboon Human Cebus Loris",
        "FinWhale BlueWhale SpermWhale Hippo Alpaca Cow Sheep Pig",
        "Wallaroo Possum Bandicoot Opposum",
        "HarbSeal FurSeal GraySeal",
        "Rbat FlyingFox RyFlyFox FruitBat LongTBat",
    ):
        assert is_clade(tree, group.split())
    rodents = [{"Mouse", "Vole"}, {"Squirrel", "Dormouse"}, {"GuineaPig", "CaneRat"}]
    assert all(is_clade(tree, pair) for pair in rodents)
    assert not any(is_clade(tree, a | b) for a, b in itertools.combinations(rodents, 2))
    assert not is_clade(tree, ["Hippo", "FinWhale", "BlueWhale", "SpermWhale"])


def test_the_hand_calculations_agree_with_the_package():
    options = tree_search.spot_the_nni.options
    apart = {
        k: pl.robinson_foulds(read("((A,B),C,(D,E));"), read(t.strip("`"))) for k, t in options.items()
    }
    assert apart == {"a": 0, "b": 4, "c": 2, "d": 4}
    assert right(tree_search.trees_spared, pl.count_trees(8) / pl.count_trees(5))
