"""matplotlib figures, for students to edit and export."""

from __future__ import annotations

import io
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from ..core.tree import Tree
from . import layout
from .palette import COLOURS
from .text import width

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BESIDE: dict[str, Any] = {
    "xytext": (4, 0),
    "textcoords": "offset points",
    "va": "center",
    "parse_math": False,
}


def tree(
    tree: Tree, ax: Axes | None = None, *, highlight: Collection[str] = (), support: bool = True
) -> Axes:
    """Draw a tree, to scale if it has lengths, with the named leaves highlighted. Return the Axes."""
    from matplotlib import rcParams
    from matplotlib.collections import LineCollection

    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=_size(tree), layout="constrained")
    points = layout.rectangular(tree, tree.has_lengths)
    elbows = [
        [points[tree.parents[k]], (points[tree.parents[k]][0], points[k][1]), points[k]]
        for k in tree.branches
    ]
    ax.add_collection(LineCollection(elbows, colors=rcParams["text.color"], linewidths=1.5))
    marked = {tree.leaf(name) for name in ([highlight] if isinstance(highlight, str) else highlight)}
    for k, name in enumerate(tree.leaf_names):
        label = ax.annotate(name, points[k], **BESIDE)
        if k in marked:
            label.set(weight="bold", color="black", bbox={"color": "gold", "pad": 0})
    if support:
        _write_supports(ax, tree, points)
    _frame(ax, tree, points)
    return ax


def _write_supports(ax: Axes, tree: Tree, points: list[layout.Point]) -> None:
    paper = {"facecolor": ax.get_facecolor(), "linewidth": 0, "pad": 0}
    for k, place in layout.support_places(tree, points).items():
        if (share := tree.support[k]) is not None:
            label = ax.annotate(f"{share:.2f}" if share <= 1 else f"{share:g}", place, **BESIDE)
            label.set(size="small", color=COLOURS["blue"][0], bbox=paper)


def _frame(ax: Axes, tree: Tree, points: list[layout.Point]) -> None:
    """Leave room for the names, and keep an axis only where the lengths mean something."""
    left, right = min(x for x, _ in points), max(x for x, _ in points)
    span = (right - left) or 1
    ax.set(xlim=(left - 0.02 * span, right + 0.25 * span), ylim=(tree.n_leaves - 0.4, -0.6), yticks=[])
    ax.spines[["left", "top", "right"]].set_visible(False)
    if tree.has_lengths:
        ax.set_xlabel("changes per site")
        ax.locator_params(axis="x", nbins=6)
    else:
        ax.set_xticks([])
        ax.spines["bottom"].set_visible(False)


def _size(shown: Tree) -> tuple[float, float]:
    """Return inches that leave every name a line of its own, and the branches room beside the names."""
    names = max(width(name, 11) for name in shown.leaf_names) / 72
    return min(max(8, 5.5 + names), 60), min(1.2 + 0.28 * shown.n_leaves, 200)


def figure_bytes(shown: Tree, kind: str, title: str, scale: str, dpi: int) -> bytes:
    """Return a finished figure as "svg", "pdf" or "png". Its text stays text, which can be edited."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"svg.fonttype": "none", "pdf.fonttype": 42}):
        figure = Figure(_size(shown), layout="constrained")
        ax = tree(shown, figure.subplots())
        ax.set_title(title, loc="left")
        ax.set_xlabel(scale if shown.has_lengths else "branch lengths mean nothing here")
        content = io.BytesIO()
        figure.savefig(content, format=kind, dpi=min(dpi, 16_000 / figure.get_figheight()))
    return content.getvalue()
