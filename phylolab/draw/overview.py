"""A whole alignment at a glance."""

import numpy as np

from ..core.alignment import Alignment
from ..core.arrays import Array
from .picture import Box, Picture

MOST_ROWS = 30


def gap_map(picture: Picture, box: Box, alignment: Alignment) -> None:
    """Draw a pale bar for each row, marked where it is mostly gaps. Many rows or sites share a mark."""
    by_row = binned(alignment.codes == ord("-"), MOST_ROWS)
    gaps = binned(by_row.T, int(box.width / 1.2)).T >= 0.5
    bands = box.equal_rows(len(gaps), gap=min(box.height / len(gaps) / 5, 5))
    for row, band in zip(gaps, bands, strict=True):
        picture.rect(band, "blue-soft", radius=0)
        unit = band.width / len(row)
        edges = np.flatnonzero(np.diff(row, prepend=False, append=False))  # where runs start and stop
        for start, stop in edges.reshape(-1, 2):
            run = Box(band.x + unit * start, band.y, unit * (stop - start), band.height)
            picture.rect(run, "ink", radius=0)


def binned(values: Array, most: int) -> Array:
    """Return the means of up to `most` runs of rows."""
    starts = np.linspace(0, len(values), min(most, len(values)), endpoint=False).astype(int)
    return (np.add.reduceat(values, starts, dtype=np.float32).T / np.diff(starts, append=len(values))).T
