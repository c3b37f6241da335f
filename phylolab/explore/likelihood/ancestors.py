"""A node's partial likelihoods beside its posterior, which also hears from the rest of the tree."""

from typing import Any

from ...core.alignment import Alignment
from ...core.arrays import Array
from ...core.errors import PhyloError
from ...core.models import Model
from ...core.tree import Tree
from ...draw.axes import Axes
from ...draw.picture import Box, Picture
from ...draw.tables import table
from ...draw.text import Text, fixed, formula, number
from ...draw.trees import TreeView
from ...methods.ancestors import outside_likelihoods
from ...methods.pruning import partial_likelihoods
from ..inputs import Example, Given, dna_model
from ..kit import Changes, Explorer, Frame, State, reproducible
from ..site_on_tree import SiteOnTree
from .pruning import RATE

EXAMPLE = Example(
    "((((Human:0.04,Chimpanzee:0.05):0.02,Gorilla:0.06):0.05,Orangutan:0.09):0.02,Gibbon:0.1);",
    "hominoids",
    site=148,
)


@reproducible
def ancestors(
    tree: Tree | None = None,
    alignment: Alignment | None = None,
    model: Model | None = None,
    **settings: Any,
) -> Explorer:
    """Compare an ancestor's partial likelihoods with its posterior. Settings: site, rate."""
    return Explorer(Ancestors(EXAMPLE.unless(tree, alignment, most=9), model), **settings)


class Ancestors(SiteOnTree):
    title = "Partial likelihood and posterior"
    hint = "Click an ancestor to ask about it, or a leaf to change it."

    def __init__(self, given: Given, model: Model | None) -> None:
        given.tree.require_lengths()
        super().__init__(given)
        self.model = dna_model(model, self.alphabet)
        self.controls = [*self.site_picker, RATE]
        self.clicked = {**self.clicked, "node": self.tree.n_leaves}

    def click(self, state: State, kind: str, index: int) -> Changes:
        return {"node": index} if kind == "node" else super().click(state, kind, index)

    def draw(self, state: State) -> Frame:
        tree = self.tree.with_lengths(state.rate * d for d in self.tree.lengths)
        k = state.node
        L, _ = partial_likelihoods(tree, self.leaves(state), self.model)
        below = L[k, :, 0]
        rest = outside_likelihoods(tree, L, self.model)[k, :, 0]
        likelihood = float(below @ rest)
        if not likelihood:
            raise PhyloError(
                "These leaves are impossible: different bases are joined by branches of length 0."
            )
        scaled = below / below.sum()
        posterior = below * rest / likelihood

        picture = Picture(max(210, 30 * tree.n_leaves), 4 * 28)
        left, middle, right = picture.bands[0].columns(1.7, 1, 1, gap=6)
        view = TreeView(
            picture, tree, left.inset(4, 0, 8), node_size=(26, 26), leaf_width=28, name_room=95
        )
        view.branches([i for i in tree.branches if k in tree.path_to_root(i)[1:]])
        view.leaves(self.symbols(state), click="change its base")
        for i in tree.inner_nodes:
            view.node(i, i == k, "ask about this ancestor")
        self.bars(picture, middle, scaled, formula("P(L_{$} | a), scaled to sum to 1", k))
        self.bars(picture, right, posterior, f"Posterior of node {k}")
        rows: list[list[Text]] = [
            ["a", *"ACGT"],
            [formula("the leaves below:  P(L_{$} | a)", k), *map(number, below)],
            ["× the rest of the tree:  P(a, other leaves)", *map(number, rest)],
            [f"÷ P(site), {number(likelihood)}:  the posterior", *(fixed(p, 3) for p in posterior)],
        ]
        picture.rect(picture.bands[1], "panel", radius=6)
        best = int(posterior.argmax())
        box = picture.bands[1].inset(4, 3, 4, 3)
        table(picture, box, rows, [2.9, 1, 1, 1, 1], active=[(3, best + 1)])

        base = "ACGT"[best]
        caption = (
            f"The leaves below node {k} give {base} a share of {scaled[best]:.2f}. "
            "With the rest of the tree heard as well, "
            f"its posterior probability is {posterior[best]:.2f}."
        )
        if k == tree.root:
            caption += (
                " At the root there are no other leaves, so only the frequencies q are multiplied in."
            )
        summary = f"{base} at node {k} has share {scaled[best]:.3f} and posterior {posterior[best]:.3f}"
        return Frame(picture, caption, summary)

    def bars(self, picture: Picture, box: Box, values: Array, title: Text) -> None:
        axes = Axes(picture, box, (0.4, 4.6), (0, 1.15), "", title, margin=32, x_names="ACGT")
        for a, value in enumerate(values):
            axes.bar(a + 1, value, "ACGT"[a], fixed(value))
