"""Writes WordprocessingML. Formulas are left as numbered slots, for pandoc to convert all at once."""

import re
from io import BytesIO
from itertools import count
from xml.sax.saxutils import escape

from docx.parts.story import StoryPart

from examsmith.documents.mathml import parse_math
from examsmith.documents.pandoc import equations
from examsmith.documents.pictures import svg_to_png
from examsmith.documents.writer import Writer, svg, templates
from generator.figures import Figure, text_width
from generator.text import Language

_STYLES = {
    "strong": "<w:b/>",
    "em": "<w:i/>",
    "underline": '<w:u w:val="single"/>',
    "code": '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>',
}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_FLUSH = '<w:ind w:left="0" w:firstLineChars="0" w:firstLine="0"/>'
_HANGING = '<w:ind w:left="420" w:hanging="300"/>'
_KEEP = "<w:keepNext/>"
_FREE = '<w:keepNext w:val="0"/>'


def xml_text(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text), {'"': "&quot;"})


def _apart(tex: str) -> list[str]:
    """LibreOffice breaks no formula, so those that stand side by side are written one by one."""
    pieces = [""]
    for piece in re.split(r"(\\q?quad\b)", tex):
        last = pieces[-1]
        closed = all(
            last.count(a) == last.count(b) for a, b in (("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right"))
        )
        if closed and re.fullmatch(r"\\q?quad", piece):
            pieces.append("")
        else:
            pieces[-1] += piece
    return [piece for piece in pieces if piece.strip()]


class WordWriter(Writer):
    """`width` and `height` are the room in a column, in points."""

    def __init__(self, language: Language, part: StoryPart, width: float, height: float) -> None:
        super().__init__(language)
        self._part = part
        self._width, self._height = width, height
        self._formulas: dict[str, int] = {}
        self._drawings = count(7001)

    def text(self, text: str) -> str:
        # Without the hint, Word sets Chinese quotation marks in the Latin font.
        hint = '<w:rFonts w:hint="eastAsia"/>' if self.language == "zh" and re.search("[“”‘’…—]", text) else ""
        return f'<w:r><w:rPr>{hint}</w:rPr><w:t xml:space="preserve">{xml_text(text)}</w:t></w:r>' if text else ""

    def styled(self, style: str, content: str) -> str:
        return content.replace("</w:rPr>", _STYLES[style] + "</w:rPr>")

    def sized(self, content: str, points: float) -> str:
        return content.replace("</w:rPr>", f'<w:sz w:val="{2 * points:.0f}"/></w:rPr>')

    def _slot(self, tex: str) -> str:
        # LibreOffice pairs these only if they stretch.
        tex = re.sub(r"(?<!\\left)\\l(floor|ceil)(.*?)(?<!\\right)\\r\1", r"\\left\\l\1\2\\right\\r\1", tex)
        return f"\0{self._formulas.setdefault(tex, len(self._formulas))}\0"

    def math(self, tex: str, display: bool) -> str:
        parse_math(tex)
        if not display:
            return self._slot(tex)
        slots = list(map(self._slot, _apart(tex)))
        content = f"<m:oMathPara>{slots[0]}</m:oMathPara>" if len(slots) == 1 else self.text("\u2003 ").join(slots)
        return self.paragraph(content, align="center")

    def with_equations(self, xml: str) -> str:
        converted = equations(list(self._formulas))
        return re.sub("\0(\\d+)\0", lambda slot: converted[int(slot[1])], xml)

    def drawing_id(self) -> int:
        return next(self._drawings)

    def picture(self, part: StoryPart, image: bytes, width: float, height: float, description: str) -> str:
        link, _ = part.get_or_add_image(BytesIO(image))
        size = f'cx="{width * 12700:.0f}" cy="{height * 12700:.0f}"'
        template = templates().get_template("word/picture.xml.j2")
        return template.render(link=link, size=size, id=self.drawing_id(), description=xml_text(description))

    def figure(self, name: str, figure: Figure, description: str) -> str:
        scale = min(1, self._width / figure.width, 0.85 * self._height / figure.height)
        picture = self.picture(
            self._part, svg_to_png(svg(figure)), figure.width * scale, figure.height * scale, description
        )
        return self.paragraph(picture, align="center")

    def table(self, rows: list[list[str]]) -> str:
        formulas = list(self._formulas)

        def width(cell: str) -> float:
            text = re.sub("\0(\\d+)\0", lambda slot: re.sub(r"\\[a-z]+|[{}]", "0", formulas[int(slot[1])]), cell)
            return 16 + text_width(re.sub("<.*?>", "", text), 11.5)

        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        if sum(widths) > self._width:
            narrow = self._width / len(widths)
            scale = (self._width - sum(w for w in widths if w <= narrow)) / sum(w for w in widths if w > narrow)
            widths = [w if w <= narrow else w * scale for w in widths]
        return templates().get_template("word/table.xml.j2").render(rows=rows, widths=widths, write=self)

    def items(self, items: list[str], numbered: bool) -> str:
        written = []
        for number, item in enumerate(items, start=1):
            bullet = self.text(f"{number}." if numbered else "•") + "<w:r><w:tab/></w:r>"
            item = (item or self.paragraph("")).replace(_FLUSH, _HANGING, 1).replace(_FLUSH, '<w:ind w:left="420"/>')
            written.append(item.replace("</w:pPr>", "</w:pPr>" + bullet, 1))
        return "".join(written)

    def paragraph(self, content: str, leads_in: bool = False, align: str = "left", gap: int = 3) -> str:
        # A school's fixed line pitch would cut off a matrix or a picture.
        tall = ' w:line="240" w:lineRule="auto"' if "\0" in content or "<w:drawing" in content else ""
        spacing = f'<w:spacing w:before="{20 * gap}" w:after="{20 * gap}"{tall}/>'
        return (
            f'<w:p><w:pPr>{_KEEP if leads_in else _FREE}{spacing}{_FLUSH}<w:jc w:val="{align}"/></w:pPr>{content}</w:p>'
        )

    def kept(self, blocks: str) -> str:
        """On one page with what follows."""
        return blocks.replace(_FREE, _KEEP)

    def centred(self, blocks: str) -> str:
        return blocks.replace('<w:jc w:val="left"/>', '<w:jc w:val="center"/>')

    def line_break(self) -> str:
        return "<w:r><w:br/></w:r>"
