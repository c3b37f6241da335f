"""Climb a guide tree, merging two alignments at each node."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ...core.alignment import Alignment
from ...core.alphabet import DNA, MORPHOLOGY, Alphabet
from ...core.errors import PhyloError, counted
from ...core.moves import in_order
from ...core.tree import Tree
from ...datasets import load
from ...draw.picture import Box, Picture, Point
from ...draw.text import SMALL, in_words
from ...draw.trees import TreeView, names_of
from ...methods.align import align, next_guide, scoring_for, ungapped
from ...methods.progressive import Scoring, merges
from ..inputs import require_at_most
from ..kit import Changes, Choice, Explorer, Frame, Scene, Slider, State, evenly, reproducible

MOST_LETTERS, MOST_COLUMNS, ROW = 24, 29, 40
GLOBINS = ["HBA_PONPY", "HBA_COLLI", "HBB_RABIT", "HBB_COLLI", "MYG_SAISC", "MYG_MUSAN"]
KEY = "Boxes: the two groups being merged. Shaded: their new gaps. Bold blue: a column that agrees."


@reproducible
def progressive(alignment: Alignment | Mapping[str, str] | None = None, **settings: Any) -> Explorer:
    """Align the first 24 letters of a few sequences, which need not be aligned.

    Settings: gap_open, guide.
    """
    sequences, alphabet = ungapped(alignment or load("globins").subset(GLOBINS).sites(42, 65))
    require_at_most(len(sequences), 8, 3)
    if alphabet == MORPHOLOGY or not all(sequences.values()):
        raise PhyloError("This explorer needs some DNA or protein for every taxon.")
    starts = {name: text[:MOST_LETTERS] for name, text in sequences.items()}
    return Explorer(Progressive(starts, alphabet), **settings)


class Progressive(Scene):
    title = "Progressive alignment"
    hint = "Click a node to see its merge."
    seconds_per_step = 2.4

    def __init__(self, sequences: dict[str, str], alphabet: Alphabet) -> None:
        self.sequences, self.alphabet = sequences, alphabet
        similar = in_order(next_guide(align(sequences, alphabet=alphabet.name)))
        self.guides = {"similar first": similar, "careless": careless(similar)}
        self.controls = [
            Slider("gap_open", "Open a gap", Scoring.usual(alphabet).gaps.open, evenly(0, 12, 0.5)),
            Choice("guide", "Guide tree", "similar first", list(self.guides)),
        ]
        self.merged = lru_cache(64)(self._merged)

    def _merged(self, guide: str, gap_open: float) -> list[Alignment]:
        scoring = scoring_for(self.alphabet, gap_open, None)
        return list(merges(self.sequences, self.guides[guide], scoring))

    def steps(self, state: State) -> int:
        return len(self.sequences)

    def poster(self, state: State) -> int:
        return self.steps(state) - 2

    def click(self, state: State, kind: str, index: int) -> Changes:
        return {"step": index - len(self.sequences) + 1}

    def draw(self, state: State) -> Frame:
        tree = self.guides[state.guide]
        done = self.merged(state.guide, state.gap_open)[: state.step]
        rows = dict(self.sequences)
        for block in done:
            rows |= dict(zip(block.names, block.sequences, strict=True))
        node = tree.n_leaves + state.step - 1
        sides = [names_of(tree, i) for i in tree.children[node]] if done else []
        picture = Picture(ROW * tree.n_leaves, 20, dna=self.alphabet == DNA)
        left, right = picture.bands[0].columns(1, 2.15, gap=4)
        view = TreeView(picture, tree, left, node_size=(16, 16), name_room=110)
        to_come = [k for k in tree.branches if tree.parents[k] > node]
        view.branches(tree.children[node] if done else (), faint=to_come)
        view.leaves()
        for k in tree.inner_nodes:
            view.handle(k, k == node, "see its merge")
        pitch = right.width / (MOST_COLUMNS + 1)
        level = {name: view.points[k][1] for k, name in enumerate(tree.leaf_names)}
        added = [new_gaps([rows[n] for n in side]) for side in sides]
        for side, places in zip(sides, added, strict=True):
            top = level[side[0]] - ROW / 2 + 3
            height = ROW * len(side) - 6
            shown = min(len(rows[side[0]]), MOST_COLUMNS)
            picture.rect(Box(right.x, top, pitch * shown + 4, height), "", "accent", 2)
            for place in places:
                if place < MOST_COLUMNS:
                    column = Box(right.x + 2 + pitch * place, top + 2, pitch, height - 4)
                    picture.rect(column, "accent-soft", radius=0)
        for name, row in rows.items():
            group = done[-1].sequences if done and name in done[-1].names else ()
            self.row(picture, (right.x + 2, level[name]), pitch, row, group)
        picture.text((picture.bands[1].right, picture.bands[1].centre[1]), KEY, "muted", "end", SMALL)
        if not done:
            caption = (
                f"The {tree.n_leaves} sequences are not aligned yet. The guide tree sets the order: "
                "we shall go from its leaves to its root, and align two things at each node."
            )
            return Frame(picture, caption, "nothing is aligned yet")
        gaps = sum(map(len, added))
        summary = f"{done[-1].n_sites} columns, {gaps} of them newly gapped"
        return Frame(picture, self.caption(sides, gaps), summary)

    def caption(self, sides: list[list[str]], gaps: int) -> str:
        caption = (
            f"Align {in_words(sides[0], 3)} with {in_words(sides[1], 3)}. "
            f"That takes {counted(gaps, 'new column')} of gaps."
        )
        if any(len(side) > 1 for side in sides):
            caption += (
                " A group is treated as one piece: "
                "a new gap goes into all its rows, and an old gap can never be moved."
            )
        return caption

    def row(self, picture: Picture, at: Point, pitch: float, row: str, group: tuple[str, ...]) -> None:
        shown = row[:MOST_COLUMNS] + "…" if len(row) > MOST_COLUMNS else row
        for place, symbol in enumerate(shown):
            agrees = {other[place] for other in group} == {symbol}
            centre = at[0] + pitch * (place + 0.5), at[1]
            usual = "muted" if symbol == "-" else "ink"
            picture.text(
                centre, symbol.replace("-", "–"), "blue" if agrees else usual, "middle", 17, agrees
            )


def new_gaps(after: list[str]) -> list[int]:
    """Return the columns that a merge added. Only those are gaps in every row of a group."""
    return [place for place, column in enumerate(zip(*after, strict=True)) if set(column) == {"-"}]


def careless(guide: Tree) -> Tree:
    """Return a ladder that takes its leaves from the two ends of a good guide tree by turns."""
    waiting = guide.leaves_below(guide.root)
    n = len(waiting)
    order = [waiting.pop() if turn % 2 else waiting.pop(0) for turn in range(n)]
    rungs = [(n + i - 1 if i else order[0], order[i + 1]) for i in range(n - 1)]
    children = [()] * n + rungs
    return Tree.assemble(2 * n - 2, children, dict(enumerate(guide.leaf_names)), [1.0] * len(children))
