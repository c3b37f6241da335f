"""Keep what is uploaded or pasted as a file, so that the study's script can read it again."""

import itertools
from pathlib import Path, PureWindowsPath

from ..core.errors import PhyloError
from ..files.sources import save

FOLDER = Path("uploads")


def kept(name: str, content: bytes) -> str:
    """Return the path of a file with this content. Another file of the same name is left alone."""
    plain = Path(PureWindowsPath(name).name.strip(". ") or "upload")
    try:
        FOLDER.mkdir(exist_ok=True)
    except OSError as error:
        raise PhyloError(f"Cannot make {FOLDER.absolute()}: {error.strerror}.") from None
    others = (FOLDER / f"{plain.stem}_{n}{plain.suffix}" for n in itertools.count(2))
    for path in itertools.chain([FOLDER / plain], others):
        if not path.exists():
            save({path: content}, overwrite=False)
            break
        if path.is_file() and path.read_bytes() == content:
            break
    return path.as_posix()
