"""Pictures for the formats that cannot draw: figures as PNG, and QR codes."""

from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby

from examsmith.documents.pdf import TypstCompiler
from examsmith.documents.typst_math import string

_press = cache(TypstCompiler)


def svg_to_png(svg: str, ppi: int = 220) -> bytes:
    """At the SVG's own size, in the bundled fonts. The file states its resolution, so Word keeps that size."""
    from PIL import Image

    source = f'#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes({string(svg)}), format: "svg")'
    out = BytesIO()
    Image.open(BytesIO(_press().png(source, ppi))).convert("RGB").save(out, "PNG", dpi=(ppi, ppi))
    return out.getvalue()


@lru_cache(maxsize=16)
def qr_modules(text: str) -> tuple[bytes, ...]:
    """Rows in which 1 is dark, with no quiet zone."""
    import segno

    # To choose the best of the eight masks takes longer than the rest, and any of them scans.
    return tuple(map(bytes, segno.make_qr(text, error="m", mask=2, encoding="utf-8").matrix))


def qr_runs(text: str) -> list[tuple[int, int, int]]:
    """Each stretch of dark modules as its column, row and length."""
    runs = []
    for y, row in enumerate(qr_modules(text)):
        x = 0
        for dark, modules in groupby(row):
            length = len(list(modules))
            runs += [(x, y, length)] * dark
            x += length
    return runs


@lru_cache(maxsize=1024)
def qr_svg(text: str) -> str:
    side, path = len(qr_modules(text)), "".join(f"M{x} {y}h{n}v1h-{n}z" for x, y, n in qr_runs(text))
    size = f'width="32pt" height="32pt" viewBox="0 0 {side} {side}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} shape-rendering="crispEdges"><path d="{path}"/></svg>'


def qr_png(text: str) -> bytes:
    from PIL import Image

    rows, out = qr_modules(text), BytesIO()
    image = Image.frombytes("L", (len(rows),) * 2, bytes(255 * (not dark) for row in rows for dark in row))
    image.resize((len(rows) * 12,) * 2, Image.Resampling.NEAREST).save(out, "PNG")
    return out.getvalue()
