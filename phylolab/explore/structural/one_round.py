"""Step through every phase of Structural EM, round after round."""

from collections.abc import Collection
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from ...core.alignment import Alignment
from ...core.arrays import Array
from ...core.graphs import Graph, graph_of
from ...core.links import branches_from
from ...core.models import Model
from ...core.moves import random_tree
from ...core.splits import topology
from ...datasets import load
from ...draw.picture import Box, Picture
from ...draw.tables import count_matrix, titled, working
from ...draw.text import Text, fixed, formula
from ...methods.branch_curve import Data
from ...methods.graph_pruning import graph_log_likelihood
from ...methods.repairs import Repair
from ...methods.structural_em import COUNTS, Round, iterate, loosened
from ..inputs import dna_model, own_alignment
from ..kit import Button, Changes, Choice, Explorer, Frame, Scene, State, reproducible
from .board import Board

MOST_ROUNDS = 3
WHY = {
    "delete": "{0} is hidden and leads nowhere. Summing over its bases gives 1, so we delete it.",
    "splice": (
        "{0} is hidden and lies along a path. "
        "Two stages make one, so we splice it out and add the two lengths."
    ),
    "hang": (
        "{0} is a taxon, but it is inside the tree. "
        "A spare hidden node, {1}, takes its place, and {0} hangs from that at length 0."
    ),
    "split": (
        "{0} has more than three links. "
        "A spare hidden node, {1}, takes the two closest neighbours, at length 0 from {0}."
    ),
}
TITLES = {"links": "The spanning tree grows", "repairs": "Repairs", "result": "The new tree"}
Phase = tuple[int, str, int]  # the round, what is shown, and how many links or repairs are done


@reproducible
def structural_em(
    alignment: Alignment | None = None, model: Model | None = None, **settings: Any
) -> Explorer:
    """Step through Structural EM on DNA, from a random tree. Settings: counts, seed."""
    alignment = own_alignment(alignment or load("hominoids"), 5)
    return Explorer(OneRound(alignment, dna_model(model, alignment.alphabet)), **settings)


def _differences(counts: Array) -> str:
    return fixed(counts.sum() - counts.trace(), 1)


def _after_repairs(done: Round, n: int) -> Graph:
    return done.repairs[n - 1].graph if n else done.spanning


