"""Reads the pictures that questions name."""

import io
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from examsmith.files.disk import read_bytes
from generator.errors import InputError, brief, unknown
from generator.figures import Figure

MAX_MEGABYTES = 10
MAX_PIXELS = 40_000_000
_WIDEST, _TALLEST, _POINTS_A_PIXEL = 420, 240, 0.6
_MOST_PIXELS_ACROSS = 1600


def stored_pictures(folder: Path) -> dict[str, Figure]:
    """An exam folder's, under the names and with the bytes that they have there."""
    return {
        (source := f"pictures/{path.name}"): replace(
            read_picture(folder, source), source=source, image=read_bytes(path, MAX_MEGABYTES)
        )
        for suffix in ("png", "jpeg")
        for path in sorted(folder.glob(f"pictures/*.{suffix}"))
    }


def read_picture(folder: Path, name: str) -> Figure:
    """It is saved afresh, upright and without a camera's notes, under a name made from its bytes."""
    from PIL import Image, ImageOps

    written = PureWindowsPath(name)
    if written.anchor or ".." in written.parts or "\0" in name:
        raise InputError(f"'{brief(name)}' should be in the folder of the file that names it, or below", "picture")
    path = folder.joinpath(*written.parts)
    if not path.is_file():
        beside = sorted(other.name for other in path.parent.iterdir()) if path.parent.is_dir() else []
        raise InputError(unknown("file", path.name, beside), "picture")
    data = read_bytes(path, MAX_MEGABYTES)
    try:
        opened = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "BMP", "WEBP"])
        if opened.width * opened.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(f"'{brief(name)}' has more than the limit of {MAX_PIXELS:,} pixels", "picture") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"'{brief(name)}' is not a picture; save it as PNG or JPEG", "picture") from None
    scale = min(_POINTS_A_PIXEL, _WIDEST / image.width, _TALLEST / image.height)
    width, height = max(1, image.width * scale), max(1, image.height * scale)
    image.thumbnail((_MOST_PIXELS_ACROSS, _MOST_PIXELS_ACROSS))
    suffix, saved = "jpeg" if opened.format == "JPEG" else "png", io.BytesIO()
    Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB").save(saved, suffix, quality=90)
    source = f"pictures/{sha256(data).hexdigest()[:16]}.{suffix}"
    return Figure(width, height, outline=f"[{brief(name)}]", source=source, image=saved.getvalue())
