"""Hill climbing by parsimony: move to the best neighbouring tree, until none is better."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..core.links import Branch, Links, beyond, regraft, subtrees
from .packed_fitch import PackedFitch

NNI, SPR = 1, math.inf
"""How far a subtree may move, in branches. Moving it by one is a nearest-neighbour interchange."""

REACHES = {"NNI": NNI, "SPR": SPR}


class Move(NamedTuple):
    change: int  # in the score
    subtree: int
    joint: int
    branch: Branch

    def applied_to(self, tree: Links) -> Links:
        return regraft(tree, self.subtree, self.joint, self.branch)


class Rung(NamedTuple):
    tree: Links
    score: int
    move: Move | None  # the one that leads on, or None at a local optimum


def moves(
    tree: Links, fitch: PackedFitch, reach: float, among: Collection[Branch] | None = None
) -> Iterator[Move]:
    """Yield every way to prune a subtree, or one `among` some, and regraft it within reach.

    Some give the same tree. None is scored from scratch: a subtree costs what it takes to join its
    sets to the branch's.
    """
    sides = fitch.sides(tree)
    for subtree, joint in subtrees(tree):
        if among is not None and (subtree, joint) not in among:
            continue
        moving, (a, b) = sides[subtree, joint], beyond(tree, subtree, joint)
        now = fitch.changes(fitch.join(sides[a, joint], sides[b, joint]), moving)
        # Walk away from the cut, carrying the sets of what lies behind, now without the subtree.
        waiting = [(joint, a, sides[b, joint], 1), (joint, b, sides[a, joint], 1)]
        for previous, k, behind, distance in waiting:
            ahead = beyond(tree, previous, k)
            for i, j in zip(ahead, ahead[::-1], strict=True):
                rest = fitch.join(behind, sides[j, k])
                there = fitch.changes(fitch.join(rest, sides[i, k]), moving)
                yield Move(there - now, subtree, joint, (k, i))
                if distance < reach:
                    waiting.append((k, i, rest, distance + 1))


def climb(tree: Links, fitch: PackedFitch, reach: float) -> Iterator[Rung]:
    """Yield each tree, with its score, on the way to a local optimum."""
    score = fitch.score(tree)
    while True:
        best = min(moves(tree, fitch, reach), default=None)  # try every neighbour
        if best is None or best.change >= 0:
            yield Rung(tree, score, None)  # none is better, so stop
            return
        yield Rung(tree, score, best)
        tree, score = best.applied_to(tree), score + best.change
