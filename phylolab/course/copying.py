"""Give a student their own copy of the lessons."""

import itertools
import json
from pathlib import Path

from ..core.errors import PhyloError


def originals() -> Path:
    here = Path(__file__).parent
    # A wheel carries them in this folder. A checkout has them at its top, where authors edit them.
    return here / "notebooks" if (here / "notebooks").is_dir() else here.parents[1] / "notebooks"


def notebooks() -> list[Path]:
    """Return the original lessons, in order, and then the glossary."""
    found = sorted(originals().glob("*.ipynb"))
    if not found:
        raise PhyloError(f"This installation has no lessons in {originals()}. Install phylolab again.")
    return found


def lessons() -> list[Path]:
    return [path for path in notebooks() if path.name[0].isdigit()]


def lesson(name: str) -> Path:
    """Return the original that is meant by "7", "07", "felsenstein" or the whole name."""
    wanted = Path(name).name.removesuffix(".ipynb").lower()
    for path in notebooks():
        if wanted.zfill(2) in (path.stem, *path.stem.split("_", 1)):
            return path
    raise PhyloError(f'There is no lesson "{name}". Give a number from 00 to {lessons()[-1].name[:2]}.')


def copy_lessons(folder: Path) -> list[Path]:
    """Copy in each notebook that the folder lacks, and return the new files.

    Nothing is ever overwritten.
    """
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for original in notebooks():
        if _copy_new(original, folder / original.name):
            copied.append(folder / original.name)
    return copied


def _copy_new(source: Path, target: Path) -> bool:
    """Copy a file unless the target exists, and return whether it was copied."""
    content = source.read_bytes()
    try:
        with target.open("xb") as copy:
            copy.write(content)
    except FileExistsError:
        return False
    return True


def fresh_copy(original: Path, folder: Path) -> Path | None:
    """Put a clean copy in a lesson's place, so that links lead to it. Return where the old one went."""
    folder.mkdir(parents=True, exist_ok=True)
    mine = folder / original.name
    if _copy_new(original, mine) or mine.read_bytes() == original.read_bytes():
        return None
    kept = folder / f"{original.stem}_mine.ipynb"
    numbers = itertools.count(2)
    while not _copy_new(mine, kept):
        kept = folder / f"{original.stem}_mine{next(numbers)}.ipynb"
    mine.write_bytes(original.read_bytes())
    return kept


def is_current(original: Path, folder: Path) -> bool:
    """Whether the folder's copy has all of this release's prose, whatever was added to it."""
    try:
        return _prose(original) <= _prose(folder / original.name)
    except (ValueError, KeyError, TypeError):  # it is damaged
        return False


def _prose(path: Path) -> set[str]:
    cells = json.loads(path.read_bytes())["cells"]
    return {"".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"}