class OneRound(Scene):
    title = "Structural EM"
    hint = (
        "Squares are taxa, and circles are hidden. "
        "Click two nodes for their counts, or a weight for its length."
    )
    controls = (Choice("counts", "Counts", "exact", tuple(COUNTS)), Button("seed", "Another start", 379))
    clicked = MappingProxyType({"pair": (0, 5)})
    seconds_per_step = 2.2

    def __init__(self, alignment: Alignment, model: Model) -> None:
        self.names = alignment.names
        self.data = Data.of(random_tree(self.names, 0), alignment, model)
        self.rounds = lru_cache(self.iterated)

    def iterated(self, seed: int, counts: str) -> list[Round]:
        tree = random_tree(self.names, seed, mean_length=0.2)
        rounds = []
        for _ in range(MOST_ROUNDS):
            done = iterate(loosened(tree), self.data, COUNTS[counts])
            rounds.append(done)
            tree = done.tree
            if topology(tree) == topology(done.start):
                break
        return rounds

    def phases(self, state: State) -> list[Phase]:
        phases: list[Phase] = []
        for number, done in enumerate(self.rounds(state.seed, state.counts)):
            phases += [(number, name, 0) for name in ("start", "counts", "weights")]
            phases += [(number, "links", n + 1) for n in range(len(done.links))]
            phases += [(number, "repairs", n + 1) for n in range(len(done.repairs))]
            phases.append((number, "result", 0))
        return phases

    def steps(self, state: State) -> int:
        return len(self.phases(state))

    def step_name(self, state: State) -> str:
        number, name, _ = self.phases(state)[state.step]
        return f"Round {number + 1}: {name}"

    def poster(self, state: State) -> int:
        return 2 * len(self.names) - 1

    def click(self, state: State, kind: str, index: int) -> Changes:
        phases = self.phases(state)
        number, _, _ = phases[state.step]
        if kind == "cell":
            return {"pair": divmod(index, 8), "step": phases.index((number, "weights", 0))}
        older, newer = state.pair
        pair = older if index == newer else newer, index
        return {"pair": pair, "step": phases.index((number, "counts", 0))}

    def draw(self, state: State) -> Frame:
        rounds = self.rounds(state.seed, state.counts)
        number, phase, n = self.phases(state)[state.step]
        done = rounds[number]
        picture = Picture(290, 60)
        left, right = picture.bands[0].columns(1, 1.45, gap=10)
        title = f"Round {number + 1}. {TITLES.get(phase, 'The present tree')}"
        board = Board(picture, titled(picture, left, title), done.start)
        self.graph(board, state, done, phase, n)
        if phase in ("start", "counts"):
            self.counts(board, right, state, done if phase == "counts" else None)
        elif phase == "weights":
            board.weights(right, done.weights, [], [state.pair])
        elif phase == "links":
            board.weights(right, done.weights, done.links[:n], [done.links[n - 1]])
        else:
            board.weights(right, done.weights, done.links, [])

        if phase in ("counts", "weights"):
            lines, caption = self.about_pair(board, state, done, phase)
        else:
            lines, caption = self.about_tree(board, done, phase, n)
        working(picture, picture.bands[1], *lines)
        trees = [rounds[0].start, *(each.tree for each in rounds)]
        heights = ", ".join(f"{self.data.log_likelihood(tree):.1f}" for tree in trees)
        return Frame(picture, caption, f"ln L goes {heights}")

    def graph(self, board: Board, state: State, done: Round, phase: str, n: int) -> None:
        graph = graph_of(done.start)
        active: Collection[Any] = ()
        if phase in ("counts", "weights"):
            active = state.pair
        elif phase == "links":
            active = [done.links[n - 1][1]]
        elif phase == "repairs":
            graph = _after_repairs(done, n)
            active = [done.repairs[n - 1].node, done.repairs[n - 1].new]
        elif phase == "result":
            graph = _after_repairs(done, len(done.repairs))
        branches = list(branches_from(graph, 0))
        if phase == "links":
            board.links(branches, "rule", 2, "3 6")
            board.links(done.links[:n], "ink")
            board.links([done.links[n - 1]], "accent", 5)
        else:
            board.links(branches, "ink")
            board.lengths({(a, b): graph[a][b] for a, b in branches})
        board.nodes(graph, active, "look at its counts")

    def counts(self, board: Board, box: Box, state: State, done: Round | None) -> None:
        first, second = (board.labels[k] for k in state.pair)
        title = f"Expected counts: {first} (row) and {second} (column)"
        body = titled(board.picture, box.inset(40, 0, 40, 40), title)
        count_matrix(board.picture, body, done.counts[state.pair] if done else None)

    def about_pair(self, board: Board, state: State, done: Round, phase: str) -> tuple[list[Text], str]:
        a, b = (board.labels[k] for k in state.pair)
        counts = done.counts[state.pair]
        template = "$ and $ are expected to differ at *$* of $ sites"
        differ = formula(template, a, b, _differences(counts), round(counts.sum()))
        if phase == "counts":
            [other] = set(COUNTS) - {state.counts}
            rival = COUNTS[other](done.start, self.data)[state.pair]
            line = formula("With $ counts, it would be $", other, _differences(rival))
            caption = (
                "E step. We find such a table for every pair of nodes, whether they are linked or not."
            )
        else:
            d = fixed(done.lengths[state.pair], 3)
            weight = fixed(done.weights[state.pair], 1)
            line = formula("So a link between them would have d = *$*, and W = *$*", d, weight)
            caption = (
                "Each table gives the best length for a link between its two nodes, "
                "and what that link would add to Q."
            )
        return [differ, line], caption

    def about_tree(self, board: Board, done: Round, phase: str, n: int) -> tuple[list[Text], str]:
        before = self.data.log_likelihood(done.start)
        line: Text
        if phase == "start":
            line = "1. Count.   2. Weigh every link.   3. Keep the heaviest tree.   4. Repair it."
            caption = (
                "We have a binary tree, with no length quite 0. "
                "It will tell us what the hidden nodes probably hold."
            )
        elif phase == "links":
            line, caption = board.growing(done.weights, done.links[:n])
            caption += " The old links are dotted."
        elif phase == "repairs":
            old, new = (graph_log_likelihood(_after_repairs(done, i), self.data) for i in (n - 1, n))
            line = formula("ln L before this repair: $      After it: *$*", fixed(old, 4), fixed(new, 4))
            caption = self.repaired(board, done.repairs[n - 1])
        else:
            after = self.data.log_likelihood(done.tree)
            gains = fixed(done.gain_in_Q), fixed(after - before)
            line = formula("Q rose by *$*, and ln L by *$*, to $", *gains, fixed(after))
            caption = "The tree is binary again, with every taxon at a leaf."
            if topology(done.tree) == topology(done.start):
                caption += " The topology has not changed, so we stop here."
        return [formula("The round began at ln L = $", fixed(before)), line], caption

    def repaired(self, board: Board, repair: Repair) -> str:
        names = [board.labels[k] for k in (repair.node, repair.new) if k is not None]
        return WHY[repair.kind].format(*names)
