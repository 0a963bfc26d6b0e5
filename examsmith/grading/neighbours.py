"""Finds answers that fit another paper's key. They agree with themselves, and would earn follow-through marks."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from zlib import crc32

from generator.keyboard import even_out
from generator.kind import seen_by_grader
from generator.problem import Problem
from generator.text import Language
from graders.marking import mark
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


def _signature(text: str) -> frozenset[int]:
    """The text itself, and its words and rough values. Values are rounded two ways, since one may lie on an edge."""
    text = even_out(text[:_LONGEST])
    values = sorted(float(top) / int(bottom or 1) for top, bottom in _NUMBER.findall(text))
    words = sorted({word.casefold() for word in _WORD.findall(text)}) if len(values) < 2 else []
    forms = [
        re.sub(r"\s", "", text),
        *((shift, [(10 * x + shift) // 1 for x in values], words) for shift in (0.27, 0.77)),
    ]
    return frozenset(crc32(repr(form).encode()) for form in forms)


def signatures(problem: Problem, language: Language) -> Signatures:
    """None for an answer that many problems share, such as a letter."""
    answers = problem.answers
    keys = {part: key for part, key in problem.key(language).items() if not answers[part].guessable}
    return {part: _signature(key) for part, key in keys.items() if not answers[part].is_stock()}


def _is_telling(problem: Problem, answers: Mapping[str, str], verdict: Verdict) -> bool:
    """Whether the match can hardly be a slip of her own: enough of it is far from her key, by no usual mistake."""
    usual = {mistake.name for mistake in problem.kind.mistakes if mistake.solve is not seen_by_grader}
    unexplained = (
        answers[name]
        for name, part in verdict.parts.items()
        if name in answers
        and part.mistake not in usual
        and (part.status == "carried" or (part.score or 0) < part.max * Fraction(3, 4))
    )
    return len(re.findall(r"[\w.]+", " ".join(unexplained))) > 2


class Neighbours:
    def __init__(self, keys: Mapping[str, Mapping[str, Signatures]], posed: Callable[[str, str], Problem]) -> None:
        """`keys` go by paper and question, and `posed` gives the problem for the same two."""
        self._keys, self._posed = keys, posed
        self._papers: defaultdict[tuple[str, str, int], list[str]] = defaultdict(list)
        for code, questions in keys.items():
            for question, parts in questions.items():
                for part, numbers in parts.items():
                    for number in numbers:
                        self._papers[question, part, number].append(code)

    def _candidates(self, code: str, question: str, answers: Mapping[str, str], verdict: Verdict) -> Iterator[str]:
        """The papers whose key looks like half or more of the parts that are not right for hers."""
        own = self._keys[code][question]
        written = {
            part: _signature(answers[part])
            for part in own
            if verdict.parts[part].status not in ("correct", "blank") and part in answers
        }
        found = (
            self._papers.get((question, part, number), []) for part in written for number in written[part] - own[part]
        )
        others = sorted({other for codes in found if len(codes) <= _COMMON for other in codes})
        votes = Counter(
            {
                other: sum(
                    len(numbers & self._keys[other][question].get(part, frozenset()))
                    for part, numbers in written.items()
                )
                for other in others
            }
        )
        for other, _ in votes.most_common(_CANDIDATES):
            key = self._keys[other][question]
            if 2 * sum(not numbers.isdisjoint(key.get(part, ())) for part, numbers in written.items()) >= len(written):
                yield other

    def _fits(self, other: str, question: str, answers: Mapping[str, str], own: Verdict) -> bool:
        """Right for the other paper throughout or, where follow-through would pay, in half of the parts."""
        there = mark(self._posed(other, question), answers).parts
        right = [part for part in answers if part in there and there[part].status == "correct"]
        only_there = [part for part in right if own.parts[part].status != "correct"]
        carried = any(own.parts[part].status == "carried" for part in only_there)
        return bool(only_there) and (len(right) == len(answers) or (carried and 2 * len(only_there) >= len(answers)))

    def matches(
        self, code: str, answers: Mapping[str, Mapping[str, str]], verdicts: Mapping[str, Verdict]
    ) -> dict[str, str]:
        """For one student, the questions that fit another paper, with its code. `answers` hold no blanks."""
        found = {}
        for question, written in answers.items():
            others = self._candidates(code, question, written, verdicts[question])
            if other := next((one for one in others if self._fits(one, question, written, verdicts[question])), None):
                found[question] = other
        times = Counter(found.values())
        return {
            question: other
            for question, other in found.items()
            if len(self._keys) <= _FEW_PAPERS
            or times[other] > 1
            or _is_telling(self._posed(code, question), answers[question], verdicts[question])
        }
