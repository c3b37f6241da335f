"""The files that a study hands over."""

import os
from pathlib import Path

from ..core.distance_matrix import DistanceMatrix
from ..core.errors import PhyloError
from ..core.tree import Tree
from ..draw.plot import figure_bytes
from ..files.alignments import alignment_files
from ..files.logs import log_text
from ..files.matrices import matrix_text
from ..files.sources import Place
from .record import Record


def figure(record: Record, method: str, tree: Tree, kind: str, dpi: int = 200) -> bytes:
    title = f"{method[0].upper()}{method[1:]} tree"
    if not tree.is_rooted:
        title += ", unrooted"
    if support := record.results[method].support:
        title += f". Support: {support}"
    unit = "distance" if isinstance(record.data, DistanceMatrix) else "changes per site"
    return figure_bytes(tree.renamed(record.labels), kind, title, unit, dpi)


def exports(
    record: Record, method: str, tree: Tree, methods: str, script: str, name: Place
) -> dict[Path, str | bytes]:
    stem = os.fspath(name).strip()
    if os.path.basename(stem) in ("", ".", ".."):
        raise PhyloError('Give the files a name, such as "my_tree".')
    files: dict[Path, str | bytes] = {Path(f"{stem}.nwk"): tree.to_newick() + "\n"}
    for kind in ("svg", "pdf", "png"):
        files[Path(f"{stem}.{kind}")] = figure(record, method, tree, kind)
    files[Path(f"{stem}_methods.txt")] = methods + "\n"
    # Not just stem.py: a phylolab.py or random.py beside the notebook would break its imports.
    files[Path(f"{stem}_script.py")] = script
    if isinstance(record.data, DistanceMatrix):
        files[Path(f"{stem}_distances.csv")] = matrix_text(record.data)
    else:
        suffix = "nex" if record.alignment.alphabet.name == "morphological" else "fasta"
        files |= alignment_files(record.alignment, Path(f"{stem}_alignment.{suffix}"))
    if run := record.results[method].run:
        for number, chain in enumerate(run.chains, 1):
            files[Path(f"{stem}_chain{number}.log")] = log_text(chain)
    return files
