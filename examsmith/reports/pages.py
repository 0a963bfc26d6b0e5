"""Writes a document as one HTML page, from which the Word file is made too."""

from collections.abc import Callable
from html import escape

from examsmith.documents.pandoc import docx
from examsmith.documents.writer import templates
from examsmith.reports.blocks import Document, Paragraph, Table, written
from examsmith.reports.plots import description, svg
from generator.figures import text_width
from generator.text import Language, Text

_COMMENTS = Text("Teacher's analysis and planned changes", "教师分析与改进措施")
_SIGNATURES = (
    Text("Teacher:", "任课教师："),
    Text("Head of department:", "系（教研室）主任："),
    Text("Date:", "日期："),
)
_WORDY, _WIDEST = 62, 240


def _numbered(place: int, title: Text, language: Language) -> str:
    return f"{'一二三四五六七八九十'[place - 1]}、{title.zh}" if language == "zh" else f"{place}. {title.en}"


def _wordy_columns(table: Table, language: Language) -> set[int]:
    """Those that read better from the left."""
    cells = ((column, cell) for row in table.rows for column, cell in enumerate(row) if isinstance(cell, Text))
    return {column for column, cell in cells if text_width(cell[language]) > _WORDY}


def _widths(table: Table, language: Language) -> list[int]:
    """In per cent, since Word does not fit columns to their text."""
    needs = []
    for column, heading in enumerate(table.header):
        words = [text_width(word, 12) for word in written(heading, language).split()]
        cells = [text_width(written(row[column], language)) for row in table.rows]
        needs.append(12 + min(_WIDEST, max(words + cells)))
    # What is too wide for the page comes off the widest column, which has words to wrap.
    while sum(needs) > 530 and max(needs) > 85:
        needs[needs.index(max(needs))] -= 5
    return [max(1, round(100 * need / sum(needs))) for need in needs]


def _page(document: Document, picture: Callable[[Table], str], for_word: bool) -> str:
    language = document.language
    sections = [
        (blocks, section.title)
        for section in document.sections
        if (blocks := [one for one in section.blocks if isinstance(one, Paragraph) or one.only != "workbook"])
    ]
    return (
        templates()
        .get_template("reports/report.html.j2")
        .render(
            document=document,
            sections=sections,
            for_word=for_word,
            picture=picture,
            comments=_COMMENTS,
            signatures=_SIGNATURES,
            say=lambda cell: written(cell, language),
            numbered=lambda place, title: _numbered(place, title, language),
            wordy_columns=lambda table: _wordy_columns(table, language),
            widths=lambda table: _widths(table, language),
        )
    )


def html_text(document: Document) -> str:
    return _page(document, lambda table: svg(table, table.plot, document.language) if table.plot else "", False)


def docx_bytes(document: Document, reference: bytes | None = None) -> bytes:
    from examsmith.documents.pictures import svg_to_png
    from examsmith.documents.word_reference import default_reference
    from examsmith.reports.word_finish import finished

    pictures: dict[str, bytes] = {}

    def picture(table: Table) -> str:
        assert table.plot
        name = f"plot-{len(pictures)}.png"
        pictures[name] = svg_to_png(svg(table, table.plot, document.language))
        return f'<img src="{name}" width="560" alt="{escape(description(table, table.plot, document.language))}">'

    return finished(docx(_page(document, picture, True), "html", pictures, reference or default_reference()))
