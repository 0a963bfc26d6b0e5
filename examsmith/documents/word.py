"""Writes a page as a Word document.

It starts from a reference document, which is the school's or our own, and keeps that one's styles, margins and header.
The body and our part of the footer come from the templates under templates/word/.
"""

from copy import deepcopy
from datetime import UTC, datetime
from typing import Any

from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Emu

from examsmith.documents.pages import Layout, Page
from examsmith.documents.pictures import QR_POINTS, qr_png
from examsmith.documents.word_reference import default_reference, document_bytes, read_reference, styles_by_name
from examsmith.documents.word_writer import WordWriter, xml_text
from examsmith.documents.writer import templates

_NAMESPACES = nsdecls("w", "m", "r", "wp", "a", "pic")
_STYLES_USED = ("Title", "Heading 1", "Heading 2")
_USUAL_MARGIN = Cm(2)
_SEALED_MARGIN = Cm(3.2)
_FOOTER_MARGIN = Cm(2.2)
_COLUMN_GAP = Cm(2)
_SMALLEST_COLUMN_POINTS = 144
_LONGEST_TITLE = 255
# Word wants elements in a fixed order. These come before mirrorMargins in the settings, and after cols in a section.
_BEFORE_MIRROR_MARGINS = (
    "writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries "
    "displayBackgroundShape printPostScriptOverText printFractionalCharacterWidth printFormsData embedTrueTypeFonts "
    "embedSystemFonts saveSubsetFonts saveFormsData"
)
_AFTER_COLUMNS = "formProt vAlign noEndnote titlePg textDirection bidi rtlGutter docGrid printerSettings"
# XPaths for what a footer may hold: the codes of fields, such as PAGE for the page's number, and pictures.
_FIELD_CODES = ".//*[local-name()='instrText']/text() | .//@*[local-name()='instr']"
_PICTURES = ".//*[local-name()='drawing' or local-name()='pict']"


def _parse_elements(xml: str) -> list[Any]:
    return list(parse_xml(f"<w:body {_NAMESPACES}>{xml}</w:body>"))


def _ensure_styles(document: Document) -> dict[str, str]:
    """Add those of our styles that the document lacks, and return the ids of all that we use, by their names.

    Chinese Word gives its styles numbers for ids, and leaves out those that a document does not use.
    """
    ids = {name: style.style_id for name, style in styles_by_name(document).items()}
    for name in map(str.casefold, _STYLES_USED):
        if name not in ids:
            style = styles_by_name(read_reference(default_reference()))[name].element
            for link_to_another_style in style.xpath("w:basedOn | w:next | w:link"):
                style.remove(link_to_another_style)
            document.styles.element.append(style)
            ids[name] = style.styleId
    return {name: xml_text(ids[name.casefold()]) for name in _STYLES_USED}


def _clear_body(document: Document) -> None:
    """Remove the reference's text and pictures. The first section's settings stay: it has the school's header."""
    document.element.body[:] = [deepcopy(document.sections[0]._sectPr)]
    for name, link in list(document.part.rels.items()):
        if link.reltype.rpartition("/")[2] in ("image", "hyperlink", "oleObject"):
            del document.part.rels[name]


def _mirror_margins(document: Document) -> None:
    """Make the left and right margins change places on the back of each sheet, as the sealing line does."""
    settings = document.settings.element
    settings.remove_all("w:mirrorMargins")
    earlier_tags = {qn(f"w:{name}") for name in _BEFORE_MIRROR_MARGINS.split()}
    place = max((index + 1 for index, child in enumerate(settings) if child.tag in earlier_tags), default=0)
    settings.insert(place, _parse_elements("<w:mirrorMargins/>")[0])


