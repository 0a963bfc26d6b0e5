"""Reads the pictures that a teacher's questions name, and makes them fit for printing."""

import io
from dataclasses import replace
from hashlib import sha256
from pathlib import PureWindowsPath

from examsmith.files.disk import ReadablePath, read_bytes
from generator.errors import InputError, brief, unknown
from generator.figures import Figure
from generator.text import Text

MAX_MEGABYTES = 10
MAX_PIXELS = 40_000_000

# How large a picture is printed, in points.
_POINTS_PER_PIXEL = 0.6
_MAX_WIDTH = 420
_MAX_HEIGHT = 240
# A larger picture is shrunk before it is stored.
_MAX_PIXELS_ACROSS = 1600


def stored_pictures(exam_folder: ReadablePath) -> dict[str, Figure]:
    """Return the pictures that an exam folder keeps, with the very names and bytes that they have there."""
    folder = exam_folder / "pictures"
    names = sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []
    pictures = {}
    for name in names:
        if name.endswith((".png", ".jpeg")):
            source = f"pictures/{name}"
            figure = read_picture(exam_folder, source)
            pictures[source] = replace(figure, source=source, image=read_bytes(folder / name, MAX_MEGABYTES))
    return pictures


def read_picture(folder: ReadablePath, name: str) -> Figure:
    """Read a picture in this folder or below it.

    The figure holds the picture saved afresh: upright, on white, and without a camera's notes. Its `source` is its name
    in an exam folder, which is made from the file's bytes.
    """
    from PIL import Image, ImageOps

    # A Windows path understands both / and \.
    relative = PureWindowsPath(name)
    if relative.anchor or ".." in relative.parts or "\0" in name:
        raise InputError(
            Text(
                f"'{brief(name)}' should be in the folder of the file that names it, or below",
                f"图片“{brief(name)}”应与引用它的文件放在同一个文件夹或其子文件夹中",
            ),
            "picture",
        )
    path = folder.joinpath(*relative.parts)
    if not path.is_file():
        parent = folder.joinpath(*relative.parts[:-1])
        neighbours = sorted(other.name for other in parent.iterdir()) if parent.is_dir() else []
        raise InputError(unknown("file", path.name, neighbours), "picture")
    data = read_bytes(path, MAX_MEGABYTES)
    try:
        original = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "BMP", "WEBP"])
        if original.width * original.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(original).convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(
            Text(
                f"'{brief(name)}' has more than the limit of {MAX_PIXELS:,} pixels",
                f"图片“{brief(name)}”超过了 {MAX_PIXELS:,} 像素的上限",
            ),
            "picture",
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(
            Text(
                f"'{brief(name)}' is not a picture; save it as PNG or JPEG",
                f"“{brief(name)}”不是图片；请另存为 PNG 或 JPEG 格式",
            ),
            "picture",
        ) from None

    scale = min(_POINTS_PER_PIXEL, _MAX_WIDTH / image.width, _MAX_HEIGHT / image.height)
    width, height = max(1, image.width * scale), max(1, image.height * scale)
    image.thumbnail((_MAX_PIXELS_ACROSS, _MAX_PIXELS_ACROSS))
    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    suffix = "jpeg" if original.format == "JPEG" else "png"
    saved = io.BytesIO()
    on_white.save(saved, suffix, quality=90)
    source = f"pictures/{sha256(data).hexdigest()[:16]}.{suffix}"
    return Figure(width, height, outline=f"[{brief(name)}]", source=source, image=saved.getvalue())
