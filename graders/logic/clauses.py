"""Marks a set of clauses. Their order, and the names of variables and Skolem symbols, do not matter."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction

from generator.answers.logic import Clauses
from generator.first_order.cnf import convert, is_tautology
from generator.first_order.effort import Effort, TooHard
from generator.first_order.inference import clause_size, is_variant, signs, subsumes
from generator.first_order.printing import show, show_clause
from generator.first_order.syntax import Clause, Formula, as_clauses, symbols_in
from generator.text import Text, comma_separated
from graders.judgement import NO_REMARK, Expected, Judgement, sentences
from graders.logic.clause_lines import MAX_LINES, Entry, prepared, read_lines, unknown, unread_words
from graders.logic.clause_meaning import fault
from graders.logic.skolem import renamed, renamings
from graders.logic.symbols import TOO_HARD, or_review
from graders.reading.brackets import closing, inside_braces, pieces, unclosed
from graders.reading.habits.choosing import RIVALS
from graders.reading.habits.phrases import refuse
from graders.reading.parsing import Undecided

_NOT_CLAUSES = Text("Not a clause yet: {formulas}.", "还不是子句：{formulas}。")
_FALSE = Text("Not in the clause form: {clauses}.", "不属于所求的子句集：{clauses}。")
_MISSING = Text("Clauses still missing: {count}.", "还缺少 {count} 个子句。")
_NO_DENIAL = Text("Nothing comes from the negated goal.", "其中没有来自结论的否定的子句。")
_CONSTANTS = Text("Read as constants: {names}.", "{names} 被当作常量。")
_WORKING = Text("This seems to hold working as well as the clauses.", "其中除子句集之外，似乎还有演算过程。")
_SHOWN = 4
# As a word between two clauses, it binds more loosely than their ∨.
_AND = re.compile(r"(?<=\)),? ?(?:and|和|与) ?(?=[¬~A-Z])")


@dataclass(frozen=True)
class Reply:
    clauses: tuple[Clause, ...]
    labels: tuple[int, ...]
    others: tuple[Formula, ...]
    """What was written and is no clause."""
    prose: tuple[str, ...]
    worded: Mapping[Clause, str]


def _check_symbols(entry: Entry, key: Clauses) -> None:
    """A misspelt name is for a person to read."""
    known = [symbol.name for symbol in key.vocabulary.symbols]
    for symbol in symbols_in(entry.formula):
        if symbol.name not in known and len(symbol.name) > 2 and get_close_matches(symbol.name, known, 1, 0.7):
            raise unknown(entry, symbol)


def _lines(text: str, key: Clauses) -> list[str]:
    # Notes may come before the set's name, and after its braces.
    named = re.search(r"(?:(?<![A-Za-z])[A-Z] ?=|[=:为是]|\b(?:is|are)\b|^)\s*(?=\{)", text)
    if named and text != (braced := text[named.end() : closing(text, named.end())]):
        notes = text[: named.start()] + "\n" + text[named.end() + len(braced) :]
        if not re.search("[{∨|¬~]", notes) and inside_braces(braced):
            return pieces(notes, "\n;,") + _lines(braced, key)
    text = _AND.sub(lambda word: word[0] if unclosed(text[: word.start()]) else ";", text)
    text = re.sub(r"(?<=[\w)]) +(?=\(\d+\) ?[¬~A-Za-z])", "\n", inside_braces(text) or text)
    # Where no ∨ is written at all, the commas within a line stand for it.
    commas_join = "\n" in text and not re.search(r"[∨|]|\b(v|or|lor|vee)\b", text) and max(map(len, key.clauses)) > 1
    return pieces(text, "\n;" if commas_join else "\n;,")


def read(text: str, key: Clauses) -> Reply:
    lines = read_lines(_lines(prepared(text, key.vocabulary), key), key)
    for line in (*lines.prose, *(entry.worded for entry in lines.entries if entry.worded)):
        refuse(re.sub(r"\bor\b(?<!^or)|(?<=\)) ?或", "", line), "hedge")
    clauses, labels, others = [], list[int](), []
    for entry in lines.entries:
        _check_symbols(entry, key)
        if (found := as_clauses(entry.formula)) is None:
            others.append(entry.formula)
        for index, clause in enumerate(found or ()):
            clauses.append(clause)
            labels.append(entry.label if entry.label and not index else max(labels, default=0) + 1)
    if len(clauses) > MAX_LINES:
        raise Undecided(TOO_HARD)
    worded = {
        clause: entry.worded for entry in lines.entries for clause in as_clauses(entry.formula) or () if entry.worded
    }
    return Reply(tuple(clauses), tuple(labels), tuple(others), lines.prose, worded)


@dataclass(frozen=True)
class _Overlap:
    hits: int
    missing: int
    false: tuple[Clause, ...]

    @property
    def net(self) -> int:
        return self.hits - len(self.false)


def _distinct(clauses: Sequence[Clause], effort: Effort) -> list[Clause]:
    kept: list[Clause] = []
    for clause in clauses:
        if not is_tautology(clause) and not any(is_variant(clause, other, effort) for other in kept):
            kept.append(clause)
    return kept


def _overlap(theirs: Sequence[Clause], key: Clauses, effort: Effort) -> _Overlap:
    """Under the best renaming, with either way of Skolemising. A clause weaker than one of the key's does no harm."""
    found, new = [], key.skolem_symbols(theirs)
    for ours in (_distinct(form, effort) for form in key.forms()):
        for renaming in renamings(new, key.skolem_symbols(ours), exact=True):
            effort.spend(4 * sum(map(clause_size, theirs)))
            images = {clause: renamed(clause, renaming) for clause in theirs}
            hits = sum(any(is_variant(image, clause, effort) for image in images.values()) for clause in ours)
            false = tuple(c for c, image in images.items() if not any(subsumes(other, image, effort) for other in ours))
            found.append(_Overlap(hits, len(ours) - hits, false))
            if hits == len(ours) and not false:
                return found[-1]
    return max(found, key=lambda overlap: overlap.net, default=_Overlap(0, len(key.clauses), tuple(theirs)))


