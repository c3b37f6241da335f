"""What a fit or a search returns: its result, and whatever fell short or hit a bound."""

from dataclasses import dataclass

from ..core.alignment import Alignment
from ..core.errors import listed
from ..core.models import Model
from ..core.tree import Tree
from .branch_curve import LONGEST, SHORTEST, Data
from .pruning import log_likelihood


@dataclass(frozen=True, repr=False)
class Fit:
    """A tree and a model that were fitted to an alignment, with whatever the fit has to report."""

    tree: Tree
    model: Model
    log_likelihood: float
    converged: bool
    at_zero: tuple[int, ...]  # the branches that have hit the lower bound
    unbounded: tuple[int, ...]  # those for which no shorter length is any better than the upper bound

    @classmethod
    def of(cls, tree: Tree, alignment: Alignment, model: Model, converged: bool = True) -> "Fit":
        at_zero, unbounded = at_bounds(tree, Data.of(tree, alignment, model))
        return cls(tree, model, log_likelihood(tree, alignment, model), converged, at_zero, unbounded)

    @property
    def notes(self) -> list[str]:
        """Each way in which the fit fell short, or hit a bound."""
        notes = []
        if not self.converged:
            notes.append("NOT CONVERGED: the likelihood was still rising when the fit stopped.")
        if self.at_zero:
            notes.append(f"At the lower bound, which stands for 0: {self._named(self.at_zero)}.")
        if self.unbounded:
            notes.append(self.unbounded_note)
        return notes

    @property
    def unbounded_note(self) -> str:
        return (
            f"The data put no upper bound on {self._named(self.unbounded)}. The sequences on the two "
            f"sides look unrelated, or share no site, so the fitted length means nothing."
        )

    def _named(self, branches: tuple[int, ...]) -> str:
        names = []
        for k in branches:
            below = [self.tree.leaf_names[i] for i in self.tree.leaves_below(k)]
            names.append(" + ".join(below if len(below) <= 3 else [*below[:3], "…"]))
        return f"the {'branch' if len(branches) == 1 else 'branches'} above {listed(names)}"

    def __repr__(self) -> str:
        return "\n".join([f"Log-likelihood {self.log_likelihood:.2f} under {self.model!r}", *self.notes])


def at_bounds(tree: Tree, data: Data) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the branches that fit as well at the lower bound, and those that do at the upper."""
    gains = {k: curve.gain(tree.lengths[k], [SHORTEST, LONGEST]) for k, curve in data.each_curve(tree)}
    unbounded = tuple(k for k in tree.branches if gains[k][1] > -1e-4)
    return tuple(k for k in tree.branches if gains[k][0] > -1e-6 and k not in unbounded), unbounded
