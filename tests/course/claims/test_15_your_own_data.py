"""What lesson 15 says in its prose, and no cell prints."""

import phylolab as pl
from phylolab.exercises import your_own_data as exercises

APES = ["Homo_sapiens", "Pan", "Gorilla", "Pongo"]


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

    study.build("Bayesian", steps=6000)
    short = study.tree("Bayesian")
    assert pl.topology(short) == pl.topology(nj) and not study.result("Bayesian").run.converged
    assert min(share for share in short.support if share is not None) >= 0.98
    assert pl.methods.tree_sampler.usual_steps(12) == 42_000


def test_the_other_strand():
    assert pl.reverse_complement("AACGTG") == "CACGTT"


def test_the_votes_of_the_four_apes():
    four = pl.workbench.explorer(pl.Study("primates"), "three_trees", APES).scene.alignment
    human, *others = (four[name] for name in APES)
    votes = [sum(a == b for a, b in zip(human, other, strict=True)) for other in others]
    assert four.n_sites == 39 and votes == [17, 9, 13]

    def lead(transversion):
        costs = pl.methods.sankoff.transversion_costs(transversion)
        best, second, _ = sorted(pl.parsimony_score(tree, four, costs) for tree in pl.all_trees(APES))
        return second - best

    assert 4 == lead(1) < lead(2) < lead(5)


def test_the_practice_file():
    study = pl.Study("raw_primates")
    study.align()
    assert "Hylobates" in study.record.how[-1]
    [(_, copy)] = pl.survey(study.alignment).identical
    study.drop_taxa(copy)
    study.shorten_names()
    assert (len(study.names), study.alignment.n_sites) == (8, 896)
    assert not pl.survey(study.alignment).warnings
    study.choose_model()
    study.build("NJ")
    study.add_support("NJ")
    study.build("likelihood")
    study.root("Saimiri sciureus")
    nj = study.tree("NJ", labelled=True)
    assert pl.topology(nj) == pl.topology(study.tree("likelihood", labelled=True))
    weakest = min(share for share in nj.support if share is not None)
    assert weakest == nj.support[nj.ancestor("Homo sapiens", "Pan troglodytes")] == 0.57
    study.add_support("likelihood")
    best = study.tree("likelihood", labelled=True)
    assert best.support[best.ancestor("Homo sapiens", "Pan troglodytes")] == 0.87


def test_counting_the_two_unknown_bases_has_its_own_diagnosis():
    for slip in (2 / 6, 0.333, 0.33):
        assert "two sites with N are not differences" in repr(exercises.overlap.check(slip))
