"""How many binary trees there are."""

import math
from decimal import Decimal

from .errors import require_count


def count_trees(taxa: int, rooted: bool = False) -> int:
    """Return (2N − 5)!! for unrooted trees, or (2N − 3)!! for rooted ones.

    >>> count_trees(5), count_trees(5, rooted=True)
    (15, 105)
    """
    require_count(taxa, "The number of taxa", 2)
    N = taxa + 1 if rooted else taxa  # a root counts as one more leaf
    return math.prod(range(1, 2 * N - 4, 2))


def count_in_words(count: int) -> str:
    """Return a count in full, or to three digits if it is long. It may be too large for a float."""
    return f"{count:,}" if count < 10**15 else f"{Decimal(count):.2e}".replace("e+", " × 10^")