def _resembles(reply: Reply, key: Clauses) -> bool:
    def outline(clauses: Sequence[Clause]) -> set[object]:
        return {signs(clause) for clause in clauses if not is_tautology(clause)}

    if reply.others or outline(reply.clauses) != outline(key.clauses):
        return False
    effort = Effort(30_000)
    try:
        overlap = _overlap(_distinct(reply.clauses, effort), key, effort)
    except TooHard:
        return False
    return not (overlap.missing or overlap.false)


def judge(reply: Reply, expected: Expected[Clauses]) -> Judgement:
    key, effort = expected.key, Effort()
    if expected.naming:
        return Judgement(Fraction(_resembles(reply, key)))
    own = replace(key, clauses=reply.clauses, labels=reply.labels)
    with or_review():
        theirs = _distinct(reply.clauses, effort)
        overlap = _overlap(theirs, key, effort)
        cause = fault(theirs, key, effort) if (overlap.missing or overlap.false) and not reply.others else None
    if not overlap.missing and (reply.others or (() in overlap.false and len(key.formulas) > 1)):
        raise Undecided(_WORKING)
    if not (cause or reply.others):
        return Judgement(Fraction(1), as_written=own)
    # Numbers that start again may begin a second try.
    if overlap.false and len(set(reply.labels)) < len(reply.labels):
        raise Undecided(RIVALS)
    for line in (*reply.prose * bool(overlap.missing), *filter(None, map(reply.worded.get, overlap.false))):
        raise unread_words(line)
    constants = [symbol.name for symbol in key.skolem_symbols(theirs) if not symbol.arity]
    surplus = len(constants) > sum(not symbol.arity for symbol in key.skolem_symbols(key.clauses))
    denial = convert(key.formulas)[-1].clauses if len(key.formulas) > 1 else ()
    total = max(1, overlap.hits + overlap.missing)
    remark = sentences(
        _NOT_CLAUSES.format(formulas=comma_separated(list(map(show, reply.others[:_SHOWN]))))
        if reply.others
        else NO_REMARK,
        _FALSE.format(clauses=comma_separated(list(map(show_clause, overlap.false[:_SHOWN]))))
        if overlap.false
        else NO_REMARK,
        _MISSING.format(count=overlap.missing) if overlap.missing else NO_REMARK,
        _NO_DENIAL if denial and set(map(signs, denial)).isdisjoint(map(signs, theirs)) else NO_REMARK,
        _CONSTANTS.format(names=comma_separated(constants[:_SHOWN])) if surplus else NO_REMARK,
    )
    share = Fraction(max(0, min(overlap.net - len(reply.others), total - 1)), total)
    return Judgement(share, remark if remark.en else cause or NO_REMARK, as_written=replace(own, faithful=False))
