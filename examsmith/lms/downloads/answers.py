"""A response as the answers to a variant's parts, and the doubt wherever the download may not show what was typed."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from examsmith.grading.entries import Lms
from examsmith.lms import text_answers
from examsmith.lms.downloads import canvas, moodle
from examsmith.lms.downloads.attempts import Response
from examsmith.lms.forms import Field, Form, Number, Pick
from examsmith.lms.pools import CANVAS_PLACES, Variant
from generator.answers.answer import Answer
from generator.answers.logic import Claim, Clauses, Proof, Unifier
from generator.answers.numeric import Numbers
from generator.answers.search import Labels
from generator.answers.triples import Triples
from generator.first_order.syntax import FALSE, symbols_in
from generator.problem import Problem
from generator.text import Text
from graders.logic import claim, proof
from graders.marking import mark
from graders.reading.brackets import unclosed
from graders.reading.parsing import Undecided, check_limits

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
# Moodle trims a text and evens its spaces first, so these are left where something was cut out.
_SCAR = re.compile(r"\A |\S {2}\S| \n|\n \S|@\w+: (?: {3})+@")
_NUMERAL = re.compile(r"\d+(?:[./]\d+)?(?:e[-+]?\d+)?|inf|∞")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([,，]\d{3})+")


@dataclass
class Reading:
    """All by part."""

    answers: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, Text] = field(default_factory=dict)
    unless_right: dict[str, Text] = field(default_factory=dict)


def _entry(blank: Field, text: str) -> str:
    text = text.strip().rstrip(";；").strip()
    if isinstance(blank, Pick) and blank.several:
        return ", ".join(re.split(r"[;,] ?", text))
    if isinstance(blank, Number):
        if _THOUSANDS.fullmatch(text) and abs(float(blank.value)) >= 1000:
            return re.sub("[,，]", "", text)
        return re.sub(r"^([-+−]?\d*)[,，](\d+)$", r"\1.\2", text)
    return text


def _may_hold_an_angle(key: Answer) -> bool:
    return any("<" in key.key(language) for language in ("en", "zh"))


def _is_whole(answer: str, key: Answer, is_last: bool) -> bool:
    """Tell whether an answer plainly has nothing cut out of it.

    What has lost a <-> cannot be read. What has lost more lacks a symbol, a number, a bracket or its last line.
    """
    is_closed = unclosed(answer) == 0
    with suppress(Undecided):
        check_limits(answer)
        match key:
            case Claim():
                return set(symbols_in(claim.read(answer, key))) == set(symbols_in(key.readings[0]))
            case Proof():
                return is_closed and any(one.formula == FALSE for one in proof.read(answer, key).entries[-1:])
            case Clauses():
                return is_closed and answer.count("\n") + answer.count(";") + 1 >= len(key.clauses)
            case Unifier():
                return is_closed and answer.endswith("}")
            case Numbers():
                # A number at the very end may be what is left of "0.3 <0.5, so 0".
                is_open_ended = is_last and not answer.endswith(("]", ")"))
                return is_closed and not is_open_ended and len(_NUMERAL.findall(answer)) == sum(map(len, key.cells))
    return False


def _blanks(problem: Problem, forms: dict[str, Form], response: Response, lms: Lms) -> Reading:
    count, reading, start = sum(len(form.fields) for form in forms.values()), Reading(), 0
    if not (response.text.strip() or response.is_stripped):
        return reading
    entries = (moodle if lms == "moodle" else canvas).entries(response.text.replace("\xa0", " "), count)
    for part, form in forms.items():
        places, key = range(start, start := start + len(form.fields)), problem.answers[part]
        if not all(place in entries for place in places):
            reading.answers[part] = response.text
            reading.doubts[part] = STRIPPED if response.is_stripped else _UNSPLIT.format(count=count)
            continue
        reading.answers[part] = form.answer(
            [_entry(one, entries[n]) for one, n in zip(form.fields, places, strict=True)]
        )
        # A bound takes the next blank's label with it, so only the last can vanish without a trace.
        ends_short = start == count and not re.search(r"[\dxX]", entries[count - 1])
        may_be_lost = ends_short if isinstance(key, Labels) else _may_hold_an_angle(key)
        if may_be_lost and (response.is_stripped or lms == "canvas"):
            reading.unless_right[part] = STRIPPED
    return reading


def _cuts(problem: Problem, answers: dict[str, str], response: Response) -> dict[str, Text]:
    """Find the parts of a stripped text that may not be as they were typed."""
    # The box began with every heading, and a box left alone is downloaded as a dash.
    has_gap = len(answers) < len(problem.marks) or bool(_SCAR.search(response.text))
    has_lost_breaks, last = "\n" not in response.text, next(reversed(answers))
    # A cut that runs to the end leaves at most a space, which a workbook does not keep.
    may_end_in_a_cut = response.is_trimmed or response.text[-1:].isspace() or not answers[last]
    doubts = {}
    for part, key in problem.answers.items():
        answer = answers.get(part, "")
        # A triple in angle brackets is taken out whole.
        is_whole = _is_whole(answer, key, part == last) if answer else not isinstance(key, Triples)
        if has_gap or not is_whole or (part == last and may_end_in_a_cut):
            doubts[part] = STRIPPED
        elif has_lost_breaks and isinstance(key, Numbers) and answer.count("\n") not in (0, len(key.cells) - 1):
            doubts[part] = RUN_TOGETHER
    return doubts


def _text(problem: Problem, response: Response) -> Reading:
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
    return Reading(answers, unless_right=_cuts(problem, answers, response))


def _rounded_by_canvas(problem: Problem, response: Response) -> dict[str, Text]:
    """Find the part whose answer is what Canvas would have left of the right one, had it been asked as a number."""
    typed = response.text.strip().replace(",", ".")
    if not re.fullmatch(rf"-?\d{{1,20}}(\.\d{{1,{CANVAS_PLACES}}})?", typed):
        return {}
    doubts = {}
    for part, key in problem.answers.items():
        if isinstance(key, Numbers) and key.decimals > CANVAS_PLACES and sum(map(len, key.cells)) == 1:
            error = Fraction(typed) - Fraction(key.cells[0][0].show(key.decimals))
            if abs(error) < Fraction(1, 10**CANVAS_PLACES):
                doubts[part] = _ROUNDED
    return doubts


def read_response(variant: Variant, response: Response, lms: Lms) -> tuple[dict[str, str], dict[str, Text]]:
    """Give the answers and the doubts, by part."""
    problem = variant.problem
    if response.is_withheld:
        return {}, dict.fromkeys(problem.marks, NOT_GRADED_YET)
    reading = _blanks(problem, variant.forms, response, lms) if variant.forms else _text(problem, response)
    if lms == "canvas":
        reading.unless_right |= _rounded_by_canvas(problem, response)
    doubts = reading.doubts
    if reading.unless_right:
        parts = mark(problem, reading.answers, doubts).parts
        doubts = {
            part: why for part, why in reading.unless_right.items() if parts[part].score != parts[part].max
        } | doubts
    return {part: text for part, text in reading.answers.items() if text.strip()}, doubts
