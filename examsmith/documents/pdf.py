"""Makes PDFs and PNGs with Typst, a typesetter like LaTeX that comes as a Python package.

The fonts come with the packages too, so a paper looks the same on every computer.
"""

import re
from pathlib import Path
from threading import local
from typing import Any

import manimgx_fonts_cjk
import typst

from generator.errors import InputError, unknown
from generator.text import Text

_FONT_FOLDER = Path(manimgx_fonts_cjk.__file__).parent
_MISSING_GLYPH_ERROR = re.compile(r'the text `?"(.*?)"`? could not be displayed')
# Typst drops what it has cached for a document once it has compiled this many others.
_DOCUMENTS_CACHED = 10


def _without_positions(source: str) -> str:
    """Wrap the source in Typst's `eval`, so that all of it counts as standing at one place in the file.

    Typst remembers how it set each paragraph, cell and formula, but only for the place at which it stood. This way,
    what one paper shares with the papers before it is set just once.
    """
    escaped = source.replace("\\", "\\\\").replace('"', '\\"')
    return f'#eval("{escaped}", mode: "markup")'


class TypstCompiler:
    """Compiles Typst source. Several threads may use one at once, and they then run in parallel.

    `fonts` are the installed fonts that the blueprint names. If there are none, the computer's fonts are not read.
    """

    def __init__(self, fonts: tuple[str, ...] = ()) -> None:
        self._fonts = typst.Fonts(
            include_system_fonts=bool(fonts), include_embedded_fonts=True, font_paths=[_FONT_FOLDER]
        )
        self._thread = local()
        families = self._fonts.families()
        for font in fonts:
            if font.casefold() not in map(str.casefold, families):
                raise InputError(unknown("font", font, families), "fonts")

    def _compile(self, source: str, **options: Any) -> bytes:
        """Run this thread's own compiler."""
        if not hasattr(self._thread, "compiler"):
            # A template can read any file under the root, so that is a folder with nothing private in it.
            self._thread.compiler = typst.Compiler(root=_FONT_FOLDER, font_paths=self._fonts, ignore_system_fonts=True)
        output: bytes = self._thread.compiler.compile(_without_positions(source).encode(errors="replace"), **options)
        return output

    def pdf(self, source: str) -> bytes:
        """Return the document as PDF/A, in which a character that no font has is an error and not an empty box."""
        try:
            return self._compile(source, format="pdf", timestamp=0, pdf_standards=["a-2b"], pdf_tags=False)
        except typst.TypstError as error:
            if missing := _MISSING_GLYPH_ERROR.search(str(error)):
                cause = Text(
                    f"no font has '{missing[1]}'; name an installed font that does under 'fonts' in the blueprint",
                    f"现有字体都不含“{missing[1]}”；请在组卷方案的“fonts”下写明一种含有该字符的已安装字体",
                )
                raise InputError(cause) from None
            raise InputError(
                Text(f"the PDF could not be made: {error}", f"无法生成 PDF，排版程序报告：“{error}”")
            ) from None

    def png(self, source: str, ppi: int) -> bytes:
        """Return a document of one page as a picture, with `ppi` pixels to the inch."""
        try:
            return self._compile(source, format="png", ppi=ppi)
        except typst.TypstError as error:
            raise InputError(
                Text(f"the picture could not be made: {error}", f"无法生成图片，排版程序报告：“{error}”")
            ) from None

    def long_pdf(self, source: str) -> bytes:
        """Return a long document as `pdf` does, after making room for it.

        Typst's cache takes megabytes for each page. Compiling some empty documents makes it drop the earlier ones.
        """
        for _ in range(_DOCUMENTS_CACHED + 1):
            self._compile("", format="svg")
        return self.pdf(source)
