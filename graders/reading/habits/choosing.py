"""Chooses which of a student's statements give the answer. The key plays no part in the choice.

A value that bears the part's name comes first, and values named as something else are set aside. If two different
values are left, or a word such as "maybe" or "not" could change the meaning, a person must decide.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from generator.answers.answer import PartNames
from generator.errors import brief
from generator.text import Text
from graders.reading.habits.statements import Statement, group_into_statements
from graders.reading.habits.tokens import Scanner, Token, plain_spelling, roles_of_words, tokenize
from graders.reading.parsing import Undecided

Reply = TypeVar("Reply")

_ORDINALS = {
    "一": "1", "二": "2", "三": "3", "四": "4", "五": "5", "六": "6", "七": "7", "八": "8", "九": "9",
    "first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5",
}  # fmt: skip
_DIGIT_OR_ORDINAL = re.compile("|".join([r"\d", *_ORDINALS]))
# The digits of z2, z_{1,2} and z^(2), but not those of f(2).
_SUBSCRIPT = re.compile(r"[^\d(]*?(?:\^\(|\^\{\()?(\d[\d,_{}]*)")
# Next to a number these compare, as in "below 11" and 11 多. Elsewhere they are harmless: "the leaves under B", 最大.
_COMPARING_BEFORE = ("above", "below", "under", "beyond", "within", "比")
_COMPARING_AFTER = ("多", "余", "大", "小")
_RULES_OUT_BEFORE = ("not", "rather than", "不是", "而不是", "不选")
_RULES_OUT_AFTER = ("not", "isn't", "aren't", "wrong", "false", "incorrect", "不", "错", "错误")
# One entry of a value: an option's letter, a number or a word.
_ENTRY = re.compile(r"[A-Z](?![a-z\d])|[-\w./]+")
# What follows a count: "edges", 条.
_PLURAL = re.compile("[a-z]{3,}s|[条步]")
_QUOTED_LENGTH = 20

_OTHER_THING = Text("The value is given as “{name}”, which is not what is asked.", "所写的值是“{name}”，并非本问所求。")
RIVALS = Text("There seems to be more than one answer here.", "这里似乎写了不止一个答案。")
_WORDS_MATTER = Text("“{words}” may change what the answer says.", "“{words}”可能改变答案的意思。")
_NO_ANSWER = Text("No answer was found in “{text}”.", "在“{text}”中没有找到答案。")
_NOT_UNDERSTOOD = Text("“{words}” was not understood, and may matter.", "未能理解“{words}”，它可能影响评分。")
_SET_ASIDE = Text("“{words}” was set aside, and may be the answer.", "“{words}”未被计入，但它也可能是答案。")


@dataclass(frozen=True)
class Found(Generic[Reply]):
    """What was read as the student's answer, and any reason to doubt the reading."""

    reply: Reply
    doubt: Text | None = None
    """Why a person should look before any mark is taken off."""
    passed_over: tuple[Reply, ...] = ()
    """Values that were taken for working. None can earn a mark, but one that is better than the reply is a doubt."""


@dataclass(frozen=True)
class Candidates:
    """The statements that may give the answer, and what was left over when they were chosen."""

    statements: list[Statement]
    """One answer, its pieces, or rivals: the answer type can tell which."""
    doubt: Text | None
    """Why a person should look before any mark is taken off."""
    set_aside: Text | None
    """The doubt that another value was set aside. It matters if these statements do not make a whole answer."""
    loose_words: list[Token]
    """The words that go with no value, and give no reason."""
    called: PartNames


def words_may_matter(words: str) -> Undecided:
    """Return the error for words that may change what an answer says."""
    return Undecided(_WORDS_MATTER.format(words=brief(words, _QUOTED_LENGTH)))


def refuse_hedges(found: Sequence[Token]) -> None:
    """Raise Undecided at a word such as "or" or "maybe", even within brackets."""
    for token in found:
        if token.role == "hedge":
            raise words_may_matter(token.text)
        refuse_hedges(token.inside)


def _likeliest(with_values: list[Statement]) -> list[Statement]:
    """Return the statements with the part's name or with none. Failing that, those least plainly about other things."""
    stated = []
    for statement in with_values:
        is_count_in_brackets = (
            statement.is_aside
            and statement.role == "value"
            and statement.after
            and _PLURAL.fullmatch(statement.after[0].text)
        )
        if not (statement.is_reason or statement.role == "other" or is_count_in_brackets):
            stated.append(statement)
    if any(statement.role == "own" for statement in stated):
        return [statement for statement in stated if statement.role not in ("symbol", "formula")]
    return (
        [statement for statement in stated if not (statement.is_aside and statement.role in ("symbol", "formula"))]
        or [statement for statement in with_values if statement.role == "own"]
        or [statement for statement in with_values if not statement.is_reason]
        or with_values
    )


