"""Fitch's algorithm at one site: sets going up, then states coming down."""

from typing import Any

from ...core.alignment import Alignment
from ...core.alphabet import DNA
from ...core.errors import counted
from ...core.tree import Tree
from ...draw import node_tables
from ...draw.picture import Picture
from ...draw.tables import working
from ...draw.text import Text, formula
from ...draw.trees import TreeView
from ...methods.fitch import fitch_sets, fitch_states
from ..inputs import Example, Given
from ..kit import Changes, Explorer, Frame, State, reproducible
from ..site_on_tree import SiteOnTree

EXAMPLE = Example("(((Ant,Bee),Crab),(Dog,Elk));", "five_sequences", site=4)


@reproducible
def fitch(tree: Tree | None = None, alignment: Alignment | None = None, **settings: Any) -> Explorer:
    """Step through Fitch's algorithm, on DNA or protein. Setting: site."""
    return Explorer(Fitch(EXAMPLE.unless(tree, alignment, most=10)), **settings)


class Fitch(SiteOnTree):
    title = "Fitch's algorithm"
    hint = "Click a leaf to change its state, or a node to see its set made."

    def __init__(self, given: Given) -> None:
        super().__init__(given)
        self.controls = self.site_picker
        self.visits = [None, *self.tree.inner_nodes, *reversed(self.tree.inner_nodes), None]

    def poster(self, state: State) -> int:
        return min(2, len(self.tree.inner_nodes))

    def steps(self, state: State) -> int:
        return len(self.visits)

    def click(self, state: State, kind: str, index: int) -> Changes:
        if kind == "node":
            return {"step": self.visits.index(index)}
        return super().click(state, kind, index)

    def draw(self, state: State) -> Frame:
        tree, letters = self.tree, self.alphabet.states
        k = self.visits[state.step]
        table, changes = (result[..., 0] for result in fitch_sets(tree, self.leaves(state)))
        sets = ["".join(letters[a] for a in row.nonzero()[0]) for row in table]
        states = [letters[a] for a in fitch_states(tree, table)]
        built = tree.inner_nodes[: state.step]
        coming_down = self.visits[len(tree.inner_nodes) + 1 : state.step + 1]
        chosen = {i: states[i] for i in coming_down if i is not None}
        if state.step == len(self.visits) - 1:
            chosen |= {leaf: states[leaf] for leaf in tree.leaves}

        picture = Picture(max(240, 44 * tree.n_leaves) + 8, 64, dna=self.alphabet == DNA)
        box = picture.bands[0].inset(38, 8)
        view = TreeView(picture, tree, box, node_size=node_tables.SET_SIZE, leaf_width=28)
        score = int(changes[built].sum())
        if k is None:
            view.branches()
            line, caption = self.ends(state, score)
        elif chosen:
            view.branches([k])
            line, caption = self.down(k, sets, states)
        else:
            view.branches(tree.children[k])
            line, caption = self.up(k, sets, changes[k])
        view.changes(chosen)
        view.leaves(self.symbols(state), click="change its state")
        for i in tree.inner_nodes:
            if i in built:
                node_tables.state_set(view, i, sets[i], chosen.get(i, ""), i == k, changes[i])
            else:
                node_tables.state_set(view, i, "")

        terms = " + ".join(str(changes[i]) for i in built)
        tally = formula("Changes so far: $*$*", f"{terms} = " if len(built) > 1 else "", score)
        working(picture, picture.bands[1], line, tally)
        ending = f", with root set {_braced(sets[-1])}" if tree.root in built else " so far"
        return Frame(picture, caption, f"site {state.site} needs {counted(score, 'change')}{ending}")

    def ends(self, state: State, score: int) -> tuple[Text, str]:
        if state.step == 0:
            line = "Each leaf's set holds just the state that it shows."
            caption = (
                "We work from the leaves to the root. Each ancestor gets the set of states "
                "that explain the leaves below it with the fewest changes."
            )
        else:
            line = "A bar marks each branch whose two ends differ."
            caption = (
                f"Here is one cheapest history. It has {counted(score, 'change')}, "
                "just as we counted on the way up. No history can do with fewer."
            )
        return line, caption

    def up(self, k: int, sets: list[str], cost: int) -> tuple[Text, str]:
        own = _braced(sets[k])
        below = [_braced(sets[i]) for i in self.tree.children[k]]
        if len(below) > 2:
            line = formula("Node $: the commonest among its $ children's sets = *$*", k, len(below), own)
            caption = (
                f"Node {k} has more than two children, so they vote: "
                "it keeps the states that are in the most sets. "
                f"Each child that is outvoted costs a change, which makes {cost} here."
            )
        elif cost == 0:
            line = formula("Node $:  $ ∩ $ = *$*", k, *below, own)
            caption = (
                f"Going up. The children of node {k} share {own}. "
                "An ancestor with such a state needs no change on either branch, "
                "so we keep what they share, at no cost."
            )
        else:
            line = formula("Node $:  $ ∩ $ is empty, so take the union: *$*", k, *below, own)
            caption = (
                "Going up. "
                f"The children of node {k} share no state, so a change is needed whatever it held. "
                f"Any of {own} needs only one, so we keep them all, and count 1."
            )
        return line, caption

    def down(self, k: int, sets: list[str], states: list[str]) -> tuple[Text, str]:
        own = _braced(sets[k])
        if k == self.tree.root:
            caption = (
                "The score is known. To see a history that achieves it, we come back down. "
                f"Any state in the root's set will do, and we take {states[k]}."
            )
            return formula("Root: choose any state of $: *$*", own, states[k]), caption
        above = states[self.tree.parents[k]]
        if above in sets[k]:
            line = formula("Node $: its parent's $ is in $, so keep *$*", k, above, own, above)
            caption = (
                "Coming down. "
                f"The parent holds {above}, which node {k}'s set allows, so this branch needs no change."
            )
        else:
            line = formula("Node $: its parent's $ is not in $, so take *$*", k, above, own, states[k])
            caption = (
                f"Coming down. The parent holds {above}, which is not in node {k}'s set. "
                "So the node takes a state from its own set, and a change goes on this branch."
            )
        return line, caption


def _braced(states: str) -> str:
    return "{" + (", ".join(states) if len(states) <= 6 else f"{len(states)} states") + "}"
