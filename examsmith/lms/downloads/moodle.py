"""Reads Moodle's Responses report, in English or Chinese.

Each row is an attempt. After the student's details come the columns "Question 1", "Response 1" and so on.
"""

import re
from collections import Counter
from fractions import Fraction
from typing import Literal

from examsmith.lms.downloads.attempts import Attempt, Download, Entries, Response
from examsmith.tables.reading import Row, Table, tidy
from generator.text import Text

# The headings that each column may have, as `_headings` writes them.
_IDS = {
    "ID number": "idnumber 学号",
    "Username": "username 用户名",
    "Email address": "emailaddress email 电子邮件地址 email地址 电子邮件 邮箱",
}
_FIRST_NAME = "firstname 名 名字"
_LAST_NAME = "lastname surname 姓 姓氏"
_STATE = "status state 状态"
_STARTED = "started startedon 开始于 开始时间"
_COMPLETED = "completed 完成 完成于 完成时间"

# What the column of states may hold.
_FINISHED = ("finished", "已结束", "结束", "完成", "已完成")
# Since Moodle 5.0. A response is summarised when it is graded, which comes later.
_SUBMITTED = ("submitted", "已提交")
_NO_ATTEMPT = ("-", "not started", "未开始", "尚未开始")

_QUESTION = re.compile(r"(?:question|试题|题目|问题)(\d{1,4})")
_RESPONSE = re.compile(r"(?:response|回答|作答|答题)(\d{1,4})")
# A student's id, such as s2023001, or a paper's stamp.
_ID_OR_STAMP = re.compile(r"[a-z]{0,3}\d{3,}|es[0-9a-f]{8}\w+")
# Such as Grade/10.00.
_GRADE = re.compile(r"(?:grade|成绩|评分|分数) ?/ ?(\d{1,5}(?:[.,]\d{1,5})?)", re.IGNORECASE)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Newer versions put an apostrophe before what a spreadsheet would run as a formula.
_FORMULA_GUARD = re.compile(r"^'(?=\s*[-=+@])")
# Such as "part 1:", in any language. The group is the word before the number.
_FIRST_LABEL = re.compile(r"([^\W\d][^\d:：;]{0,30})1 ?[:：]")

_NO_QUESTIONS = Text(
    "this Moodle report lacks the questions' text, which tells each student's variant",
    "这份 Moodle 报告缺少题干，无法判断每名学生做的是哪个变式",
)
_NO_RESPONSES = Text("this Moodle report lacks the responses", "这份 Moodle 报告缺少学生的作答")
_HOW_TO_DOWNLOAD = Text(
    "; in the quiz's Results, Responses, tick 'question text' and 'response', show the report, and download it",
    "；请在测验的作答报告页面勾选题干（“question text”）和作答（“response”），显示报告后再下载",
)
_NO_IDS = Text(
    "no column has an ID number, username or email address; "
    "ask Moodle's administrator to add one to 'Show user identity'",
    "没有学号、用户名或电子邮箱列；请 Moodle 管理员在“Show user identity”设置中加入其中一项",
)


def _headings(header: Row) -> list[str]:
    """Return the headings in lower case, with only their letters and digits, as the JSON download has them."""
    return [re.sub(r"[\W_]", "", tidy(cell).casefold()) for cell in header.cells]


def _column(headings: list[str], names: str) -> int | None:
    """Return the first column with one of these headings, which spaces separate."""
    return next((index for index, heading in enumerate(headings) if heading in names.split()), None)


def _numbered_columns(headings: list[str], pattern: re.Pattern[str]) -> dict[str, int]:
    """Map each number in headings such as "Response 3" to its column."""
    return {found[1]: index for index, heading in enumerate(headings) if (found := pattern.fullmatch(heading))}


def is_header(row: Row) -> bool:
    """Tell whether a row is the header of a Responses report."""
    headings = _headings(row)
    has_times = None not in (_column(headings, _STATE), _column(headings, _STARTED), _column(headings, _COMPLETED))
    # A student's answer in a response file may read "回答2" too, but that row has an id or a paper's stamp.
    is_a_students_row = any(_ID_OR_STAMP.fullmatch(heading) for heading in headings)
    return has_times or (bool(_numbered_columns(headings, _RESPONSE)) and not is_a_students_row)


