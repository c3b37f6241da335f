"""From a tree to an alignment to a tree, until nothing changes."""

from functools import lru_cache
from typing import Any

import numpy as np

from ...core.alignment import Alignment
from ...core.errors import counted
from ...core.moves import random_tree
from ...core.named_models import JC69
from ...core.rooting import root_at_midpoint
from ...core.simulation import simulate
from ...core.splits import topology
from ...core.tree import Tree
from ...draw.overview import gap_map
from ...draw.picture import Box, Picture
from ...draw.tables import table, titled
from ...draw.text import SMALL
from ...draw.trees import TreeView
from ...methods.align import align, pairs_recovered
from ...methods.progressive import GAP
from ...methods.starting_tree import starting_tree
from ..kit import Button, Explorer, Frame, Scene, Slider, State, evenly, reproducible
from ..small_trees import hung_from

ROUNDS, SITES, CLOSE_UP = 3, 300, 17
TRUTH = "(((A:x,B:x):0.06,C:x):0.06,((D:x,E:x):0.06,F:x):0.03);"


@reproducible
def alignment_loop(**settings: Any) -> Explorer:
    """Start from a random guide tree, and iterate. Settings: length, gap_open, seed."""
    return Explorer(Loop(), **settings)


@lru_cache(64)
def rounds(
    length: float, gap_open: float, seed: int
) -> tuple[Tree, list[Tree], list[Alignment], Alignment]:
    true_tree = Tree.from_newick(TRUTH.replace("x", str(length)))
    truth = simulate(true_tree, JC69(), SITES, seed)
    trees = [root_at_midpoint(random_tree(truth.names, seed))]
    alignments = []
    for _ in range(ROUNDS):
        alignments.append(align(truth, trees[-1], gap_open=gap_open))
        trees.append(root_at_midpoint(starting_tree(alignments[-1])))
    return true_tree, trees, alignments, truth


class Loop(Scene):
    title = "Tree, alignment, tree"
    seconds_per_step = 2.4
    controls = (
        Slider("length", "Leaf branches", 0.1, evenly(0.05, 0.5, 0.05)),
        Slider("gap_open", "Open a gap", 2.0, evenly(1, 6, 0.5)),
        Button("seed", "Simulate again", 1),
    )

    def steps(self, state: State) -> int:
        return 2 * ROUNDS + 1

    def poster(self, state: State) -> int:
        return 1

    def draw(self, state: State) -> Frame:
        true_tree, trees, alignments, truth = rounds(state.length, state.gap_open, abs(state.seed))
        turn = max(state.step - 1, 0) // 2
        aligned = state.step > 0
        built = aligned and state.step % 2 == 0
        false = [len(topology(tree) - topology(true_tree)) for tree in trees]
        right = [pairs_recovered(alignment, truth) for alignment in alignments]
        picture = Picture(180, 146, gap=16)
        guide, middle, result = picture.bands[0].columns(1, 2, 1, gap=44)
        self.tree(
            picture, titled(picture, guide, f"Guide tree, round {turn + 1}"), trees[turn], true_tree
        )
        colour = "accent" if aligned and not built else "ink"
        body = titled(picture, middle, "Its alignment: all the gaps, and a close-up", colour)
        if aligned:
            self.alignment(picture, body, alignments[turn])
        box = titled(picture, result, "Its NJ tree", "accent" if built else "ink")
        if built:
            self.tree(picture, box, trees[turn + 1], true_tree)
        for panel, ready in ((body, aligned), (box, built)):
            picture.text((panel.x - 22, panel.centre[1]), "→", "ink" if ready else "muted", "middle", 24)
            if not ready:
                picture.text(panel.centre, "?", "muted", "middle", 28)
        record, known = picture.bands[1].columns(3.2, 1, gap=44)
        self.tree(picture, titled(picture, known, "The true tree"), true_tree, true_tree)
        self.record(picture, record, state.step, false, right)
        settled = topology(trees[turn]) == topology(trees[turn + 1])
        caption = self.caption(state.step, false[turn], right[turn], false[turn + 1], settled)
        return Frame(picture, caption, f"false splits by round: {false}")

    def caption(
        self, step: int, false_before: int, right: float, false_after: int, settled: bool
    ) -> str:
        if step == 0:
            return (
                f"We start from a random guide tree, with {counted(false_before, 'false split')}. "
                "A ring marks each."
            )
        if step % 2:
            return (
                f"Align along the guide tree. It gets {right:.0%} of the true pairs of letters. "
                "These sequences evolved with no gaps, so each one only buys chance matches. "
                "Rings mark false splits."
            )
        if not settled:
            return (
                f"The alignment gives another tree, with {counted(false_after, 'false split')}. "
                "That becomes the next guide."
            )
        verdict = (
            "but it is wrong: agreement is not proof" if false_before else "and it is the true tree"
        )
        return f"The alignment gives back its own guide tree. So the loop has settled, {verdict}."

    def record(
        self, picture: Picture, box: Box, step: int, false: list[int], right: list[float]
    ) -> None:
        """Draw the table of rounds, as far as this step."""
        rows = [["", "false splits in the guide", "pairs aligned rightly", "false splits in NJ"]]
        for turn in range(ROUNDS):
            values = [str(false[turn]), f"{right[turn]:.0%}", str(false[turn + 1])]
            known = [value if step >= 2 * turn + i else "" for i, value in enumerate(values)]
            rows.append([f"Round {turn + 1}", *known])
        turn = max(step - 1, 0) // 2
        latest = (turn + 1, step - 2 * turn + 1)
        table(picture, box, rows, [0.45, 1.1, 1, 0.9], active=[latest], size=SMALL)

    def alignment(self, picture: Picture, box: Box, alignment: Alignment) -> None:
        """Draw a map of the gaps and, under it, the letters where they are thickest."""
        chart, letters = box.inset(left=16).rows(1, 5, gap=4)
        gap_map(picture, chart, alignment)
        crowding = np.convolve((alignment.codes == GAP).any(axis=0), np.hanning(CLOSE_UP), "valid")
        first = int(crowding.argmax())
        unit = chart.width / alignment.n_sites
        window = Box(chart.x + unit * first, chart.y, unit * CLOSE_UP, chart.height)
        picture.rect(window, "", "accent", 2, 2)
        for name, line in zip(alignment.names, letters.equal_rows(6), strict=True):
            picture.text((box.x, line.centre[1]), name, "muted", size=SMALL)
            for symbol, cell in zip(alignment[name][first:], line.equal_columns(CLOSE_UP), strict=False):
                picture.chip(cell.centre, symbol, 19)

    def tree(self, picture: Picture, box: Box, tree: Tree, truth: Tree) -> None:
        shown = hung_from(tree, "F").subset(truth.leaf_names)
        TreeView(picture, shown, box, node_size=(4, 0)).contrast(topology(truth))
