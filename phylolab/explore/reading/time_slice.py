"""Sweep through time, and see which lineages were alive and how far each had changed."""

from functools import lru_cache
from random import Random
from typing import Any

from ...core.errors import counted
from ...core.named_models import JC69
from ...core.simulation import Substitution, substitutions
from ...core.tree import Tree
from ...draw import layout
from ...draw.picture import Box, Picture
from ...draw.text import SMALL, in_words
from ...draw.trees import TreeView, names_of
from ..inputs import noting_lengths, own_tree
from ..kit import Button, Explorer, Frame, Scene, Slider, State, reproducible

EXAMPLE = "(((Human:5,Chimp:5):2,Gorilla:7):4,Orangutan:11);"
SITES = 14
CHANGES = 6  # expected from the root to any leaf


@reproducible
def time_slice(tree: Tree | None = None, **settings: Any) -> Explorer:
    """Watch simulated changes gather along every branch of a rooted tree. Settings: time, seed."""
    scene = TimeSlice(own_tree(tree or Tree.from_newick(EXAMPLE), 6))
    return Explorer(noting_lengths(scene, tree), **settings)


class TimeSlice(Scene):
    title = "A slice through time (simulated changes)"
    controls = (Slider("time", "Time, %", 50, range(0, 101, 2)), Button("seed", "Run again", 3))

    def __init__(self, tree: Tree) -> None:
        # Time runs from 0 at the root to 1 today, when every leaf is alive.
        tree = tree.with_lengths(max(length, 1e-6) for length in tree.lengths)
        depths = [depth for depth, _ in layout.rectangular(tree, to_scale=True)]
        self.times = [1.0 if k in tree.leaves else depth / max(depths) for k, depth in enumerate(depths)]
        self.tree = tree.with_lengths(self.times[k] - self.times[tree.parents[k]] for k in tree.branches)
        self.history = lru_cache(self.simulated)

    def simulated(self, seed: int) -> tuple[list[int], dict[int, list[Substitution]]]:
        """Return the root's sequence, and every change from the root to each node, with its time."""
        tree = self.tree
        rng = Random(seed)
        rate = CHANGES / SITES
        first = rng.choices(range(4), k=SITES)
        past: dict[int, list[Substitution]] = {tree.root: []}
        for k in reversed(tree.branches):
            parent = tree.parents[k]
            before, since = past[parent], self.times[parent]
            changes = substitutions(_after(first, before), rate * tree.lengths[k], JC69(), rng)
            past[k] = before + [change._replace(at=since + change.at / rate) for change in changes]
        return first, past

    def alive(self, now: float) -> list[int]:
        """Return the branches that this time cuts, from the top of the picture down."""
        branches = []
        for leaf in self.tree.leaves_below(self.tree.root):
            to_come = [k for k in self.tree.path_to_root(leaf)[:-1] if self.times[k] >= now]
            if to_come[-1] not in branches:
                branches.append(to_come[-1])
        return branches

    def draw(self, state: State) -> Frame:
        tree = self.tree
        now = state.time / 100
        first, past = self.history(state.seed)
        picture = Picture(52, 58 * tree.n_leaves, 20, gap=2)
        (_, top), (left, right), (footer, _) = (band.columns(1.3, 1, gap=14) for band in picture.bands)
        view = TreeView(picture, tree, left, to_scale=True, name_room=100)
        view.branches()
        view.leaves()
        x = view.box.x + now * view.unit
        picture.line([(x, left.y), (x, left.bottom)], "blue", 2, "5 5")
        for at, word, anchor in ((view.box.x, "long ago", "start"), (view.box.right, "today", "middle")):
            picture.text((at, footer.centre[1]), word, "muted", anchor, SMALL)
        self.sequence(picture, top.x, top.bottom - 18, "At the root", first, [])

        for k in tree.branches:
            for change in past[k][len(past[tree.parents[k]]) :]:
                bar = Box.around((view.box.x + change.at * view.unit, view.points[k][1]), 5, 17)
                picture.rect(bar, "accent" if change.at <= now else "rule", radius=2)
        alive = self.alive(now)
        counts = []
        for k in alive:
            changes = [change for change in past[k] if change.at <= now]
            counts.append(len(changes))
            picture.dot((x, view.points[k][1]), 4.5, "blue")
            label = f"{counted(len(changes), 'change')} since the root"
            self.sequence(picture, right.x, view.points[k][1], label, _after(first, changes), changes)
        summary = f"at {state.time}%, {len(alive)} lineages have {', '.join(map(str, counts))} changes"
        return Frame(picture, self.caption(state, alive), summary)

    def sequence(
        self,
        picture: Picture,
        x: float,
        y: float,
        label: str,
        bases: list[int],
        changes: list[Substitution],
    ) -> None:
        picture.text((x, y - 23), label, "muted", size=SMALL)
        hit = {change.site for change in changes}
        for site, base in enumerate(bases):
            picture.chip((x + 12 + 25 * site, y), "ACGT"[base], 20, "ink" if site in hit else "")

    def caption(self, state: State, alive: list[int]) -> str:
        if state.time == 100:
            return (
                "Today. Every lineage has been changing for the same length of time, "
                "so none is the ancestor of another, and none is older. "
                "Their counts differ only by chance."
            )
        caption = (
            f"{len(alive)} lineages are alive. Each bar is a change, and most fall far from any node."
        )
        if shared := [k for k in alive if k in self.tree.inner_nodes]:
            heirs = in_words(names_of(self.tree, shared[0]))
            return (
                f"{caption} One lineage will give rise to {heirs}, but it is none of those species yet."
            )
        return f"{caption} The branching is over, but the changing goes on."


def _after(start: list[int], changes: list[Substitution]) -> list[int]:
    latest = {change.site: change.new for change in changes}
    return [latest.get(site, base) for site, base in enumerate(start)]
