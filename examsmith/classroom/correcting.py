"""Carries a bank's corrected keys to an exam's papers in the database."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.exams.correcting import KeysByQuestion, describe_items, find_corrections
from examsmith.exams.exam import Paper
from examsmith.store.tables import StoredExam, StoredPaper
from generator.text import Text

_CORRECTED = Text(
    "“{title}”: the papers now have the corrected key. Marks that were given stand until you grade again, "
    "and keys that you have printed or exported are out of date: {listed}",
    "“{title}”：试卷已改用更正后的答案。已有成绩在重新评分前不变，已打印或导出的答案需要重做：{listed}",
)
_REWORDED = Text(
    "“{title}”: the papers keep the old wording and key of questions that the bank no longer has in those words. "
    "If one was faulty, void it with a regrade: {listed}",
    "“{title}”：以下题目在题库中已改写或删除，试卷仍用原题和原答案。如原题有误，请通过重评将其作废：{listed}",
)


def correct_stored_papers(db: Session, exam: StoredExam, keys: KeysByQuestion) -> list[Text]:
    """Give the papers these keys, and return what to tell the teacher. No mark changes. The caller commits."""
    rows = db.scalars(select(StoredPaper).filter_by(exam_id=exam.id).order_by(StoredPaper.id)).all()
    found = find_corrections([Paper(code=row.code, problems=row.problems) for row in rows], keys)
    for row, paper in zip(rows, found.papers, strict=True):
        if paper.problems != row.problems:
            row.problems, row.imprints = paper.problems, " ".join(paper.imprints().values())
    notices = []
    for words, items in ((_CORRECTED, found.corrected), (_REWORDED, found.reworded)):
        if items:
            listed = describe_items(items, exam.outline["language"])
            notices.append(words.format(title=exam.title, listed=listed))
    return notices
