"""A variant as a QTI 1.2 item, in the shapes that Canvas imports.

Canvas takes every number or word that an item lists for a right answer, whatever it scores. So a mistake's value is
listed only as a choice; the others are told in the comment on a wrong answer.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from examsmith.documents.mathml import parse_math
from examsmith.lms import text_answers
from examsmith.lms.forms import Misstep, missteps
from examsmith.lms.pools import outlasts_rounding
from examsmith.lms.qti_package import PackageWriter, decimal, tag, xml
from examsmith.lms.qti_text import Item, body, solution
from examsmith.lms.spellings import USUAL_PLACES, accepted
from generator.figures import Figure
from generator.real import round_half_up, short
from generator.text import Text
from graders.facets.forms import Field, Form, Number, Pick, Word

_TYPE_ONE = Text("(type one of: {})", "（从中选一项填入：{}）")
_COPY = Text("First copy the headings into the box:", "请先把这些标题复制到答题框中：")
_PLAIN = Text(
    "Type plain text: no equation editor, table or picture.", "请输入纯文本，不要使用公式编辑器、表格或图片。"
)
_IF = Text("If you answered {answer}: ", "如果你的答案是 {answer}：")
_RESPONSE, _SOLUTION, _ADVICE = "response1", "general_fb", "general_incorrect_fb"
# The options of an item are numbered from here.
_FIRST_IDENT = 1001


class CanvasWriter(PackageWriter):
    """Writes HTML for Canvas. Nothing in it may look like a `[name]` blank, and no text like the start of a formula."""

    base = "%24IMS-CC-FILEBASE%24/"

    def text(self, text: str) -> str:
        return re.sub(r"[\[\\$]", r"<span>\g<0></span>", xml(text))

    def math(self, tex: str, display: bool) -> str:
        """Write a formula as TeX, because MathML soon outgrows the length that Canvas allows a question."""
        parse_math(tex)
        # A space after the [ keeps Canvas from taking [x] for a blank.
        tex = xml(re.sub(r"\[(?=[\w.-]+\])", "[ ", " ".join(tex.split())))
        return tag("div", f"$${tex}$$", style="overflow-x: auto;") if display else rf"\({tex}\)"

    def figure(self, name: str, figure: Figure, description: str) -> str:
        html = super().figure(name, figure, description.replace("[", "(").replace("]", ")"))
        return html.replace("<img ", '<img style="max-width: 100%;" ', 1)

    def table(self, rows: list[list[str]]) -> str:
        return super().table(rows).replace("<table>", '<table border="1" cellpadding="4">', 1)


@dataclass(frozen=True)
class CanvasItem:
    xml: str
    type: str
    longest: int
    """The length of its text, or of a comment if that is longer."""


@dataclass(frozen=True)
class _Response:
    """How an item is answered: Canvas's type of question, its boxes, its scoring, and its comments by name."""

    type: str
    response: str
    conditions: str
    comments: tuple[tuple[str, str], ...] = ()


def _material(text: str, texttype: str = "text/plain") -> str:
    """Write a piece of text for the student to read."""
    return tag("material", tag("mattext", xml(text), texttype=texttype))


def _equal(value: object, response: str = _RESPONSE) -> str:
    return tag("varequal", xml(str(value)), respident=response)


def _condition(test: str, action: str = "", go_on: bool = True) -> str:
    """Write a rule of scoring: if the test holds, do the action. With `go_on` the later rules are tried too."""
    return tag("respcondition", tag("conditionvar", test), action, continue_="Yes" if go_on else "No")


def _full_marks(test: str) -> str:
    return _condition(test, tag("setvar", "100", action="Set", varname="SCORE"), go_on=False)


def _show_comment(test: str, comment: str) -> str:
    return _condition(test, tag("displayfeedback", feedbacktype="Response", linkrefid=comment))


def _box(**attributes: str) -> str:
    """Write a box to type in."""
    box = tag("render_fib", tag("response_label", ident="answer1"), **attributes)
    return tag("response_str", box, ident=_RESPONSE, rcardinality="Single")


def _choices(texts: dict[int, str]) -> str:
    return tag("render_choice", *(tag("response_label", _material(text), ident=n) for n, text in texts.items()))


def _numerical(field: Number) -> _Response:
    """Ask for one number, which is right within its tolerance."""
    value = Fraction(field.value)
    low = tag("vargte", decimal(value - field.tolerance), respident=_RESPONSE)
    high = tag("varlte", decimal(value + field.tolerance), respident=_RESPONSE)
    right = tag("or", _equal(field.value), tag("and", low, high))
    return _Response("numerical", _box(fibtype="Decimal"), _full_marks(right))


def _choice(field: Pick, wrong: list[Misstep], write: CanvasWriter) -> _Response:
    """Ask for one option, with a comment on each that a mistake leads to, or for several ticks."""
    options = dict(enumerate(field.options, start=_FIRST_IDENT))
    cardinality = "Multiple" if field.several else "Single"
    response = tag("response_lid", _choices(options), ident=_RESPONSE, rcardinality=cardinality)
    if field.several:
        ticks = (_equal(n) if text in field.right else tag("not", _equal(n)) for n, text in options.items())
        return _Response("multiple_answers", response, _full_marks(tag("and", *ticks)))
    comments = {}
    for n, text in options.items():
        leading_here = [misstep for misstep in wrong if text in accepted(misstep.form.fields[0])]
        if advice := dict.fromkeys(line for misstep in leading_here for line in misstep.advice):
            comments[n] = "".join(write.paragraph(write.text(line)) for line in advice)
    conditions = [_show_comment(_equal(n), f"{n}_fb") for n in comments]
    conditions += [_full_marks(_equal(n)) for n, text in options.items() if text in field.right]
    named = tuple((f"{n}_fb", comment) for n, comment in comments.items())
    return _Response("multiple_choice", response, "".join(conditions), named)


