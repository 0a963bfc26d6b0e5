"""Compiles Typst to PDF, with the fonts that come with the package."""

import re
from pathlib import Path
from threading import local
from typing import Any

import manimgx_fonts_cjk
import typst

from generator.errors import InputError, unknown

_FONT_FOLDER = Path(manimgx_fonts_cjk.__file__).parent


class TypstCompiler:
    """May be used from several threads: Typst releases the interpreter while it works."""

    def __init__(self, fonts: tuple[str, ...] = ()) -> None:
        self._fonts = typst.Fonts(bool(fonts), True, [_FONT_FOLDER])
        self._thread = local()
        families = self._fonts.families()
        for font in fonts:
            if font.casefold() not in map(str.casefold, families):
                raise InputError(unknown("font", font, families), "fonts")

    def _compiler(self) -> Any:
        if not hasattr(self._thread, "compiler"):
            # A template can read any file under the root, so that is a folder with nothing private in it.
            self._thread.compiler = typst.Compiler(root=_FONT_FOLDER, font_paths=self._fonts, ignore_system_fonts=True)
        return self._thread.compiler

    def png(self, source: str, ppi: int) -> bytes:
        """Of a source with one page."""
        try:
            png: bytes = self._compiler().compile(source.encode(errors="replace"), format="png", ppi=ppi)
        except typst.TypstError as error:
            raise InputError(f"the picture could not be made: {error}") from None
        return png

    def free_memory(self) -> None:
        """Typst keeps megabytes a page until it has compiled ten more documents."""
        for _ in range(11):
            self.pdf("")

    def pdf(self, source: str) -> bytes:
        try:
            # PDF/A makes a missing glyph an error; otherwise it is printed as a box without a word.
            pdf: bytes = self._compiler().compile(
                source.encode(errors="replace"), format="pdf", timestamp=0, pdf_standards=["a-2b"], pdf_tags=False
            )
        except typst.TypstError as error:
            if missing := re.search(r'the text `?"(.*?)"`? could not be displayed', str(error)):
                cause = f"no font has '{missing[1]}'; name an installed font that does under 'fonts' in the blueprint"
                raise InputError(cause) from None
            raise InputError(f"the PDF could not be made: {error}") from None
        return pdf
