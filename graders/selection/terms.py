"""Marks a set or a sequence of a problem's own names, typed in either language."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import partial
from itertools import pairwise, takewhile

from generator.answers.selection import Terms
from generator.errors import brief
from generator.keyboard import even_out, without_lead_in
from generator.text import Text, comma_separated
from graders.judgement import NO_REMARK, READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.choosing import RIVALS, Found
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.listings import plain_or_listed
from graders.reading.names import says_none
from graders.reading.parsing import Undecided

_BETWEEN = re.compile(
    r"(?:\\(?:to|rightarrow)\b|[-=]+>|\b(?:and|then)\b|(?<!\w)\d{1,2}[.)](?!\d)|[①-⑳\s,;.→⇒>\-{}\[\]()'\"“”和与及到])+"
)
_UNKNOWN = Text("“{word}” is not a name from the problem.", "“{word}”不是题目中的名称。")
_NOT_IT = Text("That is not the right one.", "这不是正确的答案。")
_FALSE = Text("These do not belong: {names}.", "不应包含：{names}。")
_MISSING = Text("Missing entries: {count}.", "遗漏了 {count} 个。")
_STRAYS = Text("It goes wrong at entry {number}.", "从第 {number} 项起有误。")
_STOPS = Text("It stops too soon.", "没有写完。")


def _pattern(vocabulary: Collection[Text]) -> re.Pattern[str]:
    """The longest name is taken at each place, so that `ice cream` is one term and SBG is three."""
    spellings = dict.fromkeys(even_out(spelling) for term in vocabulary for spelling in (term.zh, term.en))
    whole = "|".join(re.escape(spelling) for spelling in sorted(spellings, key=len, reverse=True) if spelling)
    # Letters may run together only as they are printed, or any word would be read as a list of nodes.
    return re.compile(rf"(?<![a-z])(?i:{whole})(?![a-z0-9])|(?=[A-Z])(?:{whole})(?![a-z0-9])|(?![ -~])(?:{whole})")


def read_terms(text: str, vocabulary: Collection[Text]) -> list[Text]:
    """Read names that have no other words among them."""
    exact = {even_out(spelling): term for term in vocabulary for spelling in (term.zh, term.en)}
    loose = {spelling.casefold(): term for spelling, term in exact.items()}
    pattern = _pattern(vocabulary)
    found, at = [], 0
    while at < len(text):
        if term := pattern.match(text, at):
            found.append(exact.get(term[0]) or loose[term[0].casefold()])
        elif not (term := _BETWEEN.match(text, at)):
            word = next(
                word[0] for word in re.finditer(r"[A-Za-z0-9]+|[^\W\dA-Za-z]+|.", text, re.S) if word.end() > at
            )
            raise Undecided(_UNKNOWN.format(word=brief(word, 20)))
        at = term.end()
    return found


def _with_their_letter(text: str, key: Terms) -> str:
    """Where the names are r1, r2, ..., "rules 1 and 2" means r1 and r2."""
    letters = {term.en[0] if re.fullmatch(r"[a-z]\d+", term.en) else "" for term in key.vocabulary}
    if len(letters) != 1 or "" in letters or re.search(r"(?i)(?<![a-z])[a-z]\d", text):
        return text
    return re.sub(
        r"(?i)(?:rules?|规则)? ?(?<![共第\d])(?<!cycle )(?<!step )(\d+)(?!\d| ?[条个]| rules)",
        rf" {letters.pop()}\1",
        text,
    )


def _entry(vocabulary: Collection[Text]) -> re.Pattern[str]:
    """Among other words, a name is not cut out of a longer one: there is no node C in CLOSED."""
    name = _pattern(vocabulary).pattern
    return re.compile(rf"(?<![A-Za-z])(?>{name})+(?![A-Z])|(?![ -~])(?:{name})")


def find(text: str, key: Terms) -> Found[list[Text]]:
    is_a_term = any(even_out(text).casefold() in (term.en.casefold(), term.zh) for term in key.vocabulary)
    if not is_a_term and says_none(text, key.called):
        return Found([])
    # 1、2、3 may be the rules r1, r2 and r3.
    text = text if re.fullmatch(r"[\d\W]+", text) else without_list_numbers(text)
    text = _with_their_letter(without_lead_in(even_out(text)), key)
    read_names = partial(read_terms, vocabulary=key.vocabulary)
    try:
        found = Found(read_names(text))
    except Undecided:
        found = plain_or_listed(text, _entry(key.vocabulary), read_names, key.called, key.form)
    terms = found.reply
    if not terms:
        raise Undecided(_UNKNOWN.format(word=brief(text, 20)))
    # A path may be written edge by edge: S-A, A-B, B-G.
    by_edges = len(terms) > 2 and len(terms) % 2 == 0 and terms[1:-1:2] == terms[2::2] and tuple(terms) not in key.right
    return Found([terms[0], *terms[1::2]] if by_edges else terms, found.doubt or _second_try(text, terms, key))


def _second_try(text: str, terms: list[Text], key: Terms) -> Text | None:
    """A sequence that starts again may be two answers: S-A-G, S-B-G."""
    if key.form != "sequence":
        return None
    starts_again = any(pair == (terms[-1], terms[0]) for pair in pairwise(terms))
    runs = [
        names
        for line in re.split(r"[;\n]|,(?=[^,]*[-→>])", text)
        if len(names := _pattern(key.vocabulary).findall(line)) > 1
    ]
    return RIVALS if starts_again or len({names[0] for names in runs}) < len(runs) else None


def read(text: str, key: Terms) -> list[Text]:
    return find(text, key).reply


def _as_a_set(terms: list[Text], right: tuple[Text, ...], is_one: bool) -> tuple[Fraction, Text]:
    false, hits = [term for term in dict.fromkeys(terms) if term not in right], len(set(terms) & set(right))
    if hits == len(right) and not false:
        return Fraction(1), NO_REMARK
    if is_one and len(terms) <= 1:
        return Fraction(0), _NOT_IT
    remark = sentences(
        _FALSE.format(names=comma_separated(false)) if false else NO_REMARK,
        _MISSING.format(count=len(right) - hits) if hits < len(right) else NO_REMARK,
    )
    return Fraction(max(0, hits - len(false)), len(right) or 1), remark


def _as_a_sequence(terms: list[Text], right: tuple[Text, ...], free: int) -> tuple[Fraction, Text]:
    """It earns as far as it is right, less what it then has wrong, as a set would."""
    if tuple(terms) == right:
        return Fraction(1), NO_REMARK
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(terms, right, strict=False))))
    earned = max(0, same - free - (same < len(terms)))
    return Fraction(earned, max(1, len(right) - free)), _STRAYS.format(number=same + 1) if same < len(terms) else _STOPS


def judge(terms: list[Text], expected: Expected[Terms]) -> Judgement:
    key = expected.key
    marks = (
        _as_a_sequence(terms, right, key.free) if key.form == "sequence" else _as_a_set(terms, right, key.form == "one")
        for right in key.right
    )
    share, remark = max(marks, key=lambda marked: marked[0])
    reading = READ_AS.format(reading=comma_separated(terms[:40]) if terms else Text("none", "“无”"))
    return RIGHT if share == 1 else Judgement(share, sentences(reading, remark))
