"""How much a file may hold. Each limit is checked before the slow part of reading."""

from ..core.errors import PhyloError

MOST_BYTES = 100_000_000
MOST_TAXA = 10_000
MOST_SITES = 2_000_000
MOST_LETTERS = 30_000_000
MOST_MATRIX_TAXA = 3_000
MOST_LEAVES_IN_ALL = 2_000_000


def require_within(count: int, most: int, things: str) -> None:
    if count > most:
        raise PhyloError(
            f"It has {count:,} {things}, and the limit is {most:,}. "
            "Take a part of it, or use a research program such as IQ-TREE."
        )


def require_alignment_size(taxa: int, sites: int) -> None:
    require_within(taxa, MOST_TAXA, "sequences")
    require_within(sites, MOST_SITES, "sites")
    require_within(taxa * sites, MOST_LETTERS, "letters (sequences × sites)")
