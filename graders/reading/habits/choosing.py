"""Says which statements are the answer. What is right plays no part in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from generator.answers.answer import Called
from generator.errors import brief
from generator.text import Text
from graders.reading.habits.statements import Statement, statements
from graders.reading.habits.tokens import Scanner, Token, names_of, spelling, tokens
from graders.reading.parsing import Undecided

Reply = TypeVar("Reply")

_ORDINALS = {
    word: str(number)
    for words in ("一二三四五六七八九", ("first", "second", "third", "fourth", "fifth"))
    for number, word in enumerate(words, start=1)
}

# These are harmless elsewhere, as in "the leaves under B" and 最大.
_COMPARING = ("above", "below", "under", "beyond", "within", "比")
_COMPARING_AFTER = ("多", "余", "大", "小")
_RULES_OUT_BEFORE = ("not", "rather than", "不是", "而不是", "不选")
_RULES_OUT_AFTER = ("not", "isn't", "aren't", "wrong", "false", "incorrect", "不", "错", "错误")
_ENTRY = re.compile(r"[A-Z](?![a-z\d])|[-\w./]+")

_OTHER_THING = Text("The value is given as “{name}”, which is not what is asked.", "所写的值是“{name}”，并非本问所求。")
RIVALS = Text("There seems to be more than one answer here.", "这里似乎写了不止一个答案。")
_WORDS_MATTER = Text("“{words}” may change what the answer says.", "“{words}”可能改变答案的意思。")
_NO_ANSWER = Text("No answer was found in “{text}”.", "在“{text}”中没有找到答案。")
_NOT_UNDERSTOOD = Text("“{words}” was not understood, and may matter.", "未能理解“{words}”，它可能影响评分。")
_SET_ASIDE = Text("“{words}” was set aside, and may be the answer.", "“{words}”未被计入，但它也可能是答案。")


@dataclass(frozen=True)
class Found(Generic[Reply]):
    reply: Reply
    doubt: Text | None = None
    """Why a person should look before any mark is taken off."""
    passed_over: tuple[Reply, ...] = ()
    """Values that were taken for working. None can earn a mark, but one that is better than the reply is a doubt."""


@dataclass(frozen=True)
class Candidates:
    statements: list[Statement]
    """One answer, its pieces, or rivals: the answer type can tell which."""
    doubt: Text | None
    set_aside: Text | None
    """A further doubt, if they do not make a whole answer."""
    loose: list[Token]
    """The words that go with no value, and give no reason."""
    called: Called


def words_matter(words: str) -> Undecided:
    return Undecided(_WORDS_MATTER.format(words=brief(words, 20)))


def _every(found: Sequence[Token]) -> Iterator[Token]:
    for token in found:
        yield token
        yield from _every(token.inside)


def refuse_hedges(found: Sequence[Token]) -> None:
    for token in _every(found):
        if token.role == "hedge":
            raise words_matter(token.text)


def _counts_things(statement: Statement) -> bool:
    """As "3 edges" does."""
    return (
        bool(statement.after and re.fullmatch("[a-z]{3,}s|[条步]", statement.after[0].text))
        and statement.role == "value"
    )


def _likeliest(valued: list[Statement]) -> list[Statement]:
    """Those with the part's name or with none. Failing that, those least plainly about something else."""
    stated = [one for one in valued if not one.is_reason and one.role != "other"]
    stated = [one for one in stated if not (one.is_aside and _counts_things(one))]
    if any(one.role == "own" for one in stated):
        return [one for one in stated if one.role not in ("symbol", "formula")]
    stated = [one for one in stated if not (one.is_aside and one.role in ("symbol", "formula"))]
    own = [one for one in valued if one.role == "own"]
    return stated or own or [one for one in valued if not one.is_reason] or valued


def _doubt(every: list[Statement], chosen: list[Statement]) -> Text | None:
    taken = set(map(id, chosen))
    for one in every:
        if id(one) in taken:
            strange = [token for token in one.after if token.role in ("unknown", "formula")]
            strange += [token for token in one.before if token.role == "unknown" and one.role != "own"]
        elif not one.value and not one.is_reason:
            strange = [token for token in one.before if token.role in ("unknown", "formula", "symbol", "place")]
        else:
            strange = []
        if strange:
            return _NOT_UNDERSTOOD.format(words=brief("".join(token.text for token in strange), 20))
    return None if any(one.role == "own" for one in chosen) else _set_aside(every, chosen)


def _set_aside(every: list[Statement], chosen: list[Statement]) -> Text | None:
    taken = set(map(id, chosen))
    left = (one for one in every if one.value and id(one) not in taken and not one.is_aside)
    return next((_SET_ASIDE.format(words=brief(one.value, 20)) for one in left), None)


def _is_ruled_out(statement: Statement, earlier: list[Statement]) -> bool:
    """Whether it only denies another value than the answer, as in "11, not 13" and "D (A and B are wrong)"."""
    before = "".join(token.text.lower() for token in statement.before)
    after = "".join(token.text.lower() for token in statement.after if token.role not in ("filler", "link"))
    is_denied = (before in _RULES_OUT_BEFORE and not after) or (after in _RULES_OUT_AFTER and not before)
    # "11, no, 13" is a change of mind.
    if statement.is_interrupted or not (statement.joint or statement.is_aside):
        return False
    entries = set(_ENTRY.findall(statement.value))
    # In "C, not D, E" the E may be meant.
    is_plain = len(entries) == 1 or (statement.is_aside and bool(entries))
    stated = {entry for one in earlier for entry in _ENTRY.findall(one.value)}
    return is_denied and is_plain and bool(stated) and stated.isdisjoint(entries)


