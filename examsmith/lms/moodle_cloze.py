"""Writes a part's blanks in Moodle's cloze syntax, such as {1:NUMERICAL:=0.5:0.002}.

The named mistakes' values are listed as wrong answers, so that Moodle shows their advice.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from html import escape
from math import gcd, lcm

from examsmith.lms.forms import Misstep
from examsmith.lms.moodle_html import MoodleWriter, guarded
from generator.errors import brief
from generator.real import MAX_DECIMALS, short
from generator.text import Language, Text
from graders.facets.forms import Field, Form, Number, Pick, Word

WrongFields = Sequence[tuple[Field | None, str]]
"""What the named mistakes enter in one blank, each with its advice."""
Alternative = tuple[bool, str, str]
"""One answer that a blank knows: whether it is right, its text and its feedback, in Moodle's syntax."""

# Moodle stores a question's mark in a column of five whole digits.
MOST_WEIGHT = 99_999
_LIKELY = Text("A likely cause: ", "可能的原因：")
# In characters, as are the next two: the least width of a box, the longest wrong number, and a row of ticks.
_NARROWEST = {Number: 5, Word: 8}
_LONGEST_NUMBER = 24
_LETTERS_ABREAST = 24
_as_html = MoodleWriter("en").text


@lru_cache(maxsize=256)
def weights(shares: tuple[tuple[Fraction, int], ...]) -> tuple[int, ...]:
    """Return the weight of one blank of each part, from each part's marks and number of blanks.

    Moodle takes whole numbers only, so the weights are scaled to keep their proportions.
    """
    each = [marks / count for marks, count in shares]
    scale = Fraction(lcm(*(share.denominator for share in each)))
    if scale > 1:
        scale /= gcd(*(int(share * scale) for share in each))
    room = Fraction(MOST_WEIGHT - sum(count for _, count in shares))
    scale = min(scale, room / sum(marks for marks, _ in shares))
    return tuple(max(1, round(share * scale)) for share in each)


def _escaped(text: str) -> str:
    """Escape a text for the cloze syntax.

    A space keeps a last backslash or & from escaping what follows. Moodle trims it.
    """
    text = escape(" ".join(text.split()), quote=False).replace("}", "\\}").replace("#", "\\#")
    return f"{text} " if text.endswith(("\\", "&amp;")) else text


@lru_cache(maxsize=1024)
def _escaped_html(text: str) -> str:
    """Escape an option or a feedback. Moodle shows these as HTML, so an entity can stand for ~, its separator."""
    return _escaped(guarded(_as_html(text)).replace("~", "&#126;"))


@lru_cache(maxsize=1024)
def _feedback(advice: tuple[str, ...], language: Language) -> str:
    """Write the feedback on one answer, which follows a # in a cloze."""
    return "#" + _escaped_html(_LIKELY[language] + Text(" Or: ", "或者：")[language].join(advice)) if advice else ""


def _can_be_written(word: str) -> bool:
    """Tell whether a cloze can hold this answer: ~ is a separator everywhere but at the start."""
    return "~" not in word.strip()[1:]


@lru_cache(maxsize=1024)
def _escaped_answer(word: str) -> str:
    """Escape a typed answer, in which * would match anything."""
    return _escaped(word.replace("*", "\\*"))


def warnings(forms: Mapping[str, Form]) -> Iterator[Text]:
    """Yield a warning for each accepted word that a cloze cannot hold."""
    for field in (field for form in forms.values() for field in form.fields if isinstance(field, Word)):
        for word in field.accepted:
            if not _can_be_written(word):
                warning = Text(
                    f"a cloze cannot hold the ~ in '{brief(word)}', so Moodle marks it wrong",
                    f"完形填空题无法容纳“{brief(word)}”中的 ~，Moodle 会把它判错",
                )
                if not any(map(_can_be_written, field.accepted)):
                    warning += Text(" and wants ¬ for ~", "，须用 ¬ 代替 ~")
                yield warning


@lru_cache(maxsize=64)
def _tolerance(numerator: int, denominator: int) -> tuple[str, float]:
    """Return a tolerance as Moodle is given it, and as a float."""
    return short(Fraction(numerator, denominator), MAX_DECIMALS), numerator / denominator