def _read_time(text: str) -> tuple[int, ...]:
    """Read a time such as "3 May 2025 2:05 PM" or "2025年5月3日 14:05" as numbers, the year first, or else as ()."""
    text = tidy(text).casefold()[:100]
    time = re.search(r"(\d\d?):(\d\d)(?::(\d\d))?", text)
    if not time:
        return ()
    date = [int(digits) for digits in re.findall(r"\d+", text[: time.start()])]
    month = next((number for number, name in enumerate(_MONTHS, start=1) if name in text), None)
    if month and len(date) == 2:
        date = [max(date), month, min(date)]
    begins_with_a_year = len(date) == 3 and date[0] > 1000
    if not begins_with_a_year:
        return ()
    hour = int(time[1])
    if half_of_day := re.search("am|上午|pm|下午", text):
        hour %= 12
        if half_of_day[0] in ("pm", "下午"):
            hour += 12
    return (*date, hour, int(time[2]), int(time[3] or 0))


def _full_name(first: str, last: str) -> str:
    """Join the two names. A Chinese name has the family name first, and no space."""
    if re.fullmatch("[\u3400-\u9fff]+", last + first):
        return last + first
    return " ".join(f"{first} {last}".split())


def _state(word: str) -> Literal["finished", "unfinished", "none"]:
    if word in _FINISHED + _SUBMITTED:
        return "finished"
    return "none" if word in _NO_ATTEMPT else "unfinished"


def _response(row: Row, number: str, question: str, cell: str, is_html: bool, is_graded: bool) -> Response:
    """Read one response's cell, where a dash stands for no answer."""
    text = (cell if is_html else _FORMULA_GUARD.sub("", cell)).replace("\r\n", "\n")
    if text.strip() == "-" or not (is_graded or text.strip()):
        return Response(f"question {number}", question, "", is_withheld=not is_graded)
    return Response(f"question {number}", question, text, is_stripped=not is_html, is_trimmed=bool(row.sheet))


def _maximum(header: Row) -> Fraction | None:
    """Read the quiz's maximum grade from a heading such as Grade/10.00."""
    found = next(filter(None, (_GRADE.fullmatch(tidy(cell)) for cell in header.cells)), None)
    return Fraction(found[1].replace(",", ".")) if found else None


def read(table: Table, is_html: bool) -> Download:
    """Read the report's attempts. Only the HTML download keeps a response just as it was typed."""
    headings = _headings(table.header)
    questions, responses = _numbered_columns(headings, _QUESTION), _numbered_columns(headings, _RESPONSE)
    if not responses or responses.keys() - questions.keys():
        raise table.error(table.header, (_NO_QUESTIONS if responses else _NO_RESPONSES) + _HOW_TO_DOWNLOAD)
    ids = {name: index for name, names in _IDS.items() if (index := _column(headings, names)) is not None}
    if not ids:
        raise table.error(table.header, _NO_IDS)
    first, last = _column(headings, _FIRST_NAME), _column(headings, _LAST_NAME)
    state, started = _column(headings, _STATE), _column(headings, _STARTED)
    attempts = []
    for row in table.rows:
        if row.cells == table.header.cells:
            continue
        word = "finished" if state is None else tidy(row[state]).casefold()
        standing, is_graded = _state(word), word not in _SUBMITTED
        if standing == "finished" and len(row.cells) <= max(responses.values()):
            raise table.error(
                row,
                Text(
                    "it has fewer cells than the header; download the report again",
                    "这一行的单元格比表头少；请重新下载报告",
                ),
            )
        attempts.append(
            Attempt(
                row,
                {name: tidy(row[index]) for name, index in ids.items()},
                _full_name(row[first], row[last]),
                state=standing,
                order=_read_time(row[started]),
                responses=[
                    _response(row, n, row[questions[n]], row[index], is_html, is_graded)
                    for n, index in responses.items()
                ],
            )
        )
    return Download("moodle", table, attempts, _maximum(table.header))


def entries(text: str, count: int) -> Entries:
    """Split a response such as `part 1: 4; part 2: B`, in any language, into its `count` blanks.

    A blank counts only if the next one's label follows it. Otherwise the download may have lost some of it.
    """
    if not (first := _FIRST_LABEL.match(text)):
        return {0: text} if count == 1 else {}
    _, *pieces = re.split(rf"(?:^|[;；] ?){re.escape(first[1])}(\d{{1,4}}) ?[:：]", text)
    numbers = [int(number) for number in pieces[::2]]
    if max(Counter(numbers).values()) > 1 or max(numbers) > count:
        return {}
    next_numbers = [*numbers[1:], count + 1]
    return {
        number - 1: entry
        for number, next_number, entry in zip(numbers, next_numbers, pieces[1::2], strict=True)
        if next_number == number + 1
    }