def _doubt_about_words(all_statements: list[Statement], chosen: list[Statement]) -> Text | None:
    """Return a doubt if words were not understood, beside a chosen value or standing by themselves."""
    chosen_ids = set(map(id, chosen))
    for statement in all_statements:
        strange = []
        if id(statement) in chosen_ids:
            strange = [token for token in statement.after if token.role in ("unknown", "formula")]
            if statement.role != "own":
                strange += [token for token in statement.before if token.role == "unknown"]
        elif not statement.value and not statement.is_reason:
            strange = [token for token in statement.before if token.role in ("unknown", "formula", "symbol", "place")]
        if strange:
            return _NOT_UNDERSTOOD.format(words=brief("".join(token.text for token in strange), _QUOTED_LENGTH))
    return None


def _doubt_about_values(all_statements: list[Statement], chosen: list[Statement]) -> Text | None:
    """Return a doubt if a value outside brackets was set aside."""
    chosen_ids = set(map(id, chosen))
    for statement in all_statements:
        if statement.value and id(statement) not in chosen_ids and not statement.is_aside:
            return _SET_ASIDE.format(words=brief(statement.value, _QUOTED_LENGTH))
    return None


def _rules_out_another_value(statement: Statement, earlier: list[Statement]) -> bool:
    """Say whether it only denies another value than the answer, as in "11, not 13" and "D (A and B are wrong)"."""
    # "11, no, 13" is a change of mind.
    if statement.is_interrupted or not (statement.separator or statement.is_aside):
        return False
    before = "".join(token.text.lower() for token in statement.before)
    after = "".join(token.text.lower() for token in statement.after if token.role not in ("filler", "link"))
    is_denied = (before in _RULES_OUT_BEFORE and not after) or (after in _RULES_OUT_AFTER and not before)
    denied = set(_ENTRY.findall(statement.value))
    # In "C, not D, E" the E may be meant.
    is_plain = len(denied) == 1 or (statement.is_aside and bool(denied))
    stated = {entry for statement in earlier for entry in _ENTRY.findall(statement.value)}
    return is_denied and is_plain and bool(stated) and stated.isdisjoint(denied)


def read_statements(text: str, scanner: Scanner, called: PartNames) -> list[Statement]:
    """Return an answer's statements. Raise Undecided if it hedges, takes something back, or holds no value."""
    found = tokenize(text, scanner, roles_of_words(called))
    refuse_hedges(found)
    kept: list[Statement] = []
    for statement in group_into_statements(found):
        if not (statement.has("denial") and _rules_out_another_value(statement, kept)):
            kept.append(statement)
    for statement in kept:
        # A reason that follows the answer may say "not": "3, because it is not negative".
        if statement.is_reason and statement is not kept[0]:
            continue
        for token in (*statement.before, *statement.after):
            if token.role == "denial":
                raise words_may_matter(token.text)
    if not any(statement.value for statement in kept):
        raise Undecided(_NO_ANSWER.format(text=brief(text, _QUOTED_LENGTH)))
    return kept


def _starts_over(statement: Statement) -> bool:
    """Say whether what looks like working is a second answer: "x = 2 / x = 4"."""
    if not statement.name:
        return False
    name_again = re.compile(rf"[-/] ?{re.escape(statement.name.text)}$")
    return any(token.role == "formula" and name_again.search(token.text) for token in statement.before)


def _refuse_changed_number(statement: Statement) -> None:
    """Raise Undecided at a word right beside a number that may turn it into another: "below 11", 11 多, "2 k"."""
    if not statement.value[-1].isdigit():
        return
    if statement.before and statement.before[-1].text.lower() in _COMPARING_BEFORE:
        raise words_may_matter(statement.before[-1].text)
    if statement.after:
        word = statement.after[0]
        may_be_factor = word.role == "symbol" and word.text.isalpha()
        if word.text in _COMPARING_AFTER or may_be_factor:
            raise words_may_matter(word.text)


