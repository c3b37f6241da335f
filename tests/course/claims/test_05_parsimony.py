"""What lesson 05 says in its prose, and no cell prints."""

import phylolab as pl
from tests.course.claims.reading import explore, summary
from tests.oracles import all_topologies


def test_the_best_tree_the_ties_and_the_long_branches():
    five = pl.datasets.load("five_sequences")
    scores = sorted(pl.parsimony_score(tree, five) for tree in all_topologies(five.names))
    assert (len(scores), scores[0]) == (15, 8)
    assert scores[1] > 8
    costs = pl.transversion_costs(2.5)
    assert summary(explore.three_trees(), transversion=2.5).endswith("20.5, 22.5, 20")
    costs[2, 0] = 4
    assert summary(explore.sankoff(), costs=costs).startswith(
        "site 3 costs 3.5 in 1 way; the root has 3.5,"
    )
    assert "in 15 ways" in summary(explore.reconstructions(), site=49)
    ancestors = explore.reconstructions()
    assert "".join(ancestors.scene.symbols(ancestors.state)) == "GAG" + "A" * 9
    truth = pl.Tree.from_newick("((W:0.2,X:0.05):0.025,(Y:0.2,Z:0.05):0.025);")
    data = pl.simulate(truth, pl.JC69(), 10_000, seed=1)
    assert pl.topology(
        min(all_topologies("WXYZ"), key=lambda t: pl.parsimony_score(t, data))
    ) == pl.topology(truth)


def test_no_branch_parts_the_two_bases_of_site_4():
    tree = pl.Tree.from_newick("(((Ant,Bee),Crab),(Dog,Elk));")
    assert [row[3] for row in pl.datasets.load("five_sequences").sequences] == list("GAGAG")
    assert not {frozenset(["Bee", "Dog"]), frozenset(["Ant", "Crab", "Elk"])} & set(pl.clades(tree))
    assert (list(tree.inner_nodes), tree.root) == ([5, 6, 7, 8], 8)
    assert explore.three_trees(step=1).frame.summary.startswith("after 1 site the")
