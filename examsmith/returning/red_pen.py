"""Writes a result on a script's pages as a teacher would: ticks and crosses, marks, sums and comments."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from examsmith.exams.answer_sheets.geometry import Frame, Region, ScoreCell
from examsmith.grading.results import STATUS_NAMES, QuestionResult, Result, is_group, questions_in
from examsmith.grading.sections import short_name
from examsmith.pile.pile import Pile
from examsmith.returning.pages import SheetPage
from examsmith.returning.red_ink import Sign, Writing, one_under_another, side_by_side, sign, underlined, words
from examsmith.returning.wrong_cells import wrong_cells
from generator.real import short
from generator.text import Language, Text
from graders.marking import CARRIED

_TOGETHER = Text("Questions {numbers}, marked together: {marks}", "第 {numbers} 题合计：{marks}")
_AWAITS = Text("not marked yet", "待评阅")
_VOID = Text("not counted", "不计分")
_SEE_NOTES = Text("see the notes", "评语见后")
TOTAL = Text("Total: {marks}", "总分：{marks}")

_HEAD_OF_A_FRAME = 30
_NOTE_SIZE = 3
_NOTE_WIDTHS = (110, 75, 52, 38)


def out_of(score: Fraction | None, most: Fraction, is_provisional: bool = False) -> str:
    return f"{'?' if score is None else short(score, 2)}{'*' if is_provisional else ''}/{short(most, 2)}"


def _sign_for(score: Fraction, most: Fraction) -> Sign:
    if score == 0:
        return "cross"
    return "tick" if score == most else "half-tick"


def _mark_choices(score: Fraction | None, most: Fraction, remark: str = "") -> Iterator[Writing]:
    """Yield ways to write a sign with its marks and a word, from the roomiest to the smallest."""
    for side, size in ((5.5, 4), (4, 3), (3, 2.6)):
        drawn = Writing() if score is None else sign(_sign_for(score, most), side)
        figures, word = words(out_of(score, most), size), words(remark, max(2.3, 0.75 * size))
        yield side_by_side(drawn, figures, word)
        yield one_under_another(side_by_side(drawn, figures), word)
        yield one_under_another(drawn, figures, word)


def _signs_alone(score: Fraction | None, most: Fraction) -> list[Writing]:
    """List ways to mark a choice, where there is little room. Only a half-tick needs a figure."""
    if score is None:
        return [words("?", 4)]
    figure = words(short(score, 2), 2.6) if 0 < score < most else Writing()
    return [side_by_side(sign(_sign_for(score, most), side), figure) for side in (4.5, 3.5, 2.5)]


def _paragraphs(text: str) -> Iterator[Writing]:
    """Yield a comment in ever narrower shapes, each with a little room on its left."""
    return (Writing().with_added(words(text, _NOTE_SIZE, width), 1.2, 0.3) for width in _NOTE_WIDTHS)


class RedPen:
    """Writes one result on a student's pages. All the marks come first, so that no comment takes their room."""

    def __init__(self, pile: Pile, result: Result, language: Language, pages: Sequence[SheetPage]) -> None:
        self.pile, self.result, self.language, self.pages = pile, result, language, pages
        self.questions = [question for column in result.questions for question in questions_in(column)]
        self.left_over: defaultdict[str, list[str]] = defaultdict(list)
        """The lines for the notes at the end, by question."""

    def frames_of(self, question: str) -> list[tuple[SheetPage, Frame]]:
        return [(page, frame) for page in self.pages for frame in page.frames if frame.question == question]

    def page_of(self, question: str, part: str) -> SheetPage | None:
        return next((page for page in self.pages if (question, part) in page.parts), None)

    def label(self, earned: QuestionResult, part: str) -> str:
        """Return the number that stands before a part on the sheet, if it has one."""
        return f"({list(earned.parts).index(part) + 1}) " if len(earned.parts) > 1 else ""

    def fill_in(self, page: SheetPage, cell: ScoreCell, withheld: Collection[str]) -> None:
        """Write the sum of a score cell's questions. A dash is for a sum that is not known, or does not count."""
        if not set(withheld).isdisjoint(cell.questions) and not set(cell.questions) >= set(self.questions):
            return
        columns = {self.result.column_of(question) for question in cell.questions} & self.result.questions.keys()
        marked, text = [self.result.questions[column] for column in columns], "–"
        is_whole = all(set(questions_in(column)) <= set(cell.questions) for column in columns)
        if is_whole and any(earned.max for earned in marked):
            scores = [earned.score for earned in marked if earned.score is not None]
            text = short(sum(scores, Fraction(0)), 2) if scores else "?"
            text += "*" if any(earned.to_review for earned in marked) else ""
        size = 0.72 * cell.height
        writing = words(text, size * min(1, (cell.width - 1) / words(text, size).width))
        page.write_at(writing, cell.x + (cell.width - writing.width) / 2, cell.y + (cell.height - writing.height) / 2)

    def is_a_choice(self, question: str, earned: QuestionResult) -> bool:
        """Say whether all that a question has is one row of boxes to tick."""
        boxes = [box for page in self.pages for part in earned.parts for box in page.boxes.get((question, part), ())]
        return len(earned.parts) == 1 and {box.type for box in boxes} == {"tick"}

    def mark_part(self, question: str, name: str, earned: QuestionResult) -> None:
        part, page, remark = earned.parts[name], self.page_of(question, name), ""
        if part.score is None or part.status == "carried":
            remark = (_AWAITS if part.score is None else STATUS_NAMES["carried"])[self.language]
        if page:
            self.ring_wrong_cells(page, question, name, earned)
            choices = list(_mark_choices(part.score, part.max, remark))
            if self.is_a_choice(question, earned):
                choices = _signs_alone(part.score, part.max)
            if page.write_beside(question, name, choices, words(self.label(earned, name), _NOTE_SIZE)):
                return
        self.left_over[question].append(f"{self.label(earned, name)}{out_of(part.score, part.max)} {remark}".strip())

    def ring_wrong_cells(self, page: SheetPage, question: str, name: str, earned: QuestionResult) -> None:
        part, cells = earned.parts[name], [box for box in page.boxes[question, name] if box.type == "number"]
        if len(cells) > 1 and part.status in ("partial", "wrong") and page.returned.id:
            wrong = wrong_cells(self.pile, page.returned.id, question, name, earned)
            for cell in cells:
                if (cell.row, cell.column) in wrong:
                    page.ring(cell)

    def mark_question(self, question: str, earned: QuestionResult) -> None:
        """Mark the parts, and write their sum unless it stands in a score cell of its own."""
        for name in earned.parts:
            self.mark_part(question, name, earned)
        # One cell may be in the score table. A second is the box beside the question's heading.
        own_cells = [cell for cell in self.pages[0].layout.score_cells if cell.questions == (question,)]
        if len(earned.parts) == 1 or (earned.parts and len(own_cells) > 1):
            return
        marks = out_of(earned.score, earned.max, bool(earned.to_review)) if earned.max else _VOID[self.language]
        choices = [underlined(words(marks, size)) for size in (5, 3.2)]
        if not earned.parts and earned.max and earned.score is not None:
            choices = list(_mark_choices(earned.score, earned.max))
        for page, frame in self.frames_of(question)[:1]:
            top = replace(frame, height=min(frame.height, _HEAD_OF_A_FRAME))
            answers = [region for (_, part), region in page.parts.items() if part and earned.parts]
            if page.write(choices, top, (frame.x + frame.width, frame.y), answers):
                return
            # An item in a row of items has room only beside its one part.
            parts = [part for its_question, part in page.parts if its_question == question and part]
            briefly = _signs_alone(earned.score, earned.max) if earned.max else [words("–", 5)]
            if len(parts) == 1 and not earned.parts and page.write_beside(question, parts[0], briefly, Writing()):
                return
        if earned.max:
            self.left_over[question].append(TOTAL.format(marks=marks)[self.language])

    def comment(self, question: str, text: str, part: str = "") -> None:
        """Write a comment in the question's frame, as near to its part as there is room, or else at the end."""
        its_page, frames = self.page_of(question, part), self.frames_of(question)
        if part:
            frames = [(page, frame) for page, frame in frames if page is its_page]
        for page, frame in frames:
            near = page.parts.get((question, part), frame)
            others = [region for (_, name), region in page.parts.items() if name and region is not near]
            if page.write(_paragraphs(text), frame, (near.x, near.y + near.height), others):
                return
        if not self.left_over[question]:
            for page, frame in frames[:1]:
                page.write([words(_SEE_NOTES[self.language], 2.4)], frame, (frame.x + frame.width, frame.y))
        self.left_over[question].append(text)

    def comment_on(self, question: str, earned: QuestionResult) -> None:
        for name, part in earned.parts.items():
            # A cross says all of a wrong choice, and why a part awaits a teacher is the teacher's business.
            is_plainly_wrong = part.score == 0 and not (part.mistake or part.by) and self.is_a_choice(question, earned)
            # The word "carried" stands beside the mark already.
            text = part.feedback[self.language].removeprefix(CARRIED[self.language]).strip()
            if text and part.score is not None and not is_plainly_wrong:
                self.comment(question, self.label(earned, name) + text, name)
        if earned.score is not None and (remark := earned.remark[self.language].strip()):
            self.comment(question, remark)

    def mark_all(self, withheld: Collection[str]) -> None:
        for page in self.pages:
            for cell in page.score_cells:
                self.fill_in(page, cell, withheld)
        questions, language = self.result.questions, self.language
        shown = {column: questions[column] for column in questions if set(withheld).isdisjoint(questions_in(column))}
        for column, earned in shown.items():
            if not is_group(column):
                self.mark_question(column, earned)
        for column, earned in shown.items():
            first = questions_in(column)[0]
            if is_group(column):
                marks = out_of(earned.score, earned.max, bool(earned.to_review)) if earned.max else _VOID
                numbers = short_name(column, self.pile.exam.questions())
                self.comment(first, _TOGETHER.format(numbers=numbers, marks=marks)[language])
            self.comment_on(first, earned)

    def head(self, total: str, notices: Sequence[str]) -> bool:
        """Write the total and the notices at the head of the first page. Say whether all of them found room."""
        page = self.pages[0]
        if page.number != 1 or not page.score_cells:
            return False
        table = Region.around([cell for cell in page.score_cells if cell.y == page.score_cells[0].y])
        above = replace(table, x=table.x - 16, y=6, width=table.width + 16, height=table.y - 6)
        corner = table.x + table.width, table.y - 22
        has_room = page.write((underlined(words(total, size), 2) for size in (8, 6, 4.5)), above, corner)
        return has_room and all(page.write(_paragraphs(notice), above, (above.x, above.y)) for notice in notices)
