"""Writes a passage as the XML inside a Word document.

In that XML, `w:p` is a paragraph, `w:r` is a run of text in one style, and `w:pPr` and `w:rPr` hold their properties.
Pandoc is slow to start, so each formula is first written as a numbered placeholder, and all are converted at the end.
"""

import re
from io import BytesIO
from itertools import count
from xml.sax.saxutils import escape

from docx.parts.story import StoryPart

from examsmith.documents.mathml import parse_math
from examsmith.documents.pandoc import word_equations
from examsmith.documents.pictures import svg_to_png
from examsmith.documents.svg import svg
from examsmith.documents.writer import Writer, fit_columns, templates
from generator.figures import Figure, text_width
from generator.text import Language

# Word measures pictures in EMUs, and spacing in twips.
_EMUS_IN_A_POINT = 12700
_TWIPS_IN_A_POINT = 20
_TALLEST_FIGURE = 0.85
"""As a share of the column's height."""
# These two are in points. The font's size is generous, because a school's document may have a larger one than ours.
_CELL_PADDING = 16
_CELL_FONT_SIZE = 11.5
# High enough to be clear of the pictures in a school's header.
_FIRST_DRAWING_ID = 7001

_STYLES = {
    "strong": "<w:b/>",
    "em": "<w:i/>",
    "underline": '<w:u w:val="single"/>',
    "code": '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>',
}
_NO_INDENT = '<w:ind w:left="0" w:firstLineChars="0" w:firstLine="0"/>'
_BULLET_INDENT = '<w:ind w:left="420" w:hanging="300"/>'
_ITEM_INDENT = '<w:ind w:left="420"/>'
_TAB = "<w:r><w:tab/></w:r>"
_KEEP_WITH_NEXT = "<w:keepNext/>"
_MAY_END_A_PAGE = '<w:keepNext w:val="0"/>'

_NOT_ALLOWED_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_XML_TAG = re.compile("<.*?>")
# Punctuation that both Latin and Chinese fonts have, in different shapes.
_SHARED_PUNCTUATION = re.compile("[“”‘’…—]")
# A formula's number between two NULs, which no text can hold.
_PLACEHOLDER = re.compile("\0(\\d+)\0")
_WIDE_SPACE = re.compile(r"(\\q?quad\b)")
_TEX_PAIRS = (("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right"))
_TEX_MARKUP = re.compile(r"\\[a-z]+|[{}]")
# \lfloor x \rfloor or \lceil x \rceil, with no \left and \right.
_PLAIN_FLOOR_OR_CEILING = re.compile(r"(?<!\\left)\\l(floor|ceil)(.*?)(?<!\\right)\\r\1")
# [0, 1) or (0, 1], with no \left and \right.
_HALF_OPEN_INTERVAL = re.compile(r"(?<!\\left)(?=\[[^][()]*\)|\([^][()]*\])([\[(][^][()]*,[^][()]*)([)\]])")


def xml_text(text: str) -> str:
    """Escape text for an XML element or attribute."""
    return escape(_NOT_ALLOWED_IN_XML.sub(" ", text), {'"': "&quot;"})


def _split_at_wide_spaces(tex: str) -> list[str]:
    """Split TeX at each \\quad or \\qquad that is outside all brackets, since LibreOffice never wraps a formula."""
    formulas = [""]
    for piece in _WIDE_SPACE.split(tex):
        so_far = formulas[-1]
        is_outside_brackets = all(so_far.count(opener) == so_far.count(closer) for opener, closer in _TEX_PAIRS)
        if is_outside_brackets and _WIDE_SPACE.fullmatch(piece):
            formulas.append("")
        else:
            formulas[-1] += piece
    return [formula for formula in formulas if formula.strip()]