def _in_blanks(fields: dict[str, Field], advised: bool) -> _Response:
    """Ask for several blanks with equal shares. If `advised`, a wrong answer is shown the advice."""
    idents, responses, tests = count(_FIRST_IDENT), [], []
    for name, field in fields.items():
        texts = {next(idents): text for text in accepted(field)}
        responses.append(tag("response_lid", _material(name), _choices(texts), ident=f"response_{name}"))
        tests.append(tag("or", *(_equal(n, f"response_{name}") for n in texts)))
    # The rounded shares add up to 100.
    sums = [round_half_up(Fraction(100 * n, len(tests)), 4) for n in range(len(tests) + 1)]
    conditions = [
        _condition(test, tag("setvar", decimal(after - before), action="Add", varname="SCORE"))
        for test, before, after in zip(tests, sums, sums[1:], strict=False)
    ]
    if advised:
        conditions.append(_show_comment(tag("not", tag("and", *tests)), _ADVICE))
    return _Response("fill_in_multiple_blanks", "".join(responses), "".join(conditions))


def _response_for(fields: dict[str, Field], wrong: list[Misstep], write: CanvasWriter) -> _Response:
    """Choose Canvas's type of question for these fields."""
    match list(fields.values()):
        case []:
            return _Response("essay", _box(), _condition(tag("other"), go_on=False))
        case [Number() as number] if outlasts_rounding(number):
            return _numerical(number)
        case [Number() | Word() as typed]:
            return _Response("short_answer", _box(), _full_marks(tag("or", *map(_equal, accepted(typed)))))
        case [Pick() as pick]:
            return _choice(pick, wrong, write)
    return _in_blanks(fields, bool(wrong))


def _entries_as_text(form: Form, places: int) -> str:
    """Write what stands in a form's fields, as "If you answered ..." quotes it."""

    def entry(field: Field) -> str:
        if isinstance(field, Number):
            return short(Fraction(field.value), places)
        return ", ".join(field.right) if isinstance(field, Pick) and field.several else accepted(field)[0]

    return "; ".join(", ".join(f"{field.label} {entry(field)}".strip() for field in row if field) for row in form.rows)


def _advice(item: Item, wrong: list[Misstep], write: CanvasWriter) -> Iterator[str]:
    """Yield the comment on a wrong answer: "If you answered ...", for each named mistake."""
    places = getattr(item.variant.problem.given, "decimals", USUAL_PLACES)
    for part, box in item.boxes.items():
        lines = [
            write.text(
                _IF[write.language].format(answer=_entries_as_text(misstep.form, places)) + " ".join(misstep.advice)
            )
            for misstep in wrong
            if misstep.part == part
        ]
        if lines:
            if len(item.boxes) > 1:
                yield write.paragraph(write.phrase(box.label))
            yield write.items(lines, numbered=False)


def _how_to_type(item: Item, write: CanvasWriter) -> str:
    """Tell the student how to fill an essay's box. It starts empty, and only its plain text reaches the download."""
    headings = write.lines(text_answers.template(item.variant.problem))
    copy = write.paragraph(_COPY[write.language]) + write.paragraph(headings) if headings else ""
    return copy + write.paragraph(_PLAIN[write.language])


def canvas_item(item: Item, write: CanvasWriter) -> CanvasItem:
    """Write a variant as one <item>: its text, its boxes, its scoring and its comments."""
    fields = {name: field for within in item.fields.values() for name, field in within.items()}

    def blank(name: str, field: Field) -> str:
        if len(fields) == 1:
            return ""
        options = _TYPE_ONE[write.language].format(" / ".join(field.options)) if isinstance(field, Pick) else ""
        return f"[{name}] {write.text(options)}"

    wrong = missteps(item.variant.problem, item.variant.forms or {}, write.language)
    asked = _response_for(fields, wrong, write)
    text = tag("div", body(item, write, blank), "" if fields else _how_to_type(item, write))
    comments = {_SOLUTION: solution(item, write), **dict(asked.comments)}
    conditions = [_show_comment(tag("other"), _SOLUTION), asked.conditions]
    if wrong and asked.type != "multiple_choice":
        comments[_ADVICE] = "".join(_advice(item, wrong, write))
        if len(fields) == 1:
            conditions.append(_show_comment(tag("other"), _ADVICE))
    facts = {"question_type": f"{asked.type}_question", "points_possible": decimal(item.variant.problem.total)}
    metadata = (tag("qtimetadatafield", tag("fieldlabel", a), tag("fieldentry", b)) for a, b in facts.items())
    score = tag("decvar", varname="SCORE", vartype="Decimal", minvalue=0, maxvalue=100)
    item_xml = tag(
        "item",
        tag("itemmetadata", tag("qtimetadata", *metadata)),
        tag("presentation", _material(text, "text/html"), asked.response),
        tag("resprocessing", tag("outcomes", score), *conditions),
        *(tag("itemfeedback", tag("flow_mat", _material(html, "text/html")), ident=n) for n, html in comments.items()),
        ident=item.variant.token,
        title=f"{item.title} {item.variant.token}",
    )
    return CanvasItem(item_xml + "\n", asked.type, max(map(len, (text, *comments.values()))))