def _number_alternatives(key: Number, wrong: WrongFields, language: Language) -> list[Alternative]:
    """List the right number, and each mistake's that Moodle can tell from it."""
    tolerance_text, tolerance = _tolerance(*key.tolerance.as_integer_ratio())
    value, advice = float(key.value), dict[str, tuple[str, ...]]()
    for field, words in wrong:
        if isinstance(field, Number) and field.value != key.value and len(field.value) <= _LONGEST_NUMBER:
            its_tolerance_text, its_tolerance = _tolerance(*field.tolerance.as_integer_ratio())
            # Moodle compares floats, and widens each tolerance a little.
            if abs(float(field.value) - value) > 1.001 * (tolerance + its_tolerance) + 1e-13 * abs(value):
                text = f"{field.value}:{its_tolerance_text}"
                advice[text] = (*advice.get(text, ()), words)
    others = ((False, text, _feedback(words, language)) for text, words in advice.items())
    return [(True, f"{key.value}:{tolerance_text}", ""), *others]


def _word_alternatives(key: Word, wrong: WrongFields, language: Language) -> list[Alternative]:
    """List the right spellings, and each mistake's that is not among them."""
    right = list(filter(_can_be_written, key.accepted)) or [word.replace("~", "¬") for word in key.accepted]
    known, advice = {word.casefold() for word in key.accepted}, dict[str, tuple[str, ...]]()
    for field, words in wrong:
        for word in field.accepted if isinstance(field, Word) else ():
            if word.casefold() not in known and _can_be_written(word):
                advice[word] = (*advice.get(word, ()), words)
    others = ((False, _escaped_answer(word), _feedback(words, language)) for word, words in advice.items())
    return [*((True, _escaped_answer(word), "") for word in right), *others]


def _pick_alternatives(key: Pick, wrong: WrongFields, language: Language) -> list[Alternative]:
    """List all the options. A wrong one has the advice of the mistakes that lead to it."""
    picks = [(field.right, words) for field, words in wrong if isinstance(field, Pick)]

    def advice(option: str) -> tuple[str, ...]:
        return () if option in key.right else tuple(words for picked, words in picks if option in picked)

    options = [(text in key.right, _escaped_html(text), _feedback(advice(text), language)) for text in key.options]
    # Moodle refuses the whole file for a menu of one option.
    if len(options) < 2:
        options.append((False, "—", ""))
    return options


def _type_and_alternatives(field: Field, wrong: WrongFields, language: Language) -> tuple[str, list[Alternative]]:
    """Return Moodle's name for this sort of blank, and the answers that the blank knows."""
    if isinstance(field, Number):
        return "NUMERICAL", _number_alternatives(field, wrong, language)
    if isinstance(field, Word):
        return "SHORTANSWER", _word_alternatives(field, wrong, language)
    if not field.several:
        return "MULTICHOICE", _pick_alternatives(field, wrong, language)
    # A row of boxes does not wrap, so only short options stand side by side.
    fits_a_row = sum(len(option) + 2 for option in field.options) <= _LETTERS_ABREAST
    return "MULTIRESPONSE_H" if fits_a_row else "MULTIRESPONSE", _pick_alternatives(field, wrong, language)


def _filler(form: Form, wrong: Sequence[Misstep]) -> str:
    """Return a long wrong answer for the blanks of a form.

    Moodle makes a box as wide as its longest answer, which would give away the length of the right one.
    """
    width = 0
    for field in [*form.fields, *(field for misstep in wrong for field in misstep.form.fields)]:
        if isinstance(field, Number) and len(field.value) <= _LONGEST_NUMBER:
            width = max(width, _NARROWEST[Number], len(field.value))
        elif isinstance(field, Word):
            width = max(width, _NARROWEST[Word], *map(len, field.accepted))
    return "~%0%" + "9" * width


def blanks(form: Form, weight: int, wrong: Sequence[Misstep], language: Language) -> str:
    """Write one part's blanks as HTML."""
    filler = _filler(form, wrong)

    def cell(field: Field | None, i: int, j: int) -> str:
        if field is None:
            return "—"
        wrong_fields = [(misstep.form.rows[i][j], advice) for misstep in wrong for advice in misstep.advice]
        kind, alternatives = _type_and_alternatives(field, wrong_fields, language)
        # A right answer begins with =, and one that earns nothing with %0%.
        inside = "~".join([f"{'=' if right else '%0%'}{text}{feedback}" for right, text, feedback in alternatives])
        if not isinstance(field, Pick):
            inside += filler
        return f"{{{weight}:{kind}:{inside}}}"

    def label(field: Field | None) -> str:
        return f"{guarded(_as_html(field.label))}&nbsp;</td><td>" if field and field.label else ""

    rows = [[label(field) + cell(field, i, j) for j, field in enumerate(row)] for i, row in enumerate(form.rows)]
    if len(rows) == len(rows[0]) == 1 and not label(form.rows[0][0]):
        return f'<div class="mb-3">{rows[0][0]}</div>'
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    table = f'<table role="presentation" cellpadding="3" style="white-space: nowrap"><tbody>{body}</tbody></table>'
    return f'<div class="table-responsive mb-3">{table}</div>'
