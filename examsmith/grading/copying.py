"""Finds answers that fit another paper's key, and so may have been copied from a neighbour.

Copied answers agree with one another, so they would earn follow-through marks. They go to review instead.

An honest slip can land on another key too. So a match is weighed by its *evidence*: the number of digits and names in
the answer that come neither from the student's own key, nor from earlier answers, nor from a usual mistake. The more
papers an exam has, the likelier a chance match is, and the more evidence it takes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction

from examsmith.grading.text_match import distance, signature
from generator.kind import seen_by_grader
from generator.problem import Problem
from generator.text import Language
from graders.marking import parts_not_correct
from graders.verdict import Verdict

Signatures = dict[str, frozenset[int]]
"""For each part of a problem, the `text_match.signature` of its key."""

_LANGUAGES: tuple[Language, ...] = ("en", "zh")
# An answer that fits more papers than this tells nothing.
_MAX_PAPERS_SHARING = 25
# An answer is marked against no more than so many other papers.
_MAX_CANDIDATES = 8
# An answer that earns this share on the student's own paper is no evidence.
_NEARLY_RIGHT = Fraction(3, 4)

_FEW_PAPERS = 8
_EVIDENCE_AMONG_FEW_PAPERS = 3
_EVIDENCE_AMONG_MANY_PAPERS = 4
_EVIDENCE_FOR_PARTIAL_MATCH = 6


def key_signatures(problem: Problem, language: Language) -> Signatures:
    """Return the signature of each part's key, but for keys that many problems share, such as a letter.

    A student may answer in the other language than the paper's, so a signature covers the key in both.
    """
    signatures: Signatures = {}
    for part in problem.key(language):
        answer = problem.answers[part]
        if not (answer.guessable or answer.is_stock()):
            spellings = {answer.key(either) for either in _LANGUAGES}
            signatures[part] = frozenset().union(*map(signature, spellings))
    return signatures


def _evidence_by_part(own: Problem, answers: Mapping[str, str], verdict: Verdict) -> Counter[str]:
    """Say for each part how much of the answer the student's own paper does not explain."""
    usual_mistakes = {mistake.name for mistake in own.kind.mistakes if mistake.solve is not seen_by_grader}
    evidence: Counter[str] = Counter()
    for part, text in answers.items():
        marked, key = verdict.parts[part], own.answers[part]
        is_nearly_right = (marked.score or 0) >= marked.max * _NEARLY_RIGHT
        if not (is_nearly_right or marked.mistake in usual_mistakes or key.guessable):
            from_own_key = min(distance(text, key.key(language)) for language in _LANGUAGES)
            evidence[part] = max(1, from_own_key)
    return evidence


def _is_match(fitting: Collection[str], answers: Mapping[str, str], evidence: Counter[str]) -> bool:
    """Tell whether enough parts fit another paper: all that were answered, or half of them with strong evidence."""
    if len(fitting) == len(answers):
        return True
    is_half = 2 * len(fitting) >= len(answers)
    return is_half and sum(evidence[part] for part in fitting) >= _EVIDENCE_FOR_PARTIAL_MATCH


def _fitting_parts(other: Problem, answers: Mapping[str, str], evidence: Counter[str]) -> set[str]:
    """Return the parts that are right for another paper's problem, or none if they are too few for a match."""
    fitting = answers.keys() & other.marks.keys()
    for part in parts_not_correct(other, answers):
        fitting.discard(part)
        # Marking is slow, so it stops as soon as a match is out of reach.
        if not _is_match(fitting, answers, evidence):
            return set()
    return fitting if _is_match(fitting, answers, evidence) else set()


class CopyFinder:
    """Looks for a student's answers among the keys of all of an exam's papers.

    `keys` and `problem_at` go by a paper's code and a question. The `lms_papers` are never named as the source of a
    copy, because an LMS only mixes the problems of the printed papers.
    """

    def __init__(
        self,
        keys: Mapping[str, Mapping[str, Signatures]],
        problem_at: Callable[[str, str], Problem],
        lms_papers: Collection[str] = (),
    ) -> None:
        self._keys = keys
        self._problem_at = problem_at
        printed = [code for code in keys if code not in lms_papers]
        has_few_papers = len(printed) <= _FEW_PAPERS
        self._evidence_needed = _EVIDENCE_AMONG_FEW_PAPERS if has_few_papers else _EVIDENCE_AMONG_MANY_PAPERS
        self._papers_by_hash: defaultdict[tuple[str, str, int], list[str]] = defaultdict(list)
        """For a question, a part and one hash of a signature, the papers whose key has that hash."""
        for code in printed:
            for question, signatures in keys[code].items():
                for part, hashes in signatures.items():
                    for key_hash in hashes:
                        self._papers_by_hash[question, part, key_hash].append(code)

    def lookalikes(self, code: str, question: str, answers: Mapping[str, str]) -> set[str]:
        """Find the papers, other than `code`, whose key looks like one of these answers. No others can be a match."""
        own_signatures = self._keys[code][question]
        found: set[str] = set()
        for part in answers.keys() & own_signatures.keys():
            for answer_hash in signature(answers[part]) - own_signatures[part]:
                papers = self._papers_by_hash.get((question, part, answer_hash), [])
                if len(papers) <= _MAX_PAPERS_SHARING:
                    found.update(papers)
        return found

    def _candidates(self, code: str, question: str, answers: Mapping[str, str], verdict: Verdict) -> list[str]:
        """List the papers whose keys look like half of the answers or more, the most alike first."""
        wrong = {part: text for part, text in answers.items() if verdict.parts[part].status != "correct"}
        others = self.lookalikes(code, question, wrong)
        if not others:
            return []
        signatures = {part: signature(text) for part, text in wrong.items() if part in self._keys[code][question]}
        likeness: Counter[str] = Counter()
        for other in sorted(others):
            other_keys = self._keys[other][question]
            shared_hashes = [len(hashes & other_keys.get(part, frozenset())) for part, hashes in signatures.items()]
            unlike_parts = shared_hashes.count(0)
            if 2 * unlike_parts <= len(answers):
                likeness[other] = sum(shared_hashes)
        return [other for other, _ in likeness.most_common(_MAX_CANDIDATES)]

    def _match(self, code: str, question: str, answers: Mapping[str, str], verdict: Verdict) -> tuple[str, int] | None:
        """Return the other paper that one question's answers fit, if there is one, and the evidence for it."""
        candidates = self._candidates(code, question, answers, verdict)
        if not candidates:
            return None
        evidence = _evidence_by_part(self._problem_at(code, question), answers, verdict)
        for other in candidates:
            if fitting := _fitting_parts(self._problem_at(other, question), answers, evidence):
                # That several parts land on one paper is evidence in itself.
                further_parts = max(0, len(fitting & evidence.keys()) - 1)
                return other, sum(evidence[part] for part in fitting) + further_parts
        return None

    def matches(
        self, code: str, answers: Mapping[str, Mapping[str, str]], verdicts: Mapping[str, Verdict]
    ) -> dict[str, str]:
        """Return the questions of one student that seem to be copied, each with the code of the paper that it fits.

        The student sat paper `code`. `answers` go by question and part, and hold no blanks. The evidence of all the
        questions that fit the same paper is added up.
        """
        fitting_paper = {}
        evidence_by_paper: Counter[str] = Counter()
        for question in answers:
            if match := self._match(code, question, answers[question], verdicts[question]):
                other, evidence = match
                fitting_paper[question] = other
                evidence_by_paper[other] += evidence
        return {
            question: other
            for question, other in fitting_paper.items()
            if evidence_by_paper[other] >= self._evidence_needed
        }
