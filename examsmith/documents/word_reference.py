"""Opens and saves Word documents, and makes our default reference document.

A reference document lends its styles, margins and header to every Word file that we write. A school can bring its own.
"""

from functools import cache
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo
from zlib import error as ZlibError

import docx
from docx.document import Document
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor

from examsmith.documents.pandoc import convert_to_docx
from generator.errors import InputError
from generator.text import Text

MAX_UNPACKED_MEGABYTES = 100
# Sizes in points.
_BODY_SIZE = 10.5
_HEADING_SIZES = {"Title": 16, "Subtitle": 12, "Heading 1": 12, "Heading 2": 10.5, "Heading 3": 10.5, "Heading 4": 10.5}


def document_bytes(document: Document) -> bytes:
    """Save the document with no time of day in its zip archive, so that the bytes are the same from run to run."""
    dated, undated = BytesIO(), BytesIO()
    document.save(dated)
    with ZipFile(dated) as source, ZipFile(undated, "w") as target:
        for name in source.namelist():
            entry = ZipInfo(name)
            # Or else it would record which operating system made it.
            entry.create_system = 0
            target.writestr(entry, source.read(name), ZIP_DEFLATED)
    return undated.getvalue()


def read_reference(data: bytes) -> Document:
    """Open a Word document, or raise InputError if it is too big or is not a .docx file."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
                cause = Text("it unpacks to more than the limit of {most} MB", "文件解压后超过了 {most} MB 的上限")
                raise InputError(cause.format(most=MAX_UNPACKED_MEGABYTES), "reference_doc")
        document = docx.Document(BytesIO(data))
        document.element.body.get_or_add_sectPr()
    except InputError:
        raise
    except (BadZipFile, ZlibError, OpcError, KeyError, ValueError, SyntaxError, AttributeError, RuntimeError):
        cause = Text(
            "this is not a .docx file; open it in Word or WPS and save it as a Word document (.docx)",
            "这不是 .docx 文件；请用 Word 或 WPS 打开，另存为 Word 文档（.docx）",
        )
        raise InputError(cause, "reference_doc") from None
    return document


def styles_by_name(document: Document) -> dict[str, Any]:
    """Return the document's styles by their names in lower case, since programs differ in how they write them."""
    return {(style.name or "").casefold(): style for style in document.styles}


@cache
def default_reference() -> bytes:
    """Return pandoc's own styles, changed to A4 and black, in 宋体 and Times New Roman with headings in 黑体."""
    document = read_reference(convert_to_docx("", "markdown", {}))
    # A theme's fonts would win over the ones that are set below.
    for fonts in document.styles.element.xpath(".//w:rFonts[@w:asciiTheme]"):
        fonts.getparent().remove(fonts)
    styles = styles_by_name(document)
    for name, size in {"Normal": _BODY_SIZE, **_HEADING_SIZES}.items():
        style = styles[name.casefold()]
        is_heading = name in _HEADING_SIZES
        chinese_font = "黑体" if is_heading else "宋体"
        font_names = f'w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="{chinese_font}"'
        style.element.get_or_add_rPr().insert(0, parse_xml(f"<w:rFonts {nsdecls('w')} {font_names}/>"))
        style.font.size = Pt(size)
        style.font.color.rgb = RGBColor(0, 0, 0)
        style.font.italic = False
        if is_heading:
            style.font.bold = True
            style.paragraph_format.space_before = Pt(10 if name.startswith("Heading") else 2)
            style.paragraph_format.space_after = Pt(4)
    # Word takes Chinese line breaking and punctuation from this.
    for language in document.styles.element.xpath(".//w:lang"):
        language.set(qn("w:eastAsia"), "zh-CN")
    section = document.sections[-1]
    section.page_width, section.page_height = Cm(21), Cm(29.7)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Cm(2)
    section.header_distance = section.footer_distance = Cm(1)
    section.gutter = Cm(0)
    return document_bytes(document)
