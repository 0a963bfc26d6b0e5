"""Marks a whole problem: part by part, with follow-through, naming the mistakes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol, cast

from generator.answers.answer import Answer
from generator.answers.numeric import Numbers
from generator.keyboard import even_out
from generator.kind import Mistake
from generator.problem import Problem
from generator.text import Text
from graders.follow_through import Trail
from graders.judgement import NO_REMARK, Expected, Judgement, sentences
from graders.reading.habits.choosing import RIVALS, Found
from graders.reading.parsing import Undecided, check_limits
from graders.verdict import PartVerdict, Status, Verdict

_BLANK = ("", "blank", "未答")
_ANSWER = re.compile(r"(?i)(?:\banswer|答案) ?[一二12]? ?[:：]")
_FOR_INVENTED_WORK = Fraction(1, 4)
_FOR_ROUNDING = Fraction(1, 2)
_CARRIED = Text("This follows from your own earlier answer.", "此结果由你前面的答案正确推出。")
_PARTLY_CARRIED = Text(
    "What follows from your own earlier answer counts as right.", "由你前面的答案推出的部分算作正确。"
)
FOR_A_PERSON = Text("A person will mark this answer.", "此答案将由教师评阅。")
_MAY_FOLLOW = Text("It may follow from “{part}”, which awaits review.", "它可能是由待评阅的“{part}”推出的。")
_TOO_EASY = Text(
    "It follows from “{part}”, but that is wholly wrong and leaves nothing to work out.",
    "它可由“{part}”推出，但该问完全错误，使本问无需计算。",
)
_NOTHING_FOLLOWS = Text(
    "The program could not work on from the student's earlier answers.", "程序无法由学生前面的答案继续计算。"
)
_BETTER_EARLIER = Text("A value before the last would earn more.", "最后一个值之前的某个值可以得更多的分。")
_INVENTED = Text(
    "It follows from “{part}”, but next to nothing there is right,"
    " so the work on it earns a quarter of the problem at most.",
    "它可由“{part}”推出，但该问几乎全错，据此得到的分数合计不超过本题的四分之一。",
)
_OR = Text("The same answer also comes about this way:", "同样的答案也可能源于：")


class Grader(Protocol):
    """A module of this package, named after the answer type that it marks.

    One that passes over a student's words also has `find`, which gives the reply with any doubt about them.
    """

    def read(self, text: str, key: Any) -> Any: ...

    def judge(self, reply: Any, expected: Expected[Any]) -> Judgement: ...


def grader_of(answer: Answer) -> Grader:
    return _grader(type(answer).__name__)


@lru_cache(maxsize=128)
def _grader(answer_type: str) -> Grader:
    families = ("numeric", "selection", "search", "logic", "bank")
    modules = (f"graders.{family}.{answer_type.lower()}" for family in families)
    return cast(Grader, import_module(next(filter(find_spec, modules))))


def _find(text: str, key: Answer) -> Found[Any]:
    if key.has_key() and len(_ANSWER.findall(text)) > 1:
        raise Undecided(RIVALS)
    grader = grader_of(key)
    return cast(Found[Any], grader.find(text, key)) if hasattr(grader, "find") else Found(grader.read(text, key))


def _earned(judgement: Judgement, marks: Fraction) -> Fraction:
    """Rounding to one place too few costs half a mark at most, and never the part's last half."""
    whole = marks * judgement.share
    if not judgement.rounded_short:
        return whole
    return whole - max(Fraction(0), min(_FOR_ROUNDING, marks * judgement.rounded_short, whole - _FOR_ROUNDING))


def _is_right(reply: object, key: Answer) -> bool:
    with suppress(Undecided):
        return grader_of(key).judge(reply, Expected(key, naming=True)).share == 1
    return False


