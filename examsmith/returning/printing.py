"""Prints a marked script as a PDF, and binds a class's scripts into one file for the archive."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pikepdf
from PIL import Image

from examsmith.documents.pdf import TypstCompiler
from examsmith.documents.typst_math import typst_string
from examsmith.documents.writer import templates
from examsmith.exams.style import Style
from examsmith.grading.missing_glyphs import find_missing_glyphs, spell_out
from examsmith.grading.results import Result
from examsmith.pile.pile import Pile
from examsmith.returning.marked_script import mark_script
from examsmith.returning.pages import ReturnedPage
from generator.errors import InputError
from generator.text import Text

_POINTS_A_MM = 72 / 25.4
_NOTES = Text("Notes on the marking", "评语")


class Printed(NamedTuple):
    pdf: bytes
    pages: int


def whose(result: Result) -> str:
    return f"{result.student} {result.name}".strip()


def _lay_scan_under(pdf: pikepdf.Pdf, page: pikepdf.Page, returned: ReturnedPage) -> None:
    """Put the stored JPEG, as it is, under what the page has."""
    if at := returned.picture_at:
        width, height = Image.open(BytesIO(returned.jpeg), formats=["JPEG"]).size
        names = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceGray", "Filter": "/DCTDecode"}
        entries = {key: pikepdf.Name(name) for key, name in names.items()}
        image = pdf.make_stream(returned.jpeg, Width=width, Height=height, BitsPerComponent=8, **entries)
        name = page.add_resource(image, pikepdf.Name.XObject, pikepdf.Name(f"/Scan{returned.id}"))
        matrix = at.width, 0, 0, at.height, at.x, returned.size[1] - at.y - at.height
        numbers = " ".join(f"{length * _POINTS_A_MM:.3f}" for length in matrix)
        page.contents_add(f"q {numbers} cm {name} Do Q\n".encode(), prepend=True)


class ScriptPrinter:
    """Prints the scripts of one pile."""

    def __init__(self, pile: Pile, style: Style) -> None:
        self._pile, self._style = pile, style
        self._compiler = TypstCompiler(style.blueprint.fonts)
        self._template = templates().get_template("papers/returned.typ.j2")

    def print(self, result: Result, withheld: Collection[str] = ()) -> Printed | None:
        """Print a student's script, if she has one. A character that no font has is spelt out."""
        try:
            return self._print(result, result, withheld)
        except InputError:
            return self._print(result, spell_out(result, find_missing_glyphs(self._style, [result])), withheld)

    def _print(self, result: Result, printable: Result, withheld: Collection[str]) -> Printed | None:
        blueprint, language = self._style.blueprint, self._style.language
        script = mark_script(self._pile, replace(printable, student=result.student), language, withheld)
        if script is None:
            return None
        source = self._template.render(
            script=script,
            title=f"{blueprint.title[language]} · {whose(printable)}",
            notes_heading=_NOTES[language],
            fonts=blueprint.fonts,
            language=language,
            string=typst_string,
        )
        file = BytesIO()
        with pikepdf.open(BytesIO(self._compiler.pdf(source))) as pdf:
            for page, returned in zip(pdf.pages, script.pages, strict=False):
                _lay_scan_under(pdf, page, returned)
            pdf.save(file, deterministic_id=True)
            return Printed(file.getvalue(), len(pdf.pages))


class ScriptFile(NamedTuple):
    path: Path
    pages: int
    bookmark: str


def _writable(text: str) -> str:
    return text.encode(errors="replace").decode()


def bind(scripts: Sequence[ScriptFile], title: str, target: BinaryIO) -> None:
    """Write the scripts into one PDF with a bookmark for each. A draft is made beside the first of them."""
    draft = scripts[0].path.absolute().with_name(".bound")
    # Pages that pikepdf itself copies bring their pictures into memory. A job reads each only as it writes it.
    pages = [{"file": str(script.path.absolute())} for script in scripts]
    pikepdf.Job({"empty": "", "pages": pages, "outputFile": str(draft), "deterministicId": ""}).run()
    with pikepdf.open(draft, access_mode=pikepdf.AccessMode.stream) as pdf:
        with pdf.open_outline() as outline:
            first_page = 0
            for script in scripts:
                outline.root.append(pikepdf.OutlineItem(_writable(script.bookmark), first_page))
                first_page += script.pages
        pdf.Root.PageMode, pdf.docinfo.Title = pikepdf.Name.UseOutlines, _writable(title)
        pdf.save(target, deterministic_id=True)
    draft.unlink()
