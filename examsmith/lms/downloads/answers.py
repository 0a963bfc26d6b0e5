"""Splits a response in an LMS download into the answers to its parts.

Some downloads drop whatever stands between < and >, or lose line breaks. Wherever that may have changed an answer, it
gets a doubt, and goes to a person.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from examsmith.grading.entries import Lms
from examsmith.lms import text_answers
from examsmith.lms.downloads import canvas, moodle
from examsmith.lms.downloads.attempts import Response
from examsmith.lms.forms import form_of
from examsmith.lms.pools import CANVAS_PLACES, Variant, outlasts_rounding
from generator.answers.answer import Answer
from generator.problem import Problem
from generator.text import Text
from graders.facets.forms import Field, Form, Number, Pick
from graders.marking import mark
from graders.reading.parsing import Undecided, check_limits
from graders.registry import type_of

STRIPPED = Text(
    "This download drops whatever follows a “<”, up to the next “>”, so some of the answer may be lost.",
    "这种下载格式会删去从“<”到下一个“>”的内容，作答可能已不完整。",
)
RUN_TOGETHER = Text(
    "This download turns line breaks into spaces, so the rows of the answer cannot be told apart.",
    "这种下载格式把换行改成了空格，无法分清作答的各行。",
)
_UNSPLIT = Text(
    "The download does not show what was in each of the {count} blanks; see the attempt in the LMS.",
    "无法从下载的文件中分清 {count} 个空各自的内容，请在教学平台中查看原作答。",
)
_NO_HEADINGS = Text(
    "The answer does not stand under one heading for each part, so this is all of it.",
    "作答没有按各问的标题分开，此处为全文。",
)
NOT_GRADED_YET = Text(
    "Moodle had not yet graded this attempt, so the download does not show the answer. Download it again.",
    "下载时 Moodle 尚未评阅这次作答，文件中没有答案。请重新下载。",
)
_ROUNDED = Text(
    "Canvas rounds the answer to a numerical question to four places, so she may have typed more.",
    "Canvas 会把数值题的答案四舍五入到四位小数，学生输入的位数可能更多。",
)
# Moodle trims a text and evens its spaces first, so a space at the start, two in a row, one beside a line break, or
# a run of them between two headings is left only where something was cut out.
_TRACE_OF_A_CUT = re.compile(r"\A |\S {2}\S| \n|\n \S|@\w+: (?: {3})+@")
# A number with commas between its thousands: 48,120.
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([,，]\d{3})+")

# A number with a decimal comma: 0,5.
_DECIMAL_COMMA = re.compile(r"^([-+−]?\d*)[,，](\d+)$")


@dataclass
class Reading:
    """The answers in one response, and the doubts about them, by part."""

    answers: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, Text] = field(default_factory=dict)
    unless_right: dict[str, Text] = field(default_factory=dict)
    """Doubts that matter only if the answer, as it stands, does not earn full marks."""


def _tidy_entry(blank: Field, text: str) -> str:
    """Undo what an LMS does to one entry: its separators between ticks, and a comma in a number."""
    text = text.strip().rstrip(";；").strip()
    if isinstance(blank, Pick) and blank.several:
        return ", ".join(re.split(r"[;,] ?", text))
    if isinstance(blank, Number):
        if _THOUSANDS.fullmatch(text) and abs(float(blank.value)) >= 1000:
            return re.sub("[,，]", "", text)
        return _DECIMAL_COMMA.sub(r"\1.\2", text)
    return text


def _looks_whole(answer: str, key: Answer, is_last: bool) -> bool:
    """Tell whether an answer plainly has nothing cut out of it."""
    looks_whole = type_of(key).looks_whole
    with suppress(Undecided):
        check_limits(answer)
        return looks_whole(answer, key, is_last) if looks_whole else not answer
    return False


def _read_blanks(problem: Problem, forms: dict[str, Form], response: Response, lms: Lms) -> Reading:
    """Read the response to a question that has blanks."""
    count, reading, start = sum(len(form.fields) for form in forms.values()), Reading(), 0
    if not (response.text.strip() or response.is_stripped):
        return reading
    reader = moodle if lms == "moodle" else canvas
    entries = reader.entries(response.text.replace("\xa0", " "), count)
    for part, form in forms.items():
        key = problem.answers[part]
        places = range(start, start + len(form.fields))
        start = places.stop
        if not all(place in entries for place in places):
            reading.answers[part] = response.text
            reading.doubts[part] = STRIPPED if response.is_stripped else _UNSPLIT.format(count=count)
            continue
        reading.answers[part] = form.answer(
            [_tidy_entry(blank, entries[place]) for blank, place in zip(form.fields, places, strict=True)]
        )
        # A bound takes the next blank's label with it, so only the last can vanish without a trace.
        ends_short = start == count and not re.search(r"[\dxX]", entries[count - 1])
        may_be_lost = ends_short if form.takes_bounds else "<" in key.key("en") + key.key("zh")
        if may_be_lost and (response.is_stripped or lms == "canvas"):
            reading.unless_right[part] = STRIPPED
    return reading


def _doubts_of_stripped_text(problem: Problem, answers: dict[str, str], response: Response) -> dict[str, Text]:
    """Find the parts of a stripped text that may not be as they were typed."""
    # The box began with every heading, and a box left alone is downloaded as a dash.
    has_gap = len(answers) < len(problem.marks) or bool(_TRACE_OF_A_CUT.search(response.text))
    has_lost_breaks, last = "\n" not in response.text, next(reversed(answers))
    # A cut that runs to the end leaves at most a space, which a workbook does not keep.
    may_end_in_a_cut = response.is_trimmed or response.text[-1:].isspace() or not answers[last]
    doubts = {}
    for part, key in problem.answers.items():
        answer, form = answers.get(part, ""), form_of(key, "en")
        if has_gap or not _looks_whole(answer, key, part == last) or (part == last and may_end_in_a_cut):
            doubts[part] = STRIPPED
        elif has_lost_breaks and form and form.shows_shape and answer.count("\n") not in (0, len(form.rows) - 1):
            doubts[part] = RUN_TOGETHER
    return doubts


def _read_text(problem: Problem, response: Response) -> Reading:
    """Read the response to a text question, where each part stands under its heading."""
    text = response.text
    if response.is_stripped and "\n" not in text:
        # Moodle makes no-break spaces of a run that was typed, so three plain ones were a line break.
        text = re.sub(" {3,}", "\n", text)
    text = re.sub(r"\n\s*\n", "\n", text.replace("\xa0", " "))
    if (answers := text_answers.split(problem, text)) is None:
        return Reading(dict.fromkeys(problem.marks, text.strip()), dict.fromkeys(problem.marks, _NO_HEADINGS))
    if not response.is_stripped:
        return Reading(answers)
    if not answers:
        return Reading(unless_right=dict.fromkeys(problem.marks, STRIPPED))
    return Reading(answers, unless_right=_doubts_of_stripped_text(problem, answers, response))


def _rounded_by_canvas(problem: Problem, response: Response) -> dict[str, Text]:
    """Find the part whose answer is what Canvas would have left of the right one, had it been asked as a number."""
    typed = response.text.strip().replace(",", ".")
    if not re.fullmatch(rf"-?\d{{1,20}}(\.\d{{1,{CANVAS_PLACES}}})?", typed):
        return {}
    doubts = {}
    for part, key in problem.answers.items():
        match form_of(key, "en"):
            case Form(fields=[Number() as number]) if not outlasts_rounding(number):
                if abs(Fraction(typed) - Fraction(number.value)) < Fraction(1, 10**CANVAS_PLACES):
                    doubts[part] = _ROUNDED
    return doubts


def read_response(variant: Variant, response: Response, lms: Lms) -> tuple[dict[str, str], dict[str, Text]]:
    """Split a student's response to a variant into the answers and the doubts about them, each by part."""
    problem = variant.problem
    if response.is_withheld:
        return {}, dict.fromkeys(problem.marks, NOT_GRADED_YET)
    reading = _read_blanks(problem, variant.forms, response, lms) if variant.forms else _read_text(problem, response)
    if lms == "canvas":
        reading.unless_right |= _rounded_by_canvas(problem, response)
    doubts = reading.doubts
    if reading.unless_right:
        parts = mark(problem, reading.answers, doubts).parts
        not_right = {part: why for part, why in reading.unless_right.items() if parts[part].score != parts[part].max}
        doubts = not_right | doubts
    return {part: text for part, text in reading.answers.items() if text.strip()}, doubts
