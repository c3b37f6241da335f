"""What lesson 00 says in its prose, and no cell prints."""

import phylolab as pl
from tests.course.claims.reading import explore, numbers, words


def test_too_much_change_drowns_the_signal():
    counts = {rate: numbers(explore.evolution(), rate=rate) for rate in (0, 1, 8)}
    assert counts[0] == [0, 0, 8, 0, 0, 1000]
    assert counts[1] == [3, 0, 8, 282, 52, 1000]
    assert counts[8] == [1, 4, 8, 250, 422, 1000]


def test_a_column_is_judged_by_the_leaves_that_share_a_base():
    scene = explore.evolution().scene
    verdicts = {
        "supports": ["AACC", "AACG", "CGAA"],
        "misleads": ["ACAC", "ACGA"],
        "is silent": ["AAAA", "AAAC", "ACGT"],
    }
    for verdict, columns in verdicts.items():
        assert {scene.evidence(column)[0] for column in columns} == {verdict}


def test_a_click_traces_a_column():
    explorer = explore.evolution(step=-1)
    traced = []
    for site in range(8):
        explorer.click("site", site)
        traced.append(words(explorer))
    assert ["→" in told for told in traced if "they are a true clade" in told] == [True] * 3


def test_the_first_tree():
    tree = pl.root_on(
        pl.neighbor_joining(pl.distances(pl.datasets.load("primates"), "p")), "Lemur_catta"
    )
    assert (
        len(tree.leaves_below(tree.ancestor("Homo_sapiens", "Pan", "Gorilla", "Pongo", "Hylobates")))
        == 5
    )
    assert (
        len(
            tree.leaves_below(
                tree.ancestor("Macaca_fuscata", "M_mulatta", "M_fascicularis", "M_sylvanus")
            )
        )
        == 4
    )
    assert min(tree.inner_nodes[:-1], key=lambda k: tree.lengths[k]) == tree.ancestor(
        "Homo_sapiens", "Pan"
    )
    order = tree.leaves_below(tree.root)
    assert (
        abs(order.index(tree.leaf("Gorilla")) - order.index(tree.leaf("Pongo"))) == 1
    )  # as an exercise says
    groups = {
        n: numbers(explore.first_tree(), sites=n)[1] for n in (50, 150, 200, 300, 400, 500, 600, 800)
    }
    assert list(groups.values()) == [3, 9, 8, 9, 9, 9, 9, 9]
