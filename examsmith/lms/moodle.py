"""An exam as Moodle XML: one category a question, holding its variants."""

import pickle
import zlib
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from hashlib import sha256
from pathlib import Path

from examsmith.documents.pages import in_brackets, marks_text
from examsmith.exams.exam import Exam, marks_of
from examsmith.exams.style import Style
from examsmith.lms.choosing_variants import papers_to_export
from examsmith.lms.exporting import Export, Pool
from examsmith.lms.moodle_questions import Job, Written, as_name, encoded, text_element, write, write_packed
from examsmith.lms.pools import pools
from examsmith.running.second_core import second_core

# Starting a second process takes as long as writing about half as many variants.
_WORTH_A_WORKER = 400
_VARIANTS_A_JOB = 12
_JOBS_AHEAD = 3

_SETTING_UP = (
    "In the quiz, add one random question from each category, and set its maximum mark to that in the category's name."
)
_SOLUTIONS = "The feedback holds the solutions: in Review options, show it and the right answer only after closing."
_OF_CLOZES = (
    "Moodle marks each blank by itself: it gives no follow-through, and pays for a guess such as all zeros.",
    "Moodle reads 1/3 as 1, cannot read − or full-width digits, and marks a synonym wrong unless it is listed.",
)
_OF_ESSAYS = "Moodle does not mark an essay question."
_GRADING = "For examsmith's marks, download the Responses as HTML, with the question text, and run examsmith grade."


def _shared(jobs: Sequence[Job]) -> list[list[Written]]:
    """A second process works from the end, so that each kind's templates are compiled in only one of the two."""
    if not (pool := second_core()):
        return list(map(write, jobs))
    left, done, sent = deque(jobs), list[list[Written]](), list[Future[bytes]]()
    while left:
        while sum(not one.done() for one in sent[-_JOBS_AHEAD:]) < min(_JOBS_AHEAD, len(left) // 2):
            sent.append(pool.submit(write_packed, left.pop()))
        done.append(write(left.popleft()))
    return done + [pickle.loads(zlib.decompress(one.result())) for one in reversed(sent)]


def _category(*names: str) -> bytes:
    path = "/".join(["$course$", "top", *names])
    return encoded(f'<question type="category"><category>{text_element(path)}</category></question>\n')


def _pool(question: str, variants: Sequence[Written]) -> Pool:
    clozes = sum(one.is_cloze for one in variants)
    form = "cloze" if clozes == len(variants) else f"{clozes} cloze, the rest essay" if clozes else "essay"
    notes = dict.fromkeys(note for one in variants for note in one.notes)
    return Pool(question, len(variants), clozes, (form, *notes))


def export(exam: Exam, style: Style, template: Path | None = None) -> Export:
    language, slots, papers = style.language, style.blueprint.slots(), papers_to_export(exam)
    jobs = [
        Job(slot.id, slot.question.title, pool[start : start + _VARIANTS_A_JOB], language, style.own)
        for slot in slots
        for pool in [papers[slot.id]]
        for start in range(0, len(pool), _VARIANTS_A_JOB)
    ]
    is_large = sum(map(len, papers.values())) >= _WORTH_A_WORKER
    written: dict[str, list[Written]] = {slot.id: [] for slot in slots}
    for job, variants in zip(jobs, _shared(jobs) if is_large else map(write, jobs), strict=True):
        written[job.question] += variants

    # Moodle merges categories of one name, and would then draw another exam's variants.
    digest = sha256("".join(token for pool in pools(exam).values() for token in pool).encode()).hexdigest()[:6]
    top = f"{as_name(style.blueprint.title[language])} {digest}".strip()
    xml = [b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n']
    for slot in slots:
        marks = in_brackets(marks_text(marks_of(exam.papers[0].problem(slot.id)), language), language)
        xml.append(_category(top, f"{slot.number:0{len(str(len(slots)))}} {as_name(slot.id)}{marks}"))
        xml += (one.xml for one in written[slot.id])
    found = [_pool(question, variants) for question, variants in written.items()]
    notes = [_SETTING_UP, _SOLUTIONS, *_OF_CLOZES * any(pool.graded_by_the_lms for pool in found)]
    if any(pool.graded_by_the_lms < pool.variants for pool in found):
        notes.append(_OF_ESSAYS)
    return Export(b"".join([*xml, b"</quiz>\n"]), found, [*notes, _GRADING])
