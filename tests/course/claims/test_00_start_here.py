"""What lesson 00 says in its prose, and no cell prints."""

import phylolab as pl
from tests.course.claims.reading import explore, numbers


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