def split(text: str, scanner: Scanner, called: Called) -> list[Statement]:
    """The statements of an answer that neither hedges nor takes anything back."""
    found = tokens(text, scanner, names_of(called))
    refuse_hedges(found)
    every: list[Statement] = []
    for one in statements(found):
        if not (one.has("denial") and _is_ruled_out(one, every)):
            every.append(one)
    for one in every:
        for token in (*one.before, *one.after):
            if token.role == "denial" and not (one.is_reason and one is not every[0]):
                raise words_matter(token.text)
    if not any(one.value for one in every):
        raise Undecided(_NO_ANSWER.format(text=brief(text, 20)))
    return every


def _starts_over(statement: Statement) -> bool:
    """Whether what looks like working is a second answer: "x = 2 / x = 4"."""
    name = statement.name
    again = re.compile(rf"[-/] ?{re.escape(name.text)}$") if name else None
    return bool(again and any(token.role == "formula" and again.search(token.text) for token in statement.before))


def _governing_word(statement: Statement) -> Token | None:
    """A word right beside the value that may turn it into another: the 比 of 比 11 大, the "below" of "below 11"."""
    before = statement.before[-1] if statement.before else None
    after = statement.after[0] if statement.after else None
    if before and before.text.lower() in _COMPARING and statement.value[-1].isdigit():
        return before
    if after and after.text in _COMPARING_AFTER and statement.value[-1].isdigit():
        return after
    return None


def _refuse_other_things(chosen: list[Statement], called: Called) -> None:
    """In the place for a variance, "σ = 4.5" may be the right value misnamed or a wrong variance."""
    others = set(map(spelling, called.others))
    names = [one.name for one in chosen if one.name and one.role == "other" and _is_equated(one)]
    if len(names) == len(chosen) and all(spelling(name.text) in others for name in names):
        raise Undecided(_OTHER_THING.format(name=brief(names[0].text, 20)))


def _is_equated(statement: Statement) -> bool:
    """Whether it says no more than "NAME = VALUE", "NAME VALUE" or "VALUE is the NAME"."""
    words = [token.role for token in (*statement.before, *statement.after) if token.text.lower() != "the"]
    return sorted(words) == ["link", "other"] or (words == ["other"] and bool(statement.before))


def candidates(text: str, scanner: Scanner, called: Called) -> Candidates:
    every = split(text, scanner, called)
    chosen = _likeliest([one for one in every if one.value])
    for one in (*chosen, *(one for one in every if not one.value and not one.is_reason)):
        # What stands before the last link is working, and may say anything.
        links = [at for at, token in enumerate(one.before) if token.role in ("link", "lead") and one.value]
        for token in (*one.before[links[-1] if links else 0 :], *one.after):
            if token.role in ("alters", "bound"):
                raise words_matter(token.text)
    _refuse_other_things(chosen, called)
    for one in chosen:
        if word := _governing_word(one):
            raise words_matter(word.text)
        # The k of "2 k" may be a factor.
        if one.after and one.after[0].role == "symbol" and one.after[0].text.isalpha() and one.value[-1].isdigit():
            raise words_matter(one.after[0].text)
    if any(map(_starts_over, chosen)):
        raise Undecided(RIVALS)
    loose = [token for one in every if not one.value and not one.is_reason and not one.links for token in one.before]
    return Candidates(chosen, _doubt(every, chosen), _set_aside(every, chosen), loose, called)


def subscript(statement: Statement) -> str:
    """The 2 of z2, z_2, z^(2) and "row 2", but not that of f(2)."""
    name = statement.name
    if name and name.role != "formula" and (found := re.match(r"[^\d(]*?(?:\^\(|\^\{\()?(\d[\d,_{}]*)", name.text)):
        return re.sub(r"\D", "", found[1])
    places = [token.text for token in (*statement.before, *statement.after) if token.role == "place"]
    return "".join(
        _ORDINALS.get(mark, mark) for mark in re.findall("|".join([r"\d", *_ORDINALS]), "".join(places).lower())
    )


def _is_working(one: Statement, later: Statement, called: Called) -> bool:
    """Whether a statement only leads up to a later one."""
    if later.is_aside:
        return False
    used = re.compile(rf"(?<![\w.]){re.escape(one.value.lstrip('-'))}(?![\w.])")
    steps = (token.text for token in later.before if token.role in ("value", "formula"))
    if any(used.search(step) and step != one.value for step in steps):
        return True
    if one.role != "own":
        return later.concludes or (later.role == "own" and bool(one.links))
    # CF1 and CF2 lead up to CF. The 2 of σ² is no such number.
    is_numbered = one.name is not None and spelling(one.name.text) not in names_of(called) and bool(subscript(one))
    is_general = later.name is not None and spelling(later.name.text) in ("answer", "答案", "答")
    return later.role == "own" and is_numbered and (not subscript(later) or is_general)


def the_one(
    found: Candidates, replies: Sequence[Reply], agreed: Callable[[Reply, Reply], Reply | None] | None = None
) -> Reply:
    """The answer among candidates that each read as a whole one. `agreed` gives what two come to, if they are one."""
    pairs = list(zip(found.statements, replies, strict=True))
    numbered = [pair for pair in pairs if pair[0].role == "own" and subscript(pair[0]) == found.called.number]
    if found.called.number and numbered:
        pairs = [pair for pair in pairs if pair in numbered or not (pair[0].role == "own" and subscript(pair[0]))]
    last, answer = pairs[-1]
    for statement, reply in pairs[:-1]:
        if not _is_working(statement, last, found.called):
            same = answer if reply == answer else agreed(reply, answer) if agreed else None
            if same is None:
                raise Undecided(RIVALS)
            answer = same
    return answer
