"""MCMC logs as Tracer reads them: a tab-separated table whose first column is the step."""

from pathlib import Path

import numpy as np

from ..core.arrays import Array
from ..core.errors import PhyloError, require_distinct, require_types
from ..methods.posterior import Chain, Posterior
from .sources import Place, Source, numbered_lines, opened, save


def write_log(run: Posterior, path: Place, chain: int = 1, *, overwrite: bool = False) -> None:
    """Write one chain of a Metropolis run, counted from 1, with its burn-in."""
    require_types((run, Posterior))
    if chain not in range(1, len(run.chains) + 1):
        raise PhyloError(f"There is no chain {chain!r}: they are numbered 1 to {len(run.chains)}.")
    save({Path(path): log_text(run.chains[chain - 1])}, overwrite)


def log_text(chain: Chain) -> str:
    samples = zip(chain.log_posteriors.tolist(), chain.tree_lengths.tolist(), strict=True)
    rows = (f"{n * chain.every}\t{log}\t{length}\n" for n, (log, length) in enumerate(samples, 1))
    return "state\tlog_posterior\ttree_length\n" + "".join(rows)


def read_log(path: Source) -> dict[str, Array]:
    """Read each column of a log, such as ours, BEAST's or the .p file of MrBayes."""
    with opened(path) as text:
        stripped = [(number, line.strip()) for number, line in numbered_lines(text)]
        lines = [(number, line.split("\t")) for number, line in stripped if line[0] not in "#["]
        if len(lines) < 2:
            raise PhyloError("A log needs a line of column names, and then a line for each sample.")
        (_, names), *samples = lines
        require_distinct(names, "columns")
        table = np.empty((len(names), len(samples)))
        for column, (number, cells) in zip(table.T, samples, strict=True):
            try:
                column[:] = np.array(cells, dtype=float).reshape(len(names))
            except ValueError:
                raise PhyloError(
                    f"Line {number} should have {len(names)} numbers, with tabs between them. "
                    "If the run was cut short there, delete that line."
                ) from None
        return dict(zip(names, table, strict=True))
