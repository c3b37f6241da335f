"""What lesson 06 says in its prose, and no cell prints."""

import itertools

import phylolab as pl
from phylolab.exercises import tree_search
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
    for moves, stuck, neighbours in [("NNI", 6, 4), ("SPR", 0, 12)]:
        ends = []
        for start in range(15):
            explorer.click("node", start)
            ends.append(numbers(explorer, moves=moves)[1])
        assert sum(end > 1195 for end in ends) == stuck
        assert f"Its {neighbours} neighbours" in words(explorer)
    climbs = explore.climbs()
    assert numbers(climbs) == [198, 165, 6] and numbers(climbs, moves="NNI, then SPR") == [198, 139, 9]
    assert numbers(climbs, moves="NNI", seed=3)[1] == 139
    assert (2 * 44 * 87, pl.count_trees(12)) == (7656, 654_729_075)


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
