import io
import itertools
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pytest
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from matplotlib.path import Path

import phylolab as pl
from phylolab.draw import notebook
from phylolab.draw.text import abbreviations, formula, number, number_from_log
from tests.oracles import HOSTILE_NAME, ladder

NAMES = [HOSTILE_NAME, r"$\bad{$", "a\x07b"]
ALIGNMENT = pl.Alignment.from_rows(NAMES, ["ACGT", "ACGA", "ACCA"])
TREE = pl.neighbor_joining(pl.distances(ALIGNMENT))


@pytest.mark.parametrize("picture", [notebook.tree_picture(TREE), notebook.alignment_picture(ALIGNMENT)])
def test_names_are_drawn_as_text(picture):
    svg = ElementTree.fromstring(picture.svg(HOSTILE_NAME))
    assert {HOSTILE_NAME, NAMES[1]} <= set(svg.itertext())
    assert svg.get("aria-label") == HOSTILE_NAME


def test_a_value_in_a_formula_is_never_markup():
    assert formula("P(L_{$}) = *$*", "*a_{b}$", 0.5) == [
        ("P(L", ""),
        ("*a_{b}$", "sub"),
        (") = ", ""),
        ("0.5", "mark"),
    ]


def test_a_matplotlib_tree_has_its_leaves_at_their_depths_and_names_as_text():
    _, given = plt.subplots()
    assert (
        pl.plot.tree(pl.Tree.from_newick(f"(('{NAMES[0]}':1,'{NAMES[1]}':2)95:3,C:1);"), given) is given
    )
    assert {text.get_text(): text.xy[0] for text in given.texts} == {
        NAMES[0]: 4,
        NAMES[1]: 5,
        "C": 1,
        "95": 3,
    }
    given.figure.savefig(io.BytesIO())  # this raises if a name is taken for mathematics
    plt.close("all")


def test_the_core_types_draw_themselves_in_a_notebook():
    shell = InteractiveShell.instance()
    notebook.register()

    def shown(thing):
        return shell.display_formatter.format(thing)[0]

    try:
        assert "image/png" in shown(TREE) and "image/png" in shown(ALIGNMENT)
        assert "<th>&lt;b&gt;&amp;&quot;x</th>" in shown(pl.distances(ALIGNMENT))["text/html"]
        assert "<td>0.667</td>" in shown(pl.K80(4))["text/html"]
        assert "too many to draw" in shown(pl.Tree.from_newick(ladder(500)))["text/plain"]
    finally:
        InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (0.01234, "0.0123"),
        (0.0001, "1e−4"),
        (-2.5, "−2.5"),
        (999.7, "1,000"),
        (2e9, "2e9"),
        (1e999, "∞"),
    ],
)
def test_numbers_are_written_for_reading(value, text):
    assert number(value) == text


def test_a_number_too_small_for_a_float_is_written_from_its_log():
    assert number_from_log(-1000) == "5.08e−435"


def test_a_figure_highlights_the_named_leaves_and_can_hide_support():
    tree = pl.Tree.from_newick("((A,B)90,C,D);")
    texts = pl.plot.tree(tree, highlight=["B", "C"], support=False).texts
    assert [(text.get_text(), text.get_weight() == "bold") for text in texts] == list(
        zip("ABCD", [0, 1, 1, 0], strict=True)
    )
    with pytest.raises(pl.PhyloError, match='no leaf "E"'):
        pl.plot.tree(tree, highlight="E")


@pytest.mark.parametrize("inches", [4, 8])
@pytest.mark.parametrize("seed", range(6))
def test_no_label_of_a_figure_touches_a_branch_or_another_label(seed, inches):
    primates = pl.datasets.load("primates")
    tree = pl.random_tree(primates.names, seed) if seed else pl.neighbor_joining(pl.distances(primates))
    tree = pl.root_on(pl.with_support(tree, [tree]), "Lemur_catta")
    figure = Figure((inches, 4.56), layout="constrained")
    ax = pl.plot.tree(tree, figure.subplots())
    figure.draw_without_rendering()
    boxes = [text.get_window_extent().padded(-1) for text in ax.texts]
    branches = [Path(ax.transData.transform(line)) for line in ax.collections[0].get_segments()]
    assert len(boxes) >= 12 + 9
    assert not any(line.intersects_bbox(box, filled=False) for line in branches for box in boxes)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_support_is_written_as_a_percentage():
    tree = pl.Tree.from_newick("((A,B)0.86,C,D);")
    assert pl.plot.tree(tree, Figure().subplots()).texts[-1].get_text() == "86%"
    assert ">86%<" in notebook.tree_picture(tree).svg("")


def test_abbreviations_tell_the_species_of_one_genus_apart():
    assert abbreviations(["Homo sapiens", "Pan paniscus"], 48) == ["Homo.", "Pan p."]
    first, second = abbreviations(["Macaca fuscata", "Macaca_sylvanus"], 48)
    assert first.startswith("M.fu") and second.startswith("M.sy")
    assert abbreviations(["sample0001", "sample0002"], 48) == ["1", "2"]
