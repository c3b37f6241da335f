"""What lesson 07 says in its prose, and no cell prints."""

import pytest

import phylolab as pl
from phylolab.methods.pruning import partial_likelihoods
from tests.course.claims.reading import explore, numbers, summary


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
