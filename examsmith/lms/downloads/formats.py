"""Recognises an LMS's download among other files, and reads it, be it HTML, JSON, CSV or a workbook."""

import re
from html.parser import HTMLParser
from pathlib import Path

from examsmith.files.disk import decode, errors_naming
from examsmith.files.problem_files import parse_json
from examsmith.lms.downloads import canvas, moodle
from examsmith.lms.downloads.attempts import Download
from examsmith.tables.reading import Row, Table, tables_in
from generator.errors import InputError
from generator.text import Text, as_text

# How each format begins, after any byte-order mark.
_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|html|table|meta)", re.IGNORECASE)
_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*\[\s*[\[{]")
_NOT_A_REPORT = Text(
    "this does not have the headings of Moodle's Responses report; download that as an HTML table",
    "表头与 Moodle 的作答报告不符；请以 HTML 表格格式下载该报告",
)


class _TableParser(HTMLParser):
    """Gathers the text of a page's table cells. Each cell is a list of pieces, and `is_closed` says the table ended."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self.is_closed = self._in_cell = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr":
            self.rows.append([])
            self.is_closed = self._in_cell = False
        elif tag in ("td", "th") and self.rows:
            self.rows[-1].append([])
            self._in_cell = True
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._in_cell = False
        elif tag == "table":
            self.is_closed = True

    def handle_data(self, data: str) -> None:
        if self._in_cell:
            self.rows[-1][-1].append(data)


def _html_rows(text: str) -> list[list[str]]:
    parser = _TableParser()
    parser.feed(text)
    if parser.rows and not parser.is_closed:
        raise InputError(Text("the table breaks off; download it again", "表格不完整；请重新下载"))
    return [["".join(cell) for cell in row] for row in parser.rows]


def _json_rows(text: str) -> list[list[str]]:
    """Read Moodle's JSON as a header and rows. It is a list of sheets of records, or in old versions just one sheet."""
    records = []
    for sheet in parse_json(text):
        records += sheet if isinstance(sheet, list) else [sheet]
    if not records or not all(isinstance(record, dict) for record in records):
        raise InputError(
            Text(
                "this JSON has no headings; if it is Moodle's Responses report, download that as HTML",
                "这个 JSON 文件没有表头；如果它是 Moodle 的作答报告，请改用 HTML 格式下载",
            )
        )
    header = list(records[0])
    rows = [header]
    for record in records:
        rows.append(["" if record.get(name) is None else str(record[name]) for name in header])
    return rows


def _read_html_or_json(name: str, data: bytes) -> Download:
    is_html = bool(_HTML.match(data))
    cells = _html_rows(decode(data)) if is_html else _json_rows(decode(data))
    rows = [Row(number, row) for number, row in enumerate(cells, start=1) if any(map(str.strip, row))]
    if not rows or not moodle.is_header(rows[0]):
        raise InputError(_NOT_A_REPORT)
    return moodle.read(Table(as_text(name), rows[0], rows[1:], []), is_html)


def read_downloads(name: str, data: bytes) -> list[Download]:
    """Read each LMS report in a file, which errors call `name`. Any other kind of file gives an empty list."""
    with errors_naming(Path(name)):
        if _HTML.match(data) or _JSON.match(data):
            return [_read_html_or_json(name, data)]
        tables = tables_in(data, name, lambda row: moodle.is_header(row) or canvas.is_header(row))
    return [
        canvas.read(table) if canvas.is_header(table.header) else moodle.read(table, is_html=False) for table in tables
    ]
