"""A part's blanks in Moodle's cloze syntax, with the named mistakes' values as wrong answers."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from html import escape
from math import gcd, lcm

from examsmith.lms.forms import Field, Form, Number, Pick, Word, form_of
from examsmith.lms.moodle_html import MoodleWriter, guarded
from generator.answers.answer import Answer
from generator.answers.numeric import Numbers
from generator.errors import brief
from generator.kind import attempt, in_effect
from generator.matrices import shape
from generator.problem import Problem
from generator.real import MAX_DECIMALS, short
from generator.text import Language, Text

Slip = tuple[Form, str]
"""What a named mistake would enter, and its advice."""
Alternative = tuple[bool, str, str]
"""Whether it is right, its text, and its feedback, all in Moodle's syntax."""

# Moodle stores a question's mark in a column of five whole digits.
MOST_WEIGHT = 99_999
_LIKELY = Text("A likely cause: ", "可能的原因：")
_NARROWEST = {Number: 5, Word: 8}
_LONGEST_NUMBER = 24
_LETTERS_ABREAST = 24
_plain = MoodleWriter("en").text


@lru_cache(maxsize=256)
def weights(shares: tuple[tuple[Fraction, int], ...]) -> tuple[int, ...]:
    """The weight of each blank of a part, from the parts' marks and their numbers of blanks."""
    each = [marks / count for marks, count in shares]
    scale = Fraction(lcm(*(share.denominator for share in each)))
    if scale > 1:
        scale /= gcd(*(int(share * scale) for share in each))
    room = Fraction(MOST_WEIGHT - sum(count for _, count in shares))
    scale = min(scale, room / sum(marks for marks, _ in shares))
    return tuple(max(1, round(share * scale)) for share in each)


def _is_rival(wrong: Answer, key: Answer) -> bool:
    """A quick test, to save making the form of an answer that is the key or has another size."""
    if isinstance(wrong, Numbers) and isinstance(key, Numbers):
        return shape(wrong.cells) == shape(key.cells) and wrong.cells != key.cells
    return wrong != key


def slips(problem: Problem, forms: Mapping[str, Form], language: Language) -> dict[str, list[Slip]]:
    """By part. A guess says little about its cause, and a mistake of another shape has no value for our blanks."""
    found: dict[str, list[Slip]] = {part: [] for part in forms}
    keys = {part: key for part, key in problem.answers.items() if not key.guessable}
    for mistake in problem.kind.mistakes if keys else ():
        if in_effect(mistake.solve, problem.given) is problem.kind.solve:
            continue
        for part, wrong in attempt(mistake.solve, problem.given).items():
            form = form_of(wrong, language) if part in keys and _is_rival(wrong, keys[part]) else None
            if form and list(map(len, form.rows)) == list(map(len, forms[part].rows)):
                found[part].append((form, mistake.advice[language]))
    return found


def _escaped(text: str) -> str:
    """Moodle decodes entities once. It trims the space that keeps a last \\ or & from escaping what follows."""
    text = escape(" ".join(text.split()), quote=False).replace("}", "\\}").replace("#", "\\#")
    return text + " " * text.endswith(("\\", "&amp;"))


@lru_cache(maxsize=1024)
def _shown(text: str) -> str:
    """An option or feedback is HTML after it is decoded, so an entity can stand for the ~ that would split it."""
    return _escaped(guarded(_plain(text)).replace("~", "&#126;"))


@lru_cache(maxsize=1024)
def _feedback(advice: tuple[str, ...], language: Language) -> str:
    return "#" + _shown(_LIKELY[language] + Text(" Or: ", "或者：")[language].join(advice)) if advice else ""


def _can_be_written(word: str) -> bool:
    """An answer's first character is never taken for a separator."""
    return "~" not in word.strip()[1:]


@lru_cache(maxsize=1024)
def _typed(word: str) -> str:
    return _escaped(word.replace("*", "\\*"))


def warnings(forms: Mapping[str, Form]) -> Iterator[str]:
    for field in (field for form in forms.values() for field in form.fields if isinstance(field, Word)):
        for word in field.accepted:
            if not _can_be_written(word):
                instead = "" if any(map(_can_be_written, field.accepted)) else " and wants ¬ for ~"
                yield f"a cloze cannot hold the ~ in '{brief(word)}', so Moodle marks it wrong{instead}"


@lru_cache(maxsize=64)
def _margin(numerator: int, denominator: int) -> tuple[str, float]:
    return short(Fraction(numerator, denominator), MAX_DECIMALS), numerator / denominator