def _refuse_other_things(chosen: list[Statement], called: PartNames) -> None:
    """Raise Undecided if every value is plainly given as something else in the problem.

    In the place for a variance, "σ = 4.5" may be the right value misnamed, or a wrong variance.
    """
    other_names = set(map(plain_spelling, called.others))
    names = [
        statement.name
        for statement in chosen
        if statement.name and statement.role == "other" and _is_only_name_and_value(statement)
    ]
    if len(names) == len(chosen) and all(plain_spelling(name.text) in other_names for name in names):
        raise Undecided(_OTHER_THING.format(name=brief(names[0].text, _QUOTED_LENGTH)))


def _is_only_name_and_value(statement: Statement) -> bool:
    """Say whether it is no more than "NAME = VALUE", "NAME VALUE" or "VALUE is the NAME"."""
    roles = [token.role for token in (*statement.before, *statement.after) if token.text.lower() != "the"]
    return sorted(roles) == ["link", "other"] or (roles == ["other"] and bool(statement.before))


def find_candidates(text: str, scanner: Scanner, called: PartNames) -> Candidates:
    """Return the statements that may give the answer, or raise Undecided if some word may change what they say."""
    all_statements = read_statements(text, scanner, called)
    chosen = _likeliest([statement for statement in all_statements if statement.value])
    remarks = [statement for statement in all_statements if not statement.value and not statement.is_reason]
    for statement in (*chosen, *remarks):
        # What stands before a value's last link is working, and may say anything.
        words = statement.words_since_last_link if statement.value else statement.before
        for token in (*words, *statement.after):
            if token.role in ("alters", "bound"):
                raise words_may_matter(token.text)
    _refuse_other_things(chosen, called)
    for statement in chosen:
        _refuse_changed_number(statement)
    if any(map(_starts_over, chosen)):
        raise Undecided(RIVALS)
    doubt, set_aside = _doubt_about_words(all_statements, chosen), _doubt_about_values(all_statements, chosen)
    if not any(statement.role == "own" for statement in chosen):
        doubt = doubt or set_aside
    loose_words = [token for statement in remarks if not statement.links for token in statement.before]
    return Candidates(chosen, doubt, set_aside, loose_words, called)


def subscript_of(statement: Statement) -> str:
    """Return the digits that number a statement: the 2 of z2, z_2, z^(2) or "second row", but not that of f(2)."""
    name = statement.name
    if name and name.role != "formula" and (found := _SUBSCRIPT.match(name.text)):
        return re.sub(r"\D", "", found[1])
    places = "".join(token.text for token in (*statement.before, *statement.after) if token.role == "place")
    return "".join(_ORDINALS.get(number, number) for number in _DIGIT_OR_ORDINAL.findall(places.lower()))


def _leads_up_to(earlier: Statement, later: Statement, called: PartNames) -> bool:
    """Say whether the earlier statement is only working on the way to the later statement."""
    if later.is_aside:
        return False
    earlier_value = re.compile(rf"(?<![\w.]){re.escape(earlier.value.lstrip('-'))}(?![\w.])")
    later_steps = (token.text for token in later.before if token.role in ("value", "formula"))
    if any(earlier_value.search(step) and step != earlier.value for step in later_steps):
        return True
    if earlier.role != "own":
        return later.concludes or (later.role == "own" and bool(earlier.links))
    # CF1 and CF2 lead up to CF. The 2 of σ² is no such number.
    name = earlier.name
    is_numbered = (
        name is not None and plain_spelling(name.text) not in roles_of_words(called) and bool(subscript_of(earlier))
    )
    is_called_answer = later.name is not None and plain_spelling(later.name.text) in ("answer", "答案", "答")
    return later.role == "own" and is_numbered and (not subscript_of(later) or is_called_answer)


def single_answer(
    found: Candidates, replies: Sequence[Reply], agreed: Callable[[Reply, Reply], Reply | None] | None = None
) -> Reply:
    """Return the last of the replies, if each earlier one is the same or only leads up to it. Else raise Undecided.

    `replies` holds what each candidate reads as. `agreed` takes two that differ, and returns the one to go on with if
    they are only two ways to write the same answer.
    """
    pairs = list(zip(found.statements, replies, strict=True))
    if wanted := found.called.number:
        # Where z2 is asked and is given, z1 is no rival.
        numbers = [subscript_of(statement) if statement.role == "own" else "" for statement in found.statements]
        if wanted in numbers:
            pairs = [pair for pair, number in zip(pairs, numbers, strict=True) if number in (wanted, "")]
    last, answer = pairs[-1]
    for statement, reply in pairs[:-1]:
        if reply == answer or _leads_up_to(statement, last, found.called):
            continue
        same = agreed(reply, answer) if agreed else None
        if same is None:
            raise Undecided(RIVALS)
        answer = same
    return answer
