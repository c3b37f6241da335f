"""What lesson 15 says in its prose, and no cell prints."""

import phylolab as pl


def test_the_primates_study():
    study = pl.Study("primates")
    study.choose_model("GTR+G")
    for method in ("NJ", "parsimony", "likelihood"):
        study.build(method)
    study.add_support("NJ")
    nj, pair = study.tree("NJ"), frozenset(study.names) - {"Homo_sapiens", "Pan"}
    assert pl.topology(nj) == pl.topology(study.tree("likelihood"))
    [lost] = pl.topology(nj) - pl.topology(study.tree("parsimony"))
    assert lost in (pair, frozenset(study.names) - pair)
    four = study.alignment.subset(["Homo_sapiens", "Pan", "Gorilla", "Pongo"])
    best, second, _ = sorted(pl.parsimony_score(tree, four) for tree in pl.all_trees(four.names))
    assert second - best == 4
    assert pl.methods.tree_sampler.usual_steps(12) == 42_000
