"""Chooses which of the papers' problems go into each question's pool.

An LMS draws from each pool without regard to the others, so a student may get any mix of variants. No problem may
therefore be in two pools, nor give away the answer to one that is in another.
"""

from collections import Counter, defaultdict

from examsmith.exams.exam import Exam, Paper, Stored
from examsmith.lms.pools import token_of
from generator.drawing import imprint
from generator.items import Item
from generator.registry import find_kind


def _tested_and_revealed(problem: Stored) -> tuple[set[str], set[str]]:
    """Return the facts that a problem tests, and those that it reveals to a student who has seen it."""
    kind = find_kind(problem["kind"])
    given = kind.given.read(problem["given"])
    if isinstance(given, Item):
        return given.tested(), given.tested() | set(given.reveals or ())
    return {imprint(kind, given)}, {imprint(kind, given)}


def papers_to_export(exam: Exam) -> dict[str, list[Paper]]:
    """List, by question, a paper for each variant to export. The first paper is taken whole, so no pool is empty."""
    papers = [paper for paper in exam.papers if paper.code != exam.makeup]
    questions_of_kind = Counter(problem["kind"] for problem in papers[0].problems)
    taken: dict[str, dict[str, Paper]] = {question: {} for question in exam.questions()}
    # By fact, the questions in whose pools it is.
    tested_in: defaultdict[str, set[str]] = defaultdict(set)
    revealed_in: defaultdict[str, set[str]] = defaultdict(set)
    for paper in papers:
        for problem in paper.problems:
            question = problem["question"]
            # Only questions of the same kind can clash.
            tested, revealed = (
                _tested_and_revealed(problem) if questions_of_kind[problem["kind"]] > 1 else (set(), set())
            )
            clashing = {other for fact in tested for other in revealed_in[fact]}
            clashing |= {other for fact in revealed for other in tested_in[fact]}
            if clashing - {question} and paper is not papers[0]:
                continue
            taken[question][token_of(question, paper, exam.language)] = paper
            for fact in tested:
                tested_in[fact].add(question)
            for fact in revealed:
                revealed_in[fact].add(question)
    return {question: list(pool.values()) for question, pool in taken.items()}
