"""Align four sequences along each possible guide tree, and see which tree the sites then favour."""

from functools import lru_cache
from typing import Any

from ...core.alignment import Alignment
from ...core.named_models import JC69
from ...core.simulation import simulate
from ...core.tree import Tree
from ...draw.picture import Box, Picture
from ...draw.tables import titled
from ...draw.text import SMALL, in_words
from ...draw.trees import TreeView
from ...methods.align import align, pairs_recovered
from ...methods.progressive import GAP
from ..kit import Button, Explorer, Frame, Scene, Slider, State, evenly, reproducible

SITES, INNER = 300, 0.06
SPLITS = ["AB|CD", "AC|BD", "AD|BC"]
GUIDES = [Tree.from_newick(f"(({s[0]},{s[1]}),({s[3]},{s[4]}));") for s in SPLITS]


@reproducible
def guide_bias(**settings: Any) -> Explorer:
    """Align four simulated sequences along each guide tree. Settings: length, gap_open, seed."""
    return Explorer(GuideBias(), **settings)


def votes(alignment: Alignment) -> list[int]:
    """Count the informative sites for each split, among the columns that have no gap."""
    a, b, c, d = codes = alignment.subset("ABCD").codes
    whole = (codes != GAP).all(axis=0)
    return [
        int((whole & (a == x) & (y == z) & (a != y)).sum())
        for x, y, z in ((b, c, d), (c, b, d), (d, b, c))
    ]


def wins(counts: list[int], split: int) -> bool:
    """Return whether a split has more sites than each of the others."""
    return all(count < counts[split] for i, count in enumerate(counts) if i != split)


@lru_cache(128)
def experiment(length: float, gap_open: float, seed: int) -> list[Alignment]:
    leaf = f":{length}"
    true_tree = Tree.from_newick(f"((A{leaf},B{leaf}):{INNER},(C{leaf},D{leaf}):{INNER});")
    truth = simulate(true_tree, JC69(), SITES, seed)
    return [truth, *(align(truth, guide, gap_open=gap_open) for guide in GUIDES)]


class GuideBias(Scene):
    title = "What the guide tree does to the evidence"
    controls = (
        Slider("length", "Leaf branches", 0.1, evenly(0.05, 0.5, 0.05)),
        Slider("gap_open", "Open a gap", 1.5, evenly(1, 6, 0.5)),
        Button("seed", "Simulate again", 1),
    )

    def draw(self, state: State) -> Frame:
        alignments = experiment(state.length, state.gap_open, abs(state.seed))
        counts = [votes(alignment) for alignment in alignments]
        picture = Picture(130, 190, 20)
        tops, bars = (band.columns(1.1, 1, 1, 1, gap=22) for band in picture.bands[:2])
        picture.line([(tops[1].x - 11, 4), (tops[1].x - 11, bars[0].bottom)], "rule")
        for i, (top, box) in enumerate(zip(tops, bars, strict=True)):
            body = titled(picture, top, f"Guide tree {SPLITS[i - 1]}" if i else "The true tree")
            view = TreeView(picture, GUIDES[max(i - 1, 0)], body.inset(30, 0, 40, 26), node_size=(0, 0))
            view.branches()
            view.leaves()
            right = f"{pairs_recovered(alignments[i], alignments[0]):.0%} of pairs are right"
            quality = right if i else "The true alignment"
            picture.text((top.x, top.bottom - 8), quality, "muted", size=SMALL)
            self.bars(picture, box, counts[i], max(30, *map(max, counts)))
        note = "Bars: the informative sites that favour each split. The tallest is the parsimony tree."
        picture.text(picture.bands[2].centre, note, "muted", "middle", SMALL)
        echoes = [SPLITS[i] for i in (1, 2) if wins(counts[i + 1], i)]
        caption = "Neither wrong guide tree gets its own way."
        if echoes:
            caption = (
                f"Along {in_words(echoes)}, the alignment favours its own guide tree, which is false. "
                "The gaps have been put where they make the guide's neighbours look alike."
            )
        gaps = sum(row.count("-") for row in alignments[2].sequences)
        caption += f" Gaps along {SPLITS[1]}: {gaps}. In truth there are none."
        return Frame(picture, caption, f"sites for each split: {counts}")

    def bars(self, picture: Picture, box: Box, counts: list[int], most: int) -> None:
        for i, slot in enumerate(box.inset(top=20, bottom=22).equal_columns(3, gap=6)):
            best = wins(counts, i)
            bar = slot.inset(6, slot.height * (1 - counts[i] / most), 6)
            colour = "blue" if i == 0 else "accent"  # the first split is the true one
            picture.rect(bar, colour if best else "rule", radius=0)
            x = bar.centre[0]
            picture.text((x, bar.y - 11), str(counts[i]), anchor="middle", bold=best)
            picture.text(
                (x, slot.bottom + 12), SPLITS[i], "ink" if best else "muted", "middle", SMALL, best
            )