def _set_up_sheet(document: Document, layout: Layout) -> tuple[float, float]:
    """Set the sheet's size, margins and columns. Return the width and height of a column, in points."""
    section, columns = document.sections[0], layout.columns
    width, height = Cm(21 * columns), Cm(29.7)
    section.page_width, section.page_height = width, height
    section.orientation = WD_ORIENT.LANDSCAPE if columns > 1 else WD_ORIENT.PORTRAIT

    margins = (section.left_margin, section.right_margin, section.top_margin, section.bottom_margin)
    left, right, top, bottom = (_USUAL_MARGIN if margin is None else abs(margin) for margin in margins)
    bottom = max(bottom, _FOOTER_MARGIN)
    if layout.sealed:
        left = max(left, _SEALED_MARGIN)
        _mirror_margins(document)
    section.left_margin, section.right_margin = Emu(left), Emu(right)
    section.top_margin, section.bottom_margin = Emu(top), Emu(bottom)
    section.footer_distance = Cm(0.8)
    section.gutter = section.gutter or Cm(0)
    section.header_distance = section.header_distance or Cm(1)

    section._sectPr.remove_all("w:cols")
    [setting] = _parse_elements(f'<w:cols w:num="{columns}" w:space="{_COLUMN_GAP.twips}" w:sep="{columns - 1}"/>')
    section._sectPr.insert_element_before(setting, *(f"w:{name}" for name in _AFTER_COLUMNS.split()))

    text_width = width - left - right - section.gutter - _COLUMN_GAP * (columns - 1)
    column_width, column_height = Emu(text_width // columns).pt, Emu(height - top - bottom).pt
    return max(column_width, _SMALLEST_COLUMN_POINTS), max(column_height, _SMALLEST_COLUMN_POINTS)


def _copy_header_and_footer_to_even_pages(document: Document) -> None:
    """Give even pages a header and a footer of their own, because the sealing line in the footer changes sides."""
    section = document.sections[0]
    document.settings.odd_and_even_pages_header_footer = True
    for front, back in ((section.header, section.even_page_header), (section.footer, section.even_page_footer)):
        back.is_linked_to_previous = True
        back._element[:] = map(deepcopy, front._element)
        # The copy needs its own links to the pictures and addresses that it refers to.
        for element in back._element.iter():
            for attribute in (qn("r:embed"), qn("r:id"), qn("r:link")):
                if link := front.part.rels.get(element.get(attribute)):
                    target = link.target_ref if link.is_external else link.target_part
                    element.set(attribute, back.part.relate_to(target, link.reltype, link.is_external))


def _add_footers(document: Document, page: Page, writer: WordWriter, width: float) -> None:
    """Add the paper's name, the page's number, the QR code and any sealing line to each of the document's footers."""
    section = document.sections[0]
    if page.layout.sealed and not document.settings.odd_and_even_pages_header_footer:
        _copy_header_and_footer_to_even_pages(document)
    footers = {"front": section.footer}
    if document.settings.odd_and_even_pages_header_footer:
        footers["back"] = section.even_page_footer
    if section.different_first_page_header_footer:
        footers["first"] = section.first_page_footer
    template = templates().get_template("word/footer.xml.j2")
    for side, footer in footers.items():
        # The school's words and pictures stay. Its page numbers and empty lines go.
        for block in list(footer._element):
            has_page_number = "PAGE" in "".join(block.xpath(_FIELD_CODES))
            has_content = block.xpath(_PICTURES) or "".join(block.itertext()).strip()
            if has_page_number or not has_content:
                footer._element.remove(block)
        qr = ""
        if page.is_of_a_paper:
            qr = writer.picture(footer.part, qr_png(page.code), QR_POINTS, QR_POINTS, page.label)
        xml = template.render(page=page, words=page.words, write=writer, width=width, back=side == "back", qr=qr)
        footer._element.extend(_parse_elements(xml))


def word_file(page: Page) -> bytes:
    """Return the page as a .docx file."""
    document = read_reference(page.reference or default_reference())
    _clear_body(document)
    width, height = _set_up_sheet(document, page.layout)
    writer = WordWriter(page.language, document.part, width, height)
    template = templates().get_template("word/body.xml.j2")
    body = template.render(page=page, words=page.words, write=writer, width=width, styles=_ensure_styles(document))
    # The body goes before the section's settings, which must come last.
    document.element.body[:0] = _parse_elements(writer.fill_in_equations(body))
    columns = page.layout.columns
    _add_footers(document, page, writer, width * columns + _COLUMN_GAP.pt * (columns - 1))

    properties = document.core_properties
    properties.title = "".join(filter(str.isprintable, page.title))[:_LONGEST_TITLE]
    properties.author = properties.last_modified_by = ""
    # A fixed date keeps the bytes the same from run to run.
    properties.created = properties.modified = datetime(2000, 1, 1, tzinfo=UTC)
    return document_bytes(document)
