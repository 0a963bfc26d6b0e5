"""Which of the papers' problems go into each question's pool.

An LMS draws from each pool by itself. So no problem may be in two pools, nor give away one that is in another.
"""

from collections import Counter, defaultdict

from examsmith.exams.exam import Exam, Paper, Stored
from examsmith.lms.pools import token_of
from generator.drawing import imprint
from generator.items import Item
from generator.registry import find_kind


def _tested_and_told(problem: Stored) -> tuple[set[str], set[str]]:
    """Give the facts that a problem asks for, and those that a student knows who has seen it."""
    kind = find_kind(problem["kind"])
    given = kind.given.read(problem["given"])
    if isinstance(given, Item):
        return given.tested(), given.tested() | set(given.reveals or ())
    return {imprint(kind, given)}, {imprint(kind, given)}


def papers_to_export(exam: Exam) -> dict[str, list[Paper]]:
    """List, by question, a paper for each variant to export. The first paper is taken whole, so no pool is empty."""
    papers = [paper for paper in exam.papers if paper.code != exam.makeup]
    uses = Counter(problem["kind"] for problem in papers[0].problems)
    taken: dict[str, dict[str, Paper]] = {question: {} for question in exam.questions()}
    # By fact, the questions in whose pools it is.
    tested_in: defaultdict[str, set[str]] = defaultdict(set)
    told_in: defaultdict[str, set[str]] = defaultdict(set)
    for paper in papers:
        for problem in paper.problems:
            question = problem["question"]
            tested, told = _tested_and_told(problem) if uses[problem["kind"]] > 1 else (set(), set())
            clashing = {other for fact in tested for other in told_in[fact]}
            clashing |= {other for fact in told for other in tested_in[fact]}
            if clashing - {question} and paper is not papers[0]:
                continue
            taken[question][token_of(question, paper, exam.language)] = paper
            for fact in tested:
                tested_in[fact].add(question)
            for fact in told:
                told_in[fact].add(question)
    return {question: list(pool.values()) for question, pool in taken.items()}
