"""The true tree of the four-taxon experiments, in which A's neighbour is always B."""

from collections.abc import Collection

from ...core.tree import Tree
from ...draw.picture import Box, Picture
from ...draw.tables import titled
from ...draw.trees import UnrootedView
from ...methods.quartets import NAMES, TREES

SITES = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 100_000)


def true_tree(long_taxa: Collection[str], long: float, short: float, inner: float) -> Tree:
    return TREES[0].with_lengths([*(long if name in long_taxa else short for name in NAMES), inner])


def draw_true_tree(picture: Picture, box: Box, tree: Tree, long_taxa: Collection[str]) -> None:
    body = titled(picture, box, "The true tree, to scale")
    view = UnrootedView(picture, tree, body, to_scale=True, node_size=(0, 0))
    long = [tree.leaf(name) for name in NAMES if name in long_taxa]
    view.branches(long)
    view.leaves(active=long)