class WordWriter(Writer):
    """Writes the body of one document. Pictures are stored in `part`.

    `width` and `height` are the room in a column, in points.
    """

    def __init__(self, language: Language, part: StoryPart, width: float, height: float) -> None:
        super().__init__(language)
        self._part = part
        self._width, self._height = width, height
        self._formula_numbers: dict[str, int] = {}
        self._drawing_ids = count(_FIRST_DRAWING_ID)

    def text(self, text: str) -> str:
        if not text:
            return ""
        # Without the hint, Word sets Chinese quotation marks in the Latin font.
        hint = '<w:rFonts w:hint="eastAsia"/>' if self.language == "zh" and _SHARED_PUNCTUATION.search(text) else ""
        return f'<w:r><w:rPr>{hint}</w:rPr><w:t xml:space="preserve">{xml_text(text)}</w:t></w:r>'

    def styled(self, style: str, content: str) -> str:
        return content.replace("</w:rPr>", _STYLES[style] + "</w:rPr>")

    def sized(self, content: str, points: float) -> str:
        """Set the size of the content's font, which Word counts in half points."""
        return content.replace("</w:rPr>", f'<w:sz w:val="{2 * points:.0f}"/></w:rPr>')

    def _placeholder_for(self, tex: str) -> str:
        # LibreOffice pairs these brackets only if they stretch.
        tex = _PLAIN_FLOOR_OR_CEILING.sub(r"\\left\\l\1\2\\right\\r\1", tex)
        tex = _HALF_OPEN_INTERVAL.sub(r"\\left\1\\right\2", tex)
        number = self._formula_numbers.setdefault(tex, len(self._formula_numbers))
        return f"\0{number}\0"

    def math(self, tex: str, display: bool) -> str:
        # This refuses bad TeX with the same message as the other formats give.
        parse_math(tex)
        if not display:
            return self._placeholder_for(tex)
        formulas = [self._placeholder_for(formula) for formula in _split_at_wide_spaces(tex)]
        if len(formulas) == 1:
            return self.paragraph(f"<m:oMathPara>{formulas[0]}</m:oMathPara>", align="center")
        return self.paragraph(self.text("\u2003 ").join(formulas), align="center")

    def fill_in_equations(self, xml: str) -> str:
        """Return the finished XML, with a Word equation in place of each placeholder."""
        equations = word_equations(list(self._formula_numbers))
        return _PLACEHOLDER.sub(lambda placeholder: equations[int(placeholder[1])], xml)

    def drawing_id(self) -> int:
        """Return a number that no other picture or shape in the document has."""
        return next(self._drawing_ids)

    def picture(self, part: StoryPart, image: bytes, width: float, height: float, description: str) -> str:
        """Store an image in `part`, which is the body or a footer, and return the run that shows it."""
        link, _ = part.get_or_add_image(BytesIO(image))
        size = f'cx="{width * _EMUS_IN_A_POINT:.0f}" cy="{height * _EMUS_IN_A_POINT:.0f}"'
        template = templates().get_template("word/picture.xml.j2")
        return template.render(link=link, size=size, id=self.drawing_id(), description=xml_text(description))

    def figure(self, name: str, figure: Figure, description: str) -> str:
        scale = min(1, self._width / figure.width, _TALLEST_FIGURE * self._height / figure.height)
        image = svg_to_png(svg(figure))
        picture = self.picture(self._part, image, figure.width * scale, figure.height * scale, description)
        return self.paragraph(picture, align="center")

    def table(self, rows: list[list[str]]) -> str:
        formulas = list(self._formula_numbers)

        def width_of(cell: str) -> float:
            # A formula is measured by its TeX, with each command and brace as wide as a digit.
            text = _PLACEHOLDER.sub(lambda placeholder: _TEX_MARKUP.sub("0", formulas[int(placeholder[1])]), cell)
            return _CELL_PADDING + text_width(_XML_TAG.sub("", text), _CELL_FONT_SIZE)

        widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
        template = templates().get_template("word/table.xml.j2")
        return template.render(rows=rows, widths=fit_columns(widths, self._width), write=self)

    def columns(self, rows: list[list[str]]) -> str:
        count = len(rows[0])
        stops = (round(_TWIPS_IN_A_POINT * self._width * column / count) for column in range(1, count))
        tabs = "".join(f'<w:tab w:val="left" w:pos="{stop}"/>' for stop in stops)
        paragraph = self.paragraph(self.line_break().join(_TAB.join(row) for row in rows))
        return paragraph.replace("<w:spacing", f"<w:tabs>{tabs}</w:tabs><w:spacing", 1)

    def items(self, items: list[str], numbered: bool) -> str:
        written = []
        for number, item in enumerate(items, start=1):
            bullet = self.text(f"{number}." if numbered else "•") + _TAB
            paragraphs = item or self.paragraph("")
            # The bullet goes in the item's first paragraph, and the others line up with its text.
            paragraphs = paragraphs.replace(_NO_INDENT, _BULLET_INDENT, 1).replace(_NO_INDENT, _ITEM_INDENT)
            written.append(paragraphs.replace("</w:pPr>", "</w:pPr>" + bullet, 1))
        return "".join(written)

    def paragraph(self, content: str, leads_in: bool = False, align: str = "left", gap: int = 3) -> str:
        """Write a paragraph, with `gap` points of space above and below it."""
        # A school's fixed line pitch would cut off a matrix or a picture.
        may_be_tall = "\0" in content or "<w:drawing" in content
        pitch = ' w:line="240" w:lineRule="auto"' if may_be_tall else ""
        twips = _TWIPS_IN_A_POINT * gap
        spacing = f'<w:spacing w:before="{twips}" w:after="{twips}"{pitch}/>'
        keeping = _KEEP_WITH_NEXT if leads_in else _MAY_END_A_PAGE
        return f'<w:p><w:pPr>{keeping}{spacing}{_NO_INDENT}<w:jc w:val="{align}"/></w:pPr>{content}</w:p>'

    def keep_with_next(self, paragraphs: str) -> str:
        """Make written paragraphs stay on one page with what follows them."""
        return paragraphs.replace(_MAY_END_A_PAGE, _KEEP_WITH_NEXT)

    def centre(self, paragraphs: str) -> str:
        return paragraphs.replace('<w:jc w:val="left"/>', '<w:jc w:val="center"/>')

    def line_break(self) -> str:
        return "<w:r><w:br/></w:r>"
