"""Finds answers that fit another paper's key. They agree with themselves, and would earn follow-through marks."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from zlib import crc32

from generator.keyboard import even_out
from generator.kind import seen_by_grader
from generator.problem import Problem
from generator.text import Language
from graders.marking import parts_not_correct
from graders.verdict import Verdict

Signatures = dict[str, frozenset[int]]
"""For each part, numbers of which two ways to write one answer most likely share one."""

_NUMBER = re.compile(r"(?<![a-zA-Z\d.])(-?\d{1,9}(?:\.\d{1,12})?)(?:/([1-9]\d{0,8}))?")
_WORD = re.compile(r"[^\W\d_]{2,}|[A-Z]")
_LONGEST = 5000
# An answer that so many papers share tells nothing.
_COMMON = 25
_CANDIDATES = 3
# Among more papers than this, a slip soon hits some other key by chance.
_FEW_PAPERS = 4
_ENOUGH_FOR_HALF = 4


def _signature(text: str) -> frozenset[int]:
    """The text itself, and its words and rough values. Values are rounded two ways, since one may lie on an edge."""
    text = even_out(text[:_LONGEST])
    values = sorted([float(top) / int(bottom or 1) for top, bottom in _NUMBER.findall(text)])
    words = sorted({word.casefold() for word in _WORD.findall(text)}) if len(values) < 2 else []
    rough = [(shift, [int((10 * x + shift) // 1) for x in values], words) for shift in (0.27, 0.77)]
    return frozenset([crc32(repr(form).encode()) for form in ("".join(text.split()), *rough)])


def signatures(problem: Problem, language: Language) -> Signatures:
    """None for an answer that many problems share, such as a letter."""
    answers = problem.answers
    keys = {part: key for part, key in problem.key(language).items() if not answers[part].guessable}
    return {part: _signature(key) for part, key in keys.items() if not answers[part].is_stock()}


def _evidence(answers: Mapping[str, str], verdict: Verdict, parts: Iterable[str]) -> int:
    """How many words and values these parts have, but for those near her key or worked from her earlier answers."""
    far = (part for part in parts if (verdict.parts[part].score or 0) < verdict.parts[part].max * Fraction(3, 4))
    return sum(len(re.findall(r"[\w.]+", answers[part])) for part in far)


def _is_telling(problem: Problem, answers: Mapping[str, str], verdict: Verdict) -> bool:
    """Whether the match can hardly be a slip of her own, or a usual mistake."""
    usual = {mistake.name for mistake in problem.kind.mistakes if mistake.solve is not seen_by_grader}
    return _evidence(answers, verdict, (part for part in answers if verdict.parts[part].mistake not in usual)) > 2


def _is_enough(right: Collection[str], answers: Mapping[str, str], verdict: Verdict) -> bool:
    """Whether these parts, being right for another paper, make the question a match."""
    if len(right) == len(answers):
        return any(verdict.parts[part].status != "correct" for part in right)
    return 2 * len(right) >= len(answers) and _evidence(answers, verdict, right) >= _ENOUGH_FOR_HALF


def _fits(other: Problem, answers: Mapping[str, str], verdict: Verdict) -> bool:
    """Marking against the other paper stops as soon as too little is left."""
    right = answers.keys() & other.marks.keys()
    for part in parts_not_correct(other, answers):
        right.discard(part)
        if not _is_enough(right, answers, verdict):
            return False
    return _is_enough(right, answers, verdict)


class Neighbours:
    def __init__(
        self,
        keys: Mapping[str, Mapping[str, Signatures]],
        posed: Callable[[str, str], Problem],
        mixed: Collection[str] = (),
    ) -> None:
        """`keys` and `posed` go by paper and question. A `mixed` paper only repeats the problems of others."""
        self._keys, self._posed = keys, posed
        self._printed = {code: questions for code, questions in keys.items() if code not in mixed}
        self._papers: defaultdict[tuple[str, str, int], list[str]] = defaultdict(list)
        for code, questions in self._printed.items():
            for question, parts in questions.items():
                for part, numbers in parts.items():
                    for number in numbers:
                        self._papers[question, part, number].append(code)

    def _candidates(self, code: str, question: str, answers: Mapping[str, str], verdict: Verdict) -> list[str]:
        """The papers whose key looks like the answer, the likest first."""
        own = self._keys[code][question]
        written = {
            part: _signature(answers[part])
            for part in own
            if part in answers and verdict.parts[part].status != "correct"
        }
        lists = (self._papers.get((question, part, one), []) for part in written for one in written[part] - own[part])
        likeness = Counter[str]()
        for other in sorted({other for codes in lists if len(codes) <= _COMMON for other in codes}):
            shared = {
                part: len(numbers & self._keys[other][question].get(part, frozenset()))
                for part, numbers in written.items()
            }
            if _is_enough([part for part in answers if shared.get(part, True)], answers, verdict):
                likeness[other] = sum(shared.values())
        return [other for other, _ in likeness.most_common(_CANDIDATES)]

    def _match(self, code: str, question: str, answers: Mapping[str, str], verdict: Verdict) -> str | None:
        others = self._candidates(code, question, answers, verdict)
        return next((other for other in others if _fits(self._posed(other, question), answers, verdict)), None)

    def matches(
        self, code: str, answers: Mapping[str, Mapping[str, str]], verdicts: Mapping[str, Verdict]
    ) -> dict[str, str]:
        """For one student, the questions that fit another paper, with its code. `answers` hold no blanks."""
        found = {name: other for name in answers if (other := self._match(code, name, answers[name], verdicts[name]))}
        times = Counter(found.values())
        return {
            question: other
            for question, other in found.items()
            if len(self._printed) <= _FEW_PAPERS
            or times[other] > 1
            or _is_telling(self._posed(code, question), answers[question], verdicts[question])
        }
