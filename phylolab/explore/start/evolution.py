"""A sequence is copied down a tree, changing as it goes, until only the leaves are left to see."""

from random import Random
from typing import Any

from ...core.errors import counted
from ...core.named_models import JC69
from ...core.simulation import substitutions
from ...core.tree import Tree
from ...draw import layout, node_tables
from ...draw.picture import CHIP, Picture
from ...draw.text import number
from ...draw.trees import TreeView, node_name
from ..inputs import require_at_most
from ..kit import Button, Changes, Explorer, Frame, Scene, Slider, State, evenly, reproducible

EXAMPLE = "((Ant:0.15,Bee:0.15):0.2,(Dog:0.15,Elk:0.15):0.2);"


@reproducible
def evolution(tree: Tree | None = None, **settings: Any) -> Explorer:
    """Step through the evolution of a short sequence. Settings: rate, seed."""
    return Explorer(Evolution(tree or Tree.from_newick(EXAMPLE)), **settings)


class Evolution(Scene):
    title = "A sequence evolves"
    hint = "Click a sequence to go to its step."
    controls = (
        Slider("rate", "Rate of change", 1.0, evenly(0, 8, 0.25)),
        Button("seed", "Run again", 33),
    )

    def __init__(self, tree: Tree) -> None:
        require_at_most(tree.n_leaves, 6)
        tree.require_lengths()
        self.tree = tree.with_lengths(min(length, 10) for length in tree.lengths)  # by 10, all is noise
        self.order = sorted(tree.nodes, key=lambda k: len(tree.path_to_root(k)))
        self.sites = min(8, 26 // (layout.levels(tree)[-1] + 1))

    def steps(self, state: State) -> int:
        return len(self.order) + 1

    def poster(self, state: State) -> int:
        return min(2, len(self.order) - 1)

    def click(self, state: State, kind: str, index: int) -> Changes:
        return {"step": self.order.index(index)}

    def history(self, state: State) -> tuple[dict[int, str], dict[int, list[int]]]:
        """Return each node's sequence, and the sites hit on the branch above it."""
        sequences = {self.tree.root: Random(state.seed).choices(range(4), k=self.sites)}
        hits: dict[int, list[int]] = {self.tree.root: []}
        for k in self.order[1:]:
            start = sequences[self.tree.parents[k]]
            rng = Random(f"{state.seed} {k}")
            sequences[k] = start.copy()
            hits[k] = []
            for change in substitutions(start, state.rate * self.tree.lengths[k], JC69(), rng):
                sequences[k][change.site] = change.new
                hits[k].append(change.site)
        return {k: "".join("ACGT"[a] for a in sequence) for k, sequence in sequences.items()}, hits

    def draw(self, state: State) -> Frame:
        tree = self.tree
        sequences, hits = self.history(state)
        finished = state.step == len(self.order)
        shown = list(tree.leaves) if finished else self.order[: state.step + 1]
        active = [] if finished else shown[-1:]
        picture = Picture(62 * tree.n_leaves)
        strip = CHIP * self.sites + 8
        view = TreeView(picture, tree, picture.bands[0], node_size=(strip, 30), leaf_width=strip)
        view.branches(active, faint=[k for k in tree.branches if finished or k not in shown])
        view.leaves()
        for k in tree.nodes:
            letters = sequences[k] if k in shown else " " * self.sites
            node_tables.sequence(view, k, letters, () if finished else hits[k], k in active)
            if k in shown and k != tree.root and not finished:
                view.label(k, counted(len(hits[k]), "change"), k in active)
        leaves = [f"{tree.leaf_names[k]} {sequences[k]}" for k in tree.leaves if k in shown]
        summary = ", ".join(leaves) or f"the ancestor is {sequences[tree.root]}"
        return Frame(picture, self.caption(state, hits), summary)

    def caption(self, state: State, hits: dict[int, list[int]]) -> str:
        if state.step == 0:
            return (
                f"One ancestor, long ago, carries these {self.sites} bases. "
                "Step forward to pass them on."
            )
        if state.step == len(self.order):
            changes = counted(sum(map(len, hits.values())), "change")
            return (
                f"After {changes}, the ancestors are dead, and nobody watched the branching. "
                "These sequences are all that we get to see, "
                "and the task is to find the grey tree from them."
            )
        k = self.order[state.step]
        *others, last = (node_name(self.tree, leaf) for leaf in self.tree.leaves_below(k))
        heir = f"The ancestor of {', '.join(others)} and {last}" if others else last
        average = state.rate * self.tree.lengths[k] * self.sites
        remark = f"The average for this branch is {number(average)}."
        if len(set(hits[k])) < len(hits[k]):
            remark = "Some struck the same site, so there are fewer rings than changes."
        changes = f"{counted(len(hits[k]), 'change')} (ringed)" if hits[k] else "no change"
        return f"{heir} inherits the sequence on its left, with {changes}. {remark}"
