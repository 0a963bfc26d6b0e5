"""What pandoc leaves undone in the Word report: ruled tables, centred captions and page numbers."""

from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from examsmith.documents.word_reference import read_reference, saved

_W = nsdecls("w")
_SIDES = ("top", "left", "bottom", "right", "insideH", "insideV")
_RULES = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="808080"/>' for side in _SIDES)
_MARGINS = f'<w:tblCellMar {_W}><w:left w:w="45" w:type="dxa"/><w:right w:w="45" w:type="dxa"/></w:tblCellMar>'
_SMALL = Pt(9)
_ROWS_KEPT_TOGETHER = 15


def _rule(table: Any) -> None:
    borders = parse_xml(f"<w:tblBorders {_W}>{_RULES}</w:tblBorders>")
    table._tbl.tblPr.insert_element_before(borders, "w:shd", "w:tblLayout", "w:tblCellMar", "w:tblLook", "w:tblCaption")
    table._tbl.tblPr.insert_element_before(parse_xml(_MARGINS), "w:tblLook", "w:tblCaption")
    rows = table._tbl.tr_lst
    for index, row in enumerate(rows):
        row.get_or_add_trPr().insert(0, parse_xml(f"<w:cantSplit {_W}/>"))
        for cell in row.tc_lst:
            cell.get_or_add_tcPr().append(parse_xml(f'<w:vAlign {_W} w:val="center"/>'))
            for paragraph in (Paragraph(element, table) for element in cell.p_lst):
                paragraph.paragraph_format.keep_with_next = index < min(len(rows) - 1, _ROWS_KEPT_TOGETHER)
                for run in paragraph.runs:
                    run.font.size, run.bold = _SMALL, run.bold or index == 0


def _set(paragraph: Paragraph) -> None:
    style, layout = (paragraph._p.style or "").replace(" ", ""), paragraph.paragraph_format
    name = (paragraph.style.name or "").replace(" ", "") if paragraph.style else ""
    if paragraph._p.xpath(".//w:drawing"):
        layout.alignment, layout.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
    elif {style, name} & {"TableCaption", "ImageCaption"}:
        layout.alignment = WD_ALIGN_PARAGRAPH.CENTER
        layout.space_before, layout.space_after = Pt(8), Pt(3)
        for run in paragraph.runs:
            run.bold, run.italic, run.font.size = True, False, _SMALL
    elif "TableNote" in (style, name):
        layout.space_before, layout.space_after = Pt(3), Pt(3)
        for run in paragraph.runs:
            run.font.size = _SMALL


def finished(data: bytes) -> bytes:
    document = read_reference(data)
    for table in document.tables:
        _rule(table)
    for paragraph in document.paragraphs:
        _set(paragraph)
    # A school's own footer stays as it is.
    if (footer := document.sections[-1].footer).is_linked_to_previous:
        number = footer.paragraphs[0]
        number.alignment = WD_ALIGN_PARAGRAPH.CENTER
        number._p.append(parse_xml(f'<w:fldSimple {_W} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    return saved(document)
