"""What lesson 02 says in its prose, and no cell prints."""

import phylolab as pl
from tests.course.claims.reading import explore, is_clade, load, summary, words


def test_the_dolphin():
    told = [summary(explore.traits(), characters=n) for n in (4, 8, 9, 10)]
    assert ["Tuna and Dolphin" in told[0], "Tuna and Dolphin" in told[1]] == [True, True]
    assert "tie" in told[2] and "from Dolphin and Cow" in told[3]


def test_sampling_copies():
    def caption(*clicks, **settings):
        explorer = explore.gene_tree(**settings)
        for click in clicks:
            explorer.click(*click)
        return words(explorer)

    assert "agrees with the tree of their species" in caption(("one", 0))
    assert "clade of Alder and Oak" in caption(("mixed", 0))
    assert "wrongly" in caption(losses=True)
    assert ["wrongly" in caption(("mixed", 0), duplication=age) for age in (1, 2, 3, 4)] == [0, 0, 1, 1]
    assert "clade of Alder and Pine" in caption(("one", 0), ("sample", 0), ("sample", 2), transfer=True)
    for second, relation in [(1, "paralogs"), (9, "orthologs"), (4, "paralogs"), (2, "xenologs")]:
        assert f"are {relation}" in caption(("leaf", 0), ("leaf", second), transfer=True)


def test_globins():
    explorer = explore.gene_sample()
    [told] = {summary(explorer, sites=sites) for sites in explorer.scene.controls[0].stops}
    assert "Gull β with Polar bear β; Macaque α with Pigeon α" in told
    for family in ("alpha", "beta"):
        explorer.click(family, 0)
        assert "agrees with the animals" in explorer.frame.caption
    globins = load("globins")
    families = [[n for n in globins.names if n.startswith(s)] for s in ("MYG", "HBA", ("HBB", "HBE"))]
    tree = pl.root_on(pl.neighbor_joining(pl.distances(globins, "p")), families[0])
    assert all(is_clade(tree, family) for family in families)
