"""Makes pictures: PNG copies of figures for the programs that cannot show SVG, and each paper's QR code.

A QR code is a grid of dark and light squares, which are called modules.
"""

from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby

from examsmith.documents.pdf import TypstCompiler
from examsmith.documents.typst_math import typst_string

QR_POINTS = 32
"""The side of a QR code on the page."""
_PIXELS_A_MODULE = 12
_BLACK, _WHITE = 0, 255

_shared_compiler = cache(TypstCompiler)


def svg_to_png(svg: str, ppi: int = 220) -> bytes:
    """Draw an SVG picture in the bundled fonts. The PNG states its resolution, so that Word keeps the SVG's size."""
    from PIL import Image

    source = f'#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes({typst_string(svg)}), format: "svg")'
    image = Image.open(BytesIO(_shared_compiler().png(source, ppi)))
    png = BytesIO()
    image.convert("RGB").save(png, "PNG", dpi=(ppi, ppi))
    return png.getvalue()


@lru_cache(maxsize=16)
def qr_modules(text: str) -> tuple[bytes, ...]:
    """Return the rows of the text's QR code, in which 1 is dark. The white border is left out."""
    import segno

    # To choose the best of the eight masks takes longer than the rest, and any of them scans.
    return tuple(map(bytes, segno.make_qr(text, error="m", mask=2, encoding="utf-8").matrix))


def qr_runs(text: str) -> list[tuple[int, int, int]]:
    """Return each horizontal stretch of dark modules in the text's QR code, as its column, row and length."""
    runs = []
    for y, row in enumerate(qr_modules(text)):
        x = 0
        for is_dark, modules in groupby(row):
            length = len(list(modules))
            if is_dark:
                runs.append((x, y, length))
            x += length
    return runs


@lru_cache(maxsize=1024)
def qr_svg(text: str) -> str:
    side = len(qr_modules(text))
    path = "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in qr_runs(text))
    size = f'width="{QR_POINTS}pt" height="{QR_POINTS}pt" viewBox="0 0 {side} {side}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} shape-rendering="crispEdges"><path d="{path}"/></svg>'


def qr_png(text: str) -> bytes:
    from PIL import Image

    rows = qr_modules(text)
    shades = bytes(_BLACK if is_dark else _WHITE for is_dark in b"".join(rows))
    image = Image.frombytes("L", (len(rows), len(rows)), shades)
    side = len(rows) * _PIXELS_A_MODULE
    png = BytesIO()
    image.resize((side, side), Image.Resampling.NEAREST).save(png, "PNG")
    return png.getvalue()