def _numbers(key: Number, wrong: Sequence[tuple[Field | None, str]], language: Language) -> list[Alternative]:
    margin, reach = _margin(*key.tolerance.as_integer_ratio())
    value, advice = float(key.value), dict[str, tuple[str, ...]]()
    for field, words in wrong:
        if isinstance(field, Number) and field.value != key.value and len(field.value) <= _LONGEST_NUMBER:
            its_margin, its_reach = _margin(*field.tolerance.as_integer_ratio())
            # Moodle compares floats, and widens each tolerance a little.
            if abs(float(field.value) - value) > 1.001 * (reach + its_reach) + 1e-13 * abs(value):
                text = f"{field.value}:{its_margin}"
                advice[text] = (*advice.get(text, ()), words)
    others = ((False, text, _feedback(words, language)) for text, words in advice.items())
    return [(True, f"{key.value}:{margin}", ""), *others]


def _words(key: Word, wrong: Sequence[tuple[Field | None, str]], language: Language) -> list[Alternative]:
    right = list(filter(_can_be_written, key.accepted)) or [word.replace("~", "¬") for word in key.accepted]
    known, advice = {word.casefold() for word in key.accepted}, dict[str, tuple[str, ...]]()
    for field, words in wrong:
        for word in field.accepted if isinstance(field, Word) else ():
            if word.casefold() not in known and _can_be_written(word):
                advice[word] = (*advice.get(word, ()), words)
    others = ((False, _typed(word), _feedback(words, language)) for word, words in advice.items())
    return [*((True, _typed(word), "") for word in right), *others]


def _options(key: Pick, wrong: Sequence[tuple[Field | None, str]], language: Language) -> list[Alternative]:
    picks = [(field.right, words) for field, words in wrong if isinstance(field, Pick)]

    def advice(option: str) -> tuple[str, ...]:
        return () if option in key.right else tuple(words for picked, words in picks if option in picked)

    options = [(one in key.right, _shown(one), _feedback(advice(one), language)) for one in key.options]
    # Moodle refuses the whole file for a menu of one option.
    return options + [(False, "—", "")] * (len(options) < 2)


def _field(
    field: Field, wrong: Sequence[tuple[Field | None, str]], language: Language
) -> tuple[str, list[Alternative]]:
    if isinstance(field, Number):
        return "NUMERICAL", _numbers(field, wrong, language)
    if isinstance(field, Word):
        return "SHORTANSWER", _words(field, wrong, language)
    # A row of boxes does not wrap.
    abreast = "_H" * (sum(len(option) + 2 for option in field.options) <= _LETTERS_ABREAST)
    return f"MULTIRESPONSE{abreast}" if field.several else "MULTICHOICE", _options(field, wrong, language)


def _filler(form: Form, wrong: Sequence[Slip]) -> str:
    """Moodle makes a box as wide as its longest answer, which would give that away. A long wrong one evens them out."""
    width = 0
    for field in (field for one in (form, *(other for other, _ in wrong)) for row in one.rows for field in row):
        if isinstance(field, Number) and len(field.value) <= _LONGEST_NUMBER:
            width = max(width, _NARROWEST[Number], len(field.value))
        elif isinstance(field, Word):
            width = max(width, _NARROWEST[Word], *map(len, field.accepted))
    return "~%0%" + "9" * width


def blanks(form: Form, weight: int, wrong: Sequence[Slip], language: Language) -> str:
    """The HTML of one part's fields."""
    filler = _filler(form, wrong)

    def cell(field: Field | None, i: int, j: int) -> str:
        if field is None:
            return "—"
        kind, alternatives = _field(field, [(other.rows[i][j], advice) for other, advice in wrong], language)
        inside = "~".join([f"{'=' if right else '%0%'}{text}{feedback}" for right, text, feedback in alternatives])
        return f"{{{weight}:{kind}:{inside}{'' if isinstance(field, Pick) else filler}}}"

    def label(field: Field | None) -> str:
        return f"{guarded(_plain(field.label))}&nbsp;</td><td>" if field and field.label else ""

    rows = [[label(one) + cell(one, i, j) for j, one in enumerate(row)] for i, row in enumerate(form.rows)]
    if len(rows) == len(rows[0]) == 1 and not label(form.rows[0][0]):
        return f'<div class="mb-3">{rows[0][0]}</div>'
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    table = f'<table role="presentation" cellpadding="3" style="white-space: nowrap"><tbody>{body}</tbody></table>'
    return f'<div class="table-responsive mb-3">{table}</div>'
