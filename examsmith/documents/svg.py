"""A figure as SVG. Versions of a figure share most of their elements, so each is written once."""

from base64 import b64encode
from functools import lru_cache

from generator.figures import Caption, Figure, Line, Shape

_STROKES = {"plain": "", "dashed": ' stroke-dasharray="2.5 2"', "bold": ' stroke-width="1.7"', "none": ' stroke="none"'}
_FILLS = {"white": "#fff", "grey": "#ddd", "none": "none"}
_FACES = {"plain": "", "bold": ' font-weight="bold"', "italic": ' font-style="italic"'}
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;"})
_FONTS = "Libertinus Serif, New Computer Modern Math, Times New Roman, Noto Sans CJK SC, serif"


def _tenths(x: float) -> str:
    # To the cache, -0.0 is 0.0.
    return f"{x + 0.0:.1f}"


def _escaped(text: str) -> str:
    return text.translate(_ENTITIES)


@lru_cache(maxsize=4096)
def _line(line: Line) -> str:
    (x1, y1), (x2, y2) = line.start, line.end
    return f'<path d="M{_tenths(x1)} {_tenths(y1)}L{_tenths(x2)} {_tenths(y2)}"{_STROKES[line.style]}/>'


@lru_cache(maxsize=4096)
def _shape(shape: Shape) -> str:
    (x, y), width, height = shape.centre, shape.width, shape.height
    corners = f' rx="{_tenths(height / 2)}"' if shape.round else ""
    return (
        f'<rect x="{_tenths(x - width / 2)}" y="{_tenths(y - height / 2)}" width="{_tenths(width)}" '
        f'height="{_tenths(height)}"{corners} fill="{_FILLS[shape.fill]}"{_STROKES[shape.style]}/>'
    )


@lru_cache(maxsize=8192)
def _caption(caption: Caption, size: str) -> str:
    """`size` is as it is written, since to the cache 10.0 is 10."""
    (x, y), height, below = caption.at, caption.size, caption.subscript
    if below:
        below = f'<tspan dy="2" font-size="{_tenths(0.7 * height)}" font-style="normal">{_escaped(below)}</tspan>'
    return (
        f'<text x="{_tenths(x)}" y="{_tenths(y + 0.32 * height)}" font-size="{size}" text-anchor="{caption.align}"'
        f"{_FACES[caption.style]}>{_escaped(caption.text)}{below}</text>"
    )


def _image(figure: Figure) -> str:
    data = f"data:image/{figure.source.rpartition('.')[2]};base64,{b64encode(figure.image).decode()}"
    return f'<image width="100%" height="100%" href="{data}"/>'


def svg(figure: Figure) -> str:
    width, height = f"{figure.width:.0f}", f"{figure.height:.0f}"
    size = f'width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        *([_image(figure)] if figure.image else []),
        '<g stroke="#000" stroke-width="0.6">',
        *map(_line, figure.lines),
        *map(_shape, figure.shapes),
        f'</g>\n<g font-family="{_FONTS}">',
        *[_caption(caption, str(caption.size)) for caption in figure.captions],
        "</g>\n</svg>",
    ]
    return "\n".join(lines)