class _Marking:
    def __init__(self, problem: Problem, names_mistakes: bool = True) -> None:
        self.problem, self.names_mistakes = problem, names_mistakes
        self.trail = Trail(problem)
        self.verdicts: dict[str, PartVerdict] = {}
        self.invented: list[str] = []
        """The parts that seem made up, and those that were worked on from them."""
        self.left_for_invented = problem.total * _FOR_INVENTED_WORK

    def earlier(self, *statuses: Status) -> list[str]:
        """The parts with such a status that later ones may be worked on from."""
        answers = self.problem.answers
        return [name for name, verdict in self.verdicts.items() if verdict.status in statuses and answers[name].follows]

    def mistakes(self, part: str, reply: object) -> list[Mistake]:
        key = self.problem.answers[part]

        def explains(mistake: Mistake) -> bool:
            outcomes = self.trail.mistaken(mistake.solve, part)
            return any(outcome != key and _is_right(reply, outcome) for outcome in outcomes)

        return list(filter(explains, self.problem.kind.mistakes))

    def refuted(self, mistake: Mistake) -> bool:
        """Whether the student got a part right that this mistake would have spoilt."""
        wrong = self.trail.unaided(mistake.solve)
        right = [name for name, verdict in self.verdicts.items() if verdict.status == "correct" and name in wrong]
        return any(self.problem.answers[name].apart(wrong[name]) for name in right)

    def judge(self, part: str, reply: object) -> Judgement:
        key = self.problem.answers[part]
        grader = grader_of(key)
        if not key.follows:
            return grader.judge(reply, Expected(key))
        # Most answers match the key, and need no solver run again.
        if isinstance(key, Numbers) and not self.earlier("partial", "wrong", "carried"):
            with suppress(Undecided):
                judgement = grader.judge(reply, Expected(key))
                if judgement.share == 1 and not judgement.rounded_short:
                    return judgement
        expected = self.trail.expected(part)
        judgement = grader.judge(reply, expected)
        if judgement.effortless and not judgement.share and self.mistakes(part, reply):
            judgement = grader.judge(reply, replace(expected, worked=True))
        # Wild scores make the softmax 0s and 1s, and the output a row of V.
        wild = [name for name in self.earlier("wrong") if name in self.trail and not self.verdicts[name].mistake]
        if wild and judgement.effortless and judgement.off_key:
            raise Undecided(_TOO_EASY.format(part=wild[0]))
        if judgement.share < 1 and (unread := self.earlier("review")):
            raise Undecided(sentences(judgement.remark, _MAY_FOLLOW.format(part=unread[0])))
        is_unfollowed = not expected.followed and self.earlier("partial", "wrong")
        if judgement.share < 1 and is_unfollowed and self.trail.breaks_the_solver(part):
            raise Undecided(sentences(judgement.remark, _NOTHING_FOLLOWS))
        return judgement

    def share_of(self, part: str, reply: object) -> Fraction:
        with suppress(Undecided):
            return self.judge(part, reply).share
        return Fraction(0)

    def is_half_explained(self, part: str, reply: object) -> bool:
        """Whether a named mistake gives half of the reply: honest work may have a slip as well."""
        key = self.problem.answers[part]
        for mistake in self.problem.kind.mistakes:
            for outcome in self.trail.mistaken(mistake.solve, part):
                with suppress(Undecided):
                    if type(outcome) is type(key) and 2 * grader_of(key).judge(reply, Expected(outcome)).share >= 1:
                        return True
        return False

    def within_the_limit(self, part: str, score: Fraction) -> Fraction:
        """Take what this part earns by working on from invented values out of what is left for such work."""
        self.invented.append(part)
        allowed = min(score, self.left_for_invented)
        self.left_for_invented -= allowed
        return allowed

    def mark(self, part: str, text: str) -> PartVerdict:
        key, marks = self.problem.answers[part], self.problem.marks[part]
        check_limits(text)
        if even_out(text).casefold() in _BLANK:
            return PartVerdict("blank", Fraction(0), marks)
        found = _find(text, key)
        reply = found.reply
        judgement = self.judge(part, reply)
        if found.doubt and judgement.share < 1:
            raise Undecided(sentences(judgement.remark, found.doubt))
        if judgement.share < 1 and any(self.share_of(part, other) > judgement.share for other in found.passed_over):
            raise Undecided(sentences(judgement.remark, _BETTER_EARLIER))
        carried = judgement.off_key and bool(self.earlier("partial", "wrong", "carried"))
        score = earned = _earned(judgement, marks)
        if carried and self.trail.rests_on(part, self.invented):
            score = self.within_the_limit(part, earned)
        elif judgement.groundless and not self.is_half_explained(part, reply):
            self.invented.append(part)
        limit = _INVENTED.format(part=self.invented[0]) if score < earned else NO_REMARK
        if judgement.share == 1:
            self.trail.add(part, judgement)
            feedback = sentences(_CARRIED if carried and score == earned else NO_REMARK, judgement.remark, limit)
            if score < marks:
                return PartVerdict("partial" if score else "wrong", score, marks, feedback)
            return PartVerdict("carried" if carried else "correct", marks, marks, feedback)
        if judgement.mistake:
            mistakes = [mistake for mistake in self.problem.kind.mistakes if mistake.name == judgement.mistake]
        else:
            mistakes = self.mistakes(part, reply) if self.names_mistakes else []
        if key.guessable:
            mistakes = [mistake for mistake in mistakes if not self.refuted(mistake)]
        self.trail.add(part, judgement)
        advice = [text for mistake in mistakes for text in (_OR, mistake.advice)][1:]
        feedback = sentences(judgement.remark, *[_PARTLY_CARRIED] * carried, limit, *advice)
        name = mistakes[0].name if mistakes else judgement.mistake
        return PartVerdict("partial" if score else "wrong", score, marks, feedback, name)

    def in_turn(self, answers: Mapping[str, str], doubts: Mapping[str, Text]) -> Iterator[tuple[str, PartVerdict]]:
        problem = self.problem
        # A part that can be guessed comes last: the others show which mistakes the student did not make.
        for part in sorted(problem.marks, key=lambda name: problem.answers[name].guessable):
            try:
                if part in doubts:
                    raise Undecided(doubts[part])
                self.verdicts[part] = self.mark(part, answers.get(part, ""))
            except Undecided as doubt:
                feedback = sentences(doubt.reason, FOR_A_PERSON)
                self.verdicts[part] = PartVerdict("review", None, problem.marks[part], feedback)
            yield part, self.verdicts[part]


def mark(problem: Problem, answers: Mapping[str, str], doubts: Mapping[str, Text] | None = None) -> Verdict:
    """`doubts` says of a part why its text may not be what the student answered."""
    verdicts = dict(_Marking(problem).in_turn(answers, doubts or {}))
    return Verdict({part: verdicts[part] for part in problem.marks})


def parts_not_correct(problem: Problem, answers: Mapping[str, str]) -> Iterator[str]:
    """Those that `mark` would not call correct, one at a time and without the cost of naming mistakes."""
    verdicts = _Marking(problem, names_mistakes=False).in_turn(answers, {})
    return (part for part, verdict in verdicts if verdict.status != "correct")
