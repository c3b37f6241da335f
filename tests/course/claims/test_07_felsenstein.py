"""What lesson 07 says in its prose, and no cell prints."""

import pytest

import phylolab as pl
from phylolab.methods.ancestors import beside, outside_likelihoods
from phylolab.methods.pruning import partial_likelihoods
from tests.course.claims.reading import explore, numbers, summary, words


def test_the_examples_on_paper():
    apes, model = pl.datasets.load("hominoids"), pl.JC69()
    assert (apes.sites(88).sequences[:4], apes.sites(148).sequences) == (tuple("CCAA"), tuple("TCCCC"))
    terms = model.transition_matrix(0.1)[:, 1] * model.transition_matrix(0.2)[:, 0] / 4
    assert terms.round(5).tolist() == [0.00643, 0.01326, 0.00046, 0.00046]
    assert "supplies 64%" in explore.histories(step=-1).frame.caption
    trio = pl.Tree.from_newick("((Human:0.1,Chimpanzee:0.1):0.1,Gorilla:0.2);")
    L = partial_likelihoods(trio, apes.subset(trio.leaf_names).sites(88).leaf_table(trio), model)[0][
        :, :, 0
    ]
    assert L[3] == pytest.approx([0.00097, 0.822, 0.00097, 0.00097], rel=0.005)
    assert model.transition_matrix(0.1) @ L[3] == pytest.approx(
        [0.0266, 0.745, 0.0266, 0.0266], rel=0.005
    )
    assert L[4] == pytest.approx([0.0219, 0.0436, 0.00156, 0.00156], rel=0.005)
    assert round(L[4].sum(), 4) == 0.0686
    assert "the root has 0.016, 0.00332, 2.89e−4, 2.89e−4" in summary(explore.pruning())
    assert numbers(explore.pruning(), rate=30)[1] == pytest.approx(0.0039, abs=0.0002)


def test_the_downward_pass_on_paper():
    tree, model = explore.ancestors().scene.tree, pl.JC69()
    L, _ = partial_likelihoods(tree, pl.datasets.load("hominoids").sites(148).leaf_table(tree), model)
    U, S = outside_likelihoods(tree, L, model), model.transition_matrices(tree.lengths)
    rows = {
        (7, "Gibbon"): [(0.9064, 0.0312), (0.2266, 0.00780), (0.2223, 0.00924)],
        (6, "Orangutan"): [(0.9152, 0.0283), (0.2034, 0.00026), (0.1936, 0.00354)],
        (5, "Gorilla"): [(0.9423, 0.0192), (0.1824, 0.00007), (0.1788, 0.00127)],
    }
    for (i, sibling), cells in rows.items():
        V = beside(tree, i, U[tree.parents[i]], L, S)
        vectors = S[tree.leaf(sibling)][:, 1], V[:, 0], U[i, :, 0]
        for (other, same, _, _), cell in zip(vectors, cells, strict=True):
            assert (same, other) == pytest.approx(cell, abs=5e-5)
    assert S[5][0, :2].round(4).tolist() == [0.9803, 0.0066]
    assert round(U[5, 1, 0] / U[5, 3, 0], -1) == 140


def test_the_explorers_keep_their_answers_until_the_last_step():
    for make, answer in (explore.ancestors, "0.991"), (explore.resolutions, "highest peak"):
        assert answer not in words(make()) and answer in words(make(step=-1))
