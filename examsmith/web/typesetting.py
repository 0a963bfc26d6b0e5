"""Turns a paper's questions into HTML and answer controls, for the page on which a student sits an exam.

That takes far longer than the rest of a request, so the results are kept in the database. Each is stored under a
digest of the problem, the language and the program, and so is never out of date.
"""

import json
from dataclasses import asdict
from hashlib import sha256
from typing import get_args

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom.exams import papers_to_come, style_of
from examsmith.classroom.installation import program_digest
from examsmith.classroom.library import Pictures
from examsmith.documents.html_writer import HtmlWriter
from examsmith.documents.pages import TeacherFiles
from examsmith.exams.exam import Paper
from examsmith.store.database import insert
from examsmith.store.tables import Json, StoredExam, TypesetQuestion
from examsmith.web.controls import control
from examsmith.web.rendering import marks
from generator import wording
from generator.text import Language


def _typeset_question(db: Session, exam: StoredExam, paper: Paper, question: str, language: Language) -> Json:
    style, problem, writer = style_of(db, exam, language), paper.pose(question), HtmlWriter(language)
    slot = next(slot for slot in style.blueprint.slots() if slot.id == question)
    parts = [
        {
            "name": f"{question}.{part}",
            "ask": writer.phrase(ask),
            "marks": marks(problem.marks[part]),
            "control": asdict(control(problem, part, language)),
        }
        for part, ask in wording.asks(problem, language).items()
    ]
    return {
        "heading": style.heading(slot, problem),
        "marks": marks(problem.total),
        "statement": writer.passage(TeacherFiles(Pictures(db)).with_pictures(wording.statement(problem, language))),
        "parts": parts,
    }


def typeset(db: Session, exam: StoredExam, paper: Paper, language: Language) -> dict[str, Json]:
    """Return each question's heading, statement and controls. The `statement` and each `ask` are HTML."""
    digests = {
        problem["question"]: sha256(json.dumps([program_digest(), language, problem]).encode()).hexdigest()
        for problem in paper.problems
    }
    query = select(TypesetQuestion.digest, TypesetQuestion.shown).where(
        TypesetQuestion.exam_id == exam.id, TypesetQuestion.digest.in_(digests.values())
    )
    stored = dict(db.execute(query).all())
    new = {
        digest: _typeset_question(db, exam, paper, question, language)
        for question, digest in digests.items()
        if digest not in stored
    }
    if new:
        rows = [{"exam_id": exam.id, "digest": digest, "shown": shown} for digest, shown in new.items()]
        db.execute(insert(db, TypesetQuestion).values(rows).on_conflict_do_nothing())
        db.commit()
    return {question: stored.get(digest) or new[digest] for question, digest in digests.items()}


def prepare_papers(db: Session, exam: StoredExam) -> None:
    """Draw and lay out a paper for each student who has yet to start, so that a class can start together."""
    for paper in papers_to_come(db, exam):
        for language in get_args(Language):
            typeset(db, exam, paper, language)
