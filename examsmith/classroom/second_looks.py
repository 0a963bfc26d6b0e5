"""A student may ask for one question of her scanned script to be looked at again, and the teacher answers."""

import time
from collections.abc import Collection, Mapping, Sequence

from examsmith.classroom.pile_keeper import bring_up_to_date, collecting
from examsmith.grading.amendments import Amendments
from examsmith.grading.results import Column, PartResult, QuestionResult, Result, is_group, questions_in
from examsmith.grading.sections import typed_name
from examsmith.pile.pile import Pile
from examsmith.returning.red_pen import out_of
from examsmith.store.tables import SecondLook
from examsmith.workflows.exam_store import ExamStore, Run
from examsmith.workflows.grading_runs import regrade
from generator.errors import InputError
from generator.text import Text

MAX_TEXT = 1000
"""The most characters in a reason or a reply."""


def request_of(pile: Pile, student: str) -> SecondLook | None:
    return pile.db.scalar(pile.select(SecondLook).filter_by(student=student))


def all_requests(pile: Pile) -> Sequence[SecondLook]:
    """List the requests: the open ones first, and otherwise in the order in which they came."""
    return pile.db.scalars(pile.select(SecondLook).order_by(SecondLook.answered.is_not(None), SecondLook.id)).all()


def open_requests(pile: Pile) -> list[SecondLook]:
    return [request for request in all_requests(pile) if request.answered is None]


def marks_for(result: Result, question: str) -> QuestionResult | None:
    """Return a question's marks, which are its group's if it has none of its own."""
    return result.questions.get(result.column_of(question))


def _as_shown(earned: QuestionResult | None) -> str:
    return out_of(earned.score, earned.max) if earned else "–"


def questions_to_ask_about(result: Result, withheld: Collection[str]) -> list[str]:
    """List the questions that count, and whose final marks the student has been shown."""
    settled = (column for column, earned in result.questions.items() if earned.max and not earned.to_review)
    return [question for column in settled for question in questions_in(column) if question not in withheld]


def _checked(text: str, what: Text) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not 0 < len(text) <= MAX_TEXT:
        raise InputError(
            Text(f"Write {what.en} of 1 to {MAX_TEXT} characters.", f"请填写{what.zh}，最多 {MAX_TEXT} 个字符。")
        )
    return text


def ask(pile: Pile, result: Result, question: str, reason: str, withheld: Collection[str]) -> None:
    """Save a student's request. She has only one for an exam."""
    if question not in questions_to_ask_about(result, withheld):
        raise InputError(Text("Choose a question that has its marks.", "请选择一道已有得分的题。"))
    reason = _checked(reason, Text("a reason", "理由"))
    with pile.changing(counts=False):
        if request_of(pile, result.student):
            raise InputError(
                Text("You have asked about one question of this exam already.", "这场考试你已经申请复查过一道题了。")
            )
        request = SecondLook(exam_id=pile.exam_id, student=result.student, question=question, reason=reason)
        request.asked, request.marks_before = time.time(), _as_shown(marks_for(result, question))
        pile.db.add(request)


def result_in(store: ExamStore, student: str) -> Result | None:
    return next((result for result in store.read_graded()[1] if result.student == student), None)


def marks_to_change(result: Result | None, question: str) -> Mapping[Column, PartResult | QuestionResult]:
    """Return the marks that an answer to a request can change: each part's, or else the one for the whole."""
    earned = result and marks_for(result, question)
    if not (result and earned and earned.max):
        return {}
    return {f"{question}.{name}": part for name, part in earned.parts.items()} or {result.column_of(question): earned}


def answer(
    store: ExamStore, pile: Pile, request: SecondLook, marks: Mapping[Column, str], reply: str, who: str
) -> None:
    """Answer a request. `marks` are those that change, as typed. They are a regrade, so the log has them."""
    reply = _checked(reply, Text("a reply", "答复"))
    with collecting:
        pile.db.refresh(request)
        if request.answered is not None:
            raise InputError(Text("This request has been answered already.", "这个复查申请已经答复过了。"))
        student, question = request.student, request.question
        bring_up_to_date(store, who)
        if not marks.keys() <= marks_to_change(result_in(store, student), question).keys():
            raise InputError(
                Text(
                    "This question's marks have just changed; look at them again.", "这道题的分数刚有变动，请重新查看。"
                )
            )
        if marks:
            names = {
                column: typed_name(column, pile.exam.questions()) if is_group(column) else column for column in marks
            }
            changes = Amendments(give=[(student, names[column], mark) for column, mark in marks.items()])
            why = Text(f"second look: {reply}", f"复查：{reply}")[pile.exam.language]
            regrade(store, changes, Run(who, why))
        result = result_in(store, student)
        with pile.changing(counts=False):
            request.answered, request.answered_by, request.reply = time.time(), who, reply
            request.marks_after = _as_shown(marks_for(result, question) if result else None)
