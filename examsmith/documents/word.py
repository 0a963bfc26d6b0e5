"""Writes a page as a Word document, inside a reference document."""

from copy import deepcopy
from datetime import UTC, datetime
from typing import Any

from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Emu

from examsmith.documents.pages import Layout, Page
from examsmith.documents.pictures import qr_png
from examsmith.documents.word_reference import default_reference, read_reference, saved, styles_by_name
from examsmith.documents.word_writer import WordWriter, xml_text
from examsmith.documents.writer import templates

_NAMESPACES = nsdecls("w", "m", "r", "wp", "a", "pic")
_STYLES = ("Title", "Heading 1", "Heading 2")
_SEALED_MARGIN, _COLUMN_GAP = Cm(3.2), Cm(2)
# What the schemas put before mirrorMargins in the settings, and after cols in a section.
_BEFORE_MIRROR = (
    "writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries "
    "displayBackgroundShape printPostScriptOverText printFractionalCharacterWidth printFormsData embedTrueTypeFonts "
    "embedSystemFonts saveSubsetFonts saveFormsData"
)
_AFTER_COLUMNS = "formProt vAlign noEndnote titlePg textDirection bidi rtlGutter docGrid printerSettings"


def _elements(xml: str) -> list[Any]:
    return list(parse_xml(f"<w:body {_NAMESPACES}>{xml}</w:body>"))


def _style_ids(document: Document) -> dict[str, str]:
    """Chinese Word numbers its styles, and leaves out those that a document does not use."""
    ids = {name: style.style_id for name, style in styles_by_name(document).items()}
    for name in (name for name in _STYLES if name.casefold() not in ids):
        ours = styles_by_name(read_reference(default_reference()))[name.casefold()].element
        for link in ours.xpath("w:basedOn | w:next | w:link"):
            ours.remove(link)
        document.styles.element.append(ours)
        ids[name.casefold()] = ours.styleId
    return {name: xml_text(ids[name.casefold()]) for name in _STYLES}


def _empty(document: Document) -> None:
    """Only the first section's settings stay, since it is the one with the school's header."""
    body, first = document.element.body, document.sections[0]._sectPr
    body[:] = [deepcopy(first)]
    for name, link in list(document.part.rels.items()):
        if link.reltype.rpartition("/")[2] in ("image", "hyperlink", "oleObject"):
            del document.part.rels[name]


def _set_page(document: Document, layout: Layout) -> tuple[float, float]:
    """The width and height of a column, in points."""
    section, columns = document.sections[0], layout.columns
    width, height = Cm(21 * columns), Cm(29.7)
    left, right, top, bottom = (
        Cm(2) if margin is None else abs(margin)
        for margin in (section.left_margin, section.right_margin, section.top_margin, section.bottom_margin)
    )
    left, bottom = max(left, _SEALED_MARGIN * layout.sealed), max(bottom, Cm(2.2))
    section.page_width, section.page_height = width, height
    section.orientation = WD_ORIENT.LANDSCAPE if columns > 1 else WD_ORIENT.PORTRAIT
    section.left_margin, section.right_margin = Emu(left), Emu(right)
    section.top_margin, section.bottom_margin = Emu(top), Emu(bottom)
    section.footer_distance, section.gutter = Cm(0.8), section.gutter or Cm(0)
    section.header_distance = section.header_distance or Cm(1)
    section._sectPr.remove_all("w:cols")
    [split] = _elements(f'<w:cols w:num="{columns}" w:space="{_COLUMN_GAP.twips}" w:sep="{columns - 1}"/>')
    section._sectPr.insert_element_before(split, *(f"w:{name}" for name in _AFTER_COLUMNS.split()))
    if layout.sealed:
        settings = document.settings.element
        settings.remove_all("w:mirrorMargins")
        earlier = {qn(f"w:{name}") for name in _BEFORE_MIRROR.split()}
        place = max((index + 1 for index, child in enumerate(settings) if child.tag in earlier), default=0)
        settings.insert(place, _elements("<w:mirrorMargins/>")[0])
    room = width - left - right - section.gutter - _COLUMN_GAP * (columns - 1)
    return max(Emu(room // columns).pt, 144), max(Emu(height - top - bottom).pt, 144)


def _same_on_the_back(document: Document) -> None:
    """The seal changes sides, so even pages need a header and a footer of their own."""
    section = document.sections[0]
    document.settings.odd_and_even_pages_header_footer = True
    for front, back in ((section.header, section.even_page_header), (section.footer, section.even_page_footer)):
        back.is_linked_to_previous = True
        back._element[:] = map(deepcopy, front._element)
        for element in back._element.iter():
            for name in (qn("r:embed"), qn("r:id"), qn("r:link")):
                if link := front.part.rels.get(element.get(name)):
                    target = link.target_ref if link.is_external else link.target_part
                    element.set(name, back.part.relate_to(target, link.reltype, link.is_external))


def _add_footers(document: Document, page: Page, write: WordWriter, width: float) -> None:
    section = document.sections[0]
    if page.layout.sealed and not document.settings.odd_and_even_pages_header_footer:
        _same_on_the_back(document)
    footers = [(section.footer, False)]
    footers += [(section.even_page_footer, True)] * document.settings.odd_and_even_pages_header_footer
    footers += [(section.first_page_footer, False)] * section.different_first_page_header_footer
    for footer, back in footers:
        for block in list(footer._element):
            fields = "".join(block.xpath(".//*[local-name()='instrText']/text() | .//@*[local-name()='instr']"))
            pictured = block.xpath(".//*[local-name()='drawing' or local-name()='pict']")
            if "PAGE" in fields or not (pictured or "".join(block.itertext()).strip()):
                footer._element.remove(block)
        qr = write.picture(footer.part, qr_png(page.code), 32, 32, page.label) if page.is_of_a_paper else ""
        template = templates().get_template("word/footer.xml.j2")
        xml = template.render(page=page, words=page.words, write=write, width=width, back=back, qr=qr)
        footer._element.extend(_elements(xml))


def word_file(page: Page) -> bytes:
    document = read_reference(page.reference or default_reference())
    _empty(document)
    width, height = _set_page(document, page.layout)
    write = WordWriter(page.language, document.part, width, height)
    template = templates().get_template("word/body.xml.j2")
    body = template.render(page=page, words=page.words, write=write, width=width, styles=_style_ids(document))
    document.element.body[:0] = _elements(write.with_equations(body))
    columns = page.layout.columns
    _add_footers(document, page, write, width * columns + _COLUMN_GAP.pt * (columns - 1))
    about = document.core_properties
    about.title, about.author, about.last_modified_by = "".join(filter(str.isprintable, page.title))[:255], "", ""
    about.created = about.modified = datetime(2000, 1, 1, tzinfo=UTC)
    return saved(document)
