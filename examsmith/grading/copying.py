"""Finds answers that fit another paper's key. They agree with themselves, and would earn follow-through marks.

An honest slip can land on another key too. So a match counts by its evidence: how much of the answer is neither in her
own key, nor worked from her earlier answers, nor the outcome of a usual mistake. More papers call for more of it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction

from examsmith.grading.text_match import distance, signature
from generator.kind import seen_by_grader
from generator.problem import Problem
from generator.text import Language
from graders.marking import parts_not_correct
from graders.verdict import Verdict

Signatures = dict[str, frozenset[int]]
"""For each part, the signature of its key."""

_LANGUAGES: tuple[Language, ...] = ("en", "zh")
# An answer that so many papers share tells nothing.
_COMMON = 25
_CANDIDATES = 8
_FEW_PAPERS = 8
_ENOUGH_AMONG_FEW = 3
_ENOUGH_AMONG_MANY = 4
_ENOUGH_FOR_HALF = 6


@dataclass(frozen=True)
class _Match:
    paper: str
    evidence: int


def key_signatures(problem: Problem, language: Language) -> Signatures:
    """Sign each part's key, but for answers that many problems share, such as a letter.

    A student may answer in the other language than the paper's, so both are signed.
    """
    found: Signatures = {}
    for part in problem.key(language):
        answer = problem.answers[part]
        if not (answer.guessable or answer.is_stock()):
            found[part] = frozenset().union(*map(signature, {answer.key(one) for one in _LANGUAGES}))
    return found


def _evidence(own: Problem, answers: Mapping[str, str], verdict: Verdict) -> Counter[str]:
    """Say for each part how much of the answer her own paper does not explain."""
    usual = {mistake.name for mistake in own.kind.mistakes if mistake.solve is not seen_by_grader}
    evidence = Counter[str]()
    for part, text in answers.items():
        marked, key = verdict.parts[part], own.answers[part]
        is_near = (marked.score or 0) >= marked.max * Fraction(3, 4)
        if not (is_near or marked.mistake in usual or key.guessable):
            evidence[part] = max(1, min(distance(text, key.key(language)) for language in _LANGUAGES))
    return evidence


def _is_enough(right: Collection[str], answers: Mapping[str, str], evidence: Counter[str]) -> bool:
    """Whether these parts, being right for another paper, make the question a match."""
    if len(right) == len(answers):
        return True
    return 2 * len(right) >= len(answers) and sum(evidence[part] for part in right) >= _ENOUGH_FOR_HALF


def _fitting_parts(other: Problem, answers: Mapping[str, str], evidence: Counter[str]) -> set[str]:
    """Return the parts that are right for the other paper, or none if they are too few. Marking stops once they are."""
    right = answers.keys() & other.marks.keys()
    for part in parts_not_correct(other, answers):
        right.discard(part)
        if not _is_enough(right, answers, evidence):
            break
    return right if _is_enough(right, answers, evidence) else set()


class CopyFinder:
    def __init__(
        self,
        keys: Mapping[str, Mapping[str, Signatures]],
        posed: Callable[[str, str], Problem],
        mixed: Collection[str] = (),
    ) -> None:
        """`keys` and `posed` go by paper and question. A `mixed` paper only repeats the problems of others."""
        self._keys, self._posed = keys, posed
        printed = {code: questions for code, questions in keys.items() if code not in mixed}
        self._enough = _ENOUGH_AMONG_FEW if len(printed) <= _FEW_PAPERS else _ENOUGH_AMONG_MANY
        self._papers: defaultdict[tuple[str, str, int], list[str]] = defaultdict(list)
        for code, questions in printed.items():
            for question, parts in questions.items():
                for part, numbers in parts.items():
                    for number in numbers:
                        self._papers[question, part, number].append(code)

    def lookalikes(self, code: str, question: str, answers: Mapping[str, str]) -> set[str]:
        """Find the other papers whose key looks like some part of this answer. No other can be a match."""
        own, found = self._keys[code][question], set[str]()
        for part in answers.keys() & own.keys():
            for number in signature(answers[part]) - own[part]:
                papers = self._papers.get((question, part, number), [])
                found.update(papers if len(papers) <= _COMMON else ())
        return found

    def _candidates(self, code: str, question: str, answers: Mapping[str, str], verdict: Verdict) -> list[str]:
        """List the papers whose key looks like half of the answer or more, the likest first."""
        signed = self._keys[code][question]
        wrong = {part: text for part, text in answers.items() if verdict.parts[part].status != "correct"}
        others = sorted(self.lookalikes(code, question, wrong))
        written = {part: signature(text) for part, text in wrong.items() if others and part in signed}
        likeness = Counter[str]()
        for other in others:
            keys = self._keys[other][question]
            shared = [len(numbers & keys.get(part, frozenset())) for part, numbers in written.items()]
            if 2 * shared.count(0) <= len(answers):
                likeness[other] = sum(shared)
        return [other for other, _ in likeness.most_common(_CANDIDATES)]

    def _match(self, code: str, question: str, answers: Mapping[str, str], verdict: Verdict) -> _Match | None:
        if not (candidates := self._candidates(code, question, answers, verdict)):
            return None
        evidence = _evidence(self._posed(code, question), answers, verdict)
        for other in candidates:
            if right := _fitting_parts(self._posed(other, question), answers, evidence):
                # That several parts land on one paper is evidence in itself.
                further_parts = len(right & evidence.keys()) - 1
                return _Match(other, sum(evidence[part] for part in right) + max(0, further_parts))
        return None

    def matches(
        self, code: str, answers: Mapping[str, Mapping[str, str]], verdicts: Mapping[str, Verdict]
    ) -> dict[str, str]:
        """Find one student's questions that fit another paper, with its code. `answers` hold no blanks.

        The evidence of all the questions that fit one paper is added up.
        """
        found = {name: match for name in answers if (match := self._match(code, name, answers[name], verdicts[name]))}
        totals = Counter[str]()
        for match in found.values():
            totals[match.paper] += match.evidence
        return {name: match.paper for name, match in found.items() if totals[match.paper] >= self._enough}
