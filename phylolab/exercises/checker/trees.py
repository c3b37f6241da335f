"""Exercises whose answer is a tree, typed in Newick notation."""

from dataclasses import dataclass
from typing import Any

from ...core.errors import PhyloError, listed
from ...core.splits import clades, smaller_side, topology
from ...core.tree import Tree
from .exercise import Exercise


@dataclass(frozen=True, kw_only=True, repr=False)
class TreeBuilding(Exercise):
    """Any way of writing the right topology counts. Lengths are ignored."""

    rooted: bool

    def _instruction(self) -> str:
        return 'Put a tree in quotes, such as "((A,B),C);", in place of the three dots.'

    def _groups(self, text: str) -> frozenset[frozenset[str]]:
        tree = Tree.from_newick(text)
        return clades(tree) if self.rooted else topology(tree)

    def _malformed(self, attempt: Any) -> str:
        if not isinstance(attempt, str):
            return 'Give the tree as Newick text in quotes, such as "((A,B),C);".'
        try:
            leaves = Tree.from_newick(attempt).leaf_names
        except PhyloError as refusal:
            return str(refusal)
        wanted = sorted(Tree.from_newick(self.answer).leaf_names)
        return "" if sorted(leaves) == wanted else f"The leaves should be {listed(wanted, 12)}."

    def _same(self, attempt: str, other: str) -> bool:
        return self._groups(attempt) == self._groups(other)

    def _unexplained(self, attempt: str) -> str:
        if false_groups := self._groups(attempt) - self._groups(self.answer):
            group = min(false_groups, key=lambda group: (len(group), sorted(group)))
            names = sorted(Tree.from_newick(attempt).leaf_names)
            side = sorted(group) if self.rooted else smaller_side(group, names)
            return f"Your tree groups {', '.join(side)}, and the right one does not."
        return "All your groups are right, but the tree should have more."
