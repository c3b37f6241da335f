"""What a problem gives: a tree, a matrix, two sequences or a few numbers."""

from collections.abc import Sequence
from random import Random

from ..core.alignment import Alignment
from ..core.distance_matrix import DistanceMatrix
from ..core.moves import random_tree, rotate
from ..core.rooting import root_on_branch
from ..core.tree import Tree
from ..draw.picture import WIDTH, Box, Picture
from ..draw.tables import table
from ..draw.text import Text, number
from ..draw.trees import TreeView

ANIMALS = ["Ant", "Bee", "Crab", "Dog", "Elk", "Fox", "Gnu"]


def rooted_tree(leaves: int, rng: Random) -> Tree:
    """Return a random shape, with its nodes numbered as an explorer will number them."""
    tree = hung_at_random(random_tree(ANIMALS[:leaves], rng), rng)
    return Tree.from_newick(tree.with_lengths([0.1] * tree.root).to_newick())


def hung_at_random(tree: Tree, rng: Random) -> Tree:
    """Root a tree on a random branch, and rotate about half of its nodes."""
    tree = root_on_branch(tree, rng.choice(tree.branches))
    return rotate(tree, [k for k in tree.inner_nodes if rng.random() < 0.5])


def one_site(tree: Tree, bases: Sequence[str]) -> Alignment:
    return Alignment.from_rows(tree.leaf_names, bases, "DNA")


def tree_picture(
    tree: Tree, bases: Sequence[str] = (), lengths: bool = False, beside: Sequence[Sequence[Text]] = ()
) -> Picture:
    picture = Picture(max(36 * tree.n_leaves, 170))
    left, right = picture.bands[0].columns(1.2, 1, gap=40)
    leaf_width = 30 if bases else 0
    view = TreeView(picture, tree, left.inset(top=8), node_size=(28, 28), leaf_width=leaf_width)
    view.branches()
    view.leaves(bases)
    if lengths:
        view.lengths()
    for k in tree.inner_nodes:
        view.node(k)
    if beside:
        _panel(picture, Box.around(right.centre, right.width, 30 * len(beside)), beside)
    return picture


def table_picture(rows: Sequence[Sequence[Text]], column: float) -> Picture:
    picture = Picture(30 * len(rows))
    _panel(picture, picture.bands[0]._replace(width=min(column * len(rows[0]), WIDTH - 4)), rows)
    return picture


def _panel(picture: Picture, box: Box, rows: Sequence[Sequence[Text]]) -> None:
    picture.rect(box, "panel")
    table(picture, box, rows)


def matrix_picture(matrix: DistanceMatrix) -> Picture:
    rows = [[name, *map(number, row)] for name, row in zip(matrix.names, matrix.values, strict=True)]
    return table_picture([["", *matrix.names], *rows], 70)


def rows_picture(alignment: Alignment) -> Picture:
    picture = Picture(30 * len(alignment.names))
    lines = picture.bands[0].rows(*[1] * len(alignment.names))
    for line, name, row in zip(lines, alignment.names, alignment.sequences, strict=True):
        picture.text((line.x + 40, line.centre[1]), name, anchor="end")
        for site, symbol in enumerate(row):
            picture.chip((line.x + 66 + 27 * site + 8 * (site // 5), line.centre[1]), symbol, 25)
    return picture


def trees_picture(trees: Sequence[Tree]) -> Picture:
    heights = [24 * trees[0].n_leaves] * (len(trees) // 4)  # four trees to a band
    picture = Picture(*heights, gap=22)
    boxes = (box for band in picture.bands for box in band.columns(1, 1, 1, 1, gap=24))
    for count, (tree, box) in enumerate(zip(trees, boxes, strict=True), 1):
        picture.text((box.x, box.y + 10), str(count), "blue", bold=True)
        view = TreeView(picture, tree, box.inset(20), node_size=(0, 0))
        view.branches()
        view.leaves()
    return picture
