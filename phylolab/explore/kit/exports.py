"""An explorer's pictures as files, for a lecturer's own slides."""

import io
import zipfile
from collections.abc import Sequence

from ...draw import still
from ...draw.picture import Picture
from .scene import Frame

ZOOM = 2.4  # about 2,000 pixels across
KINDS = ["png", "svg"] if still.CAN_MAKE_PNG else ["svg"]


def picture_file(picture: Picture, kind: str, description: str) -> bytes:
    if kind == "png":
        return still.full_colour_png(picture, ZOOM)
    return still.standalone_svg(picture, description).encode()


def steps_file(frames: Sequence[Frame]) -> bytes:
    """Return a zip of every step in each format, with the captions in a text file."""
    content = io.BytesIO()
    digits = len(str(len(frames)))
    names = [f"step_{step:0{digits}}" for step in range(len(frames))]
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, frame in zip(names, frames, strict=True):
            for kind in KINDS:
                file = picture_file(frame.picture, kind, frame.caption)
                archive.writestr(f"{kind}/{name}.{kind}", file)
        captions = (f"{name}: {frame.caption}\n" for name, frame in zip(names, frames, strict=True))
        archive.writestr("captions.txt", "".join(captions))
    return content.getvalue()
