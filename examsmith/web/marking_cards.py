"""All that the marking screen shows of one part, as JSON. None of it says who wrote the script."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from flask import url_for

from examsmith.documents.html_writer import HtmlWriter
from examsmith.documents.pages import TeacherFiles
from examsmith.exams.method_marks import method_marks
from examsmith.grading.results import STATUS_NAMES
from examsmith.pile.choices import Choice, mark_from, marks_from
from examsmith.pile.deciding import answer_in
from examsmith.pile.markings import choice_of, ticket_of
from examsmith.pile.marks import WAITS, why_it_waits
from examsmith.pile.masking import extra_sheets
from examsmith.pile.pile import Pile
from examsmith.pile.queues import is_one_line
from examsmith.pile.rubrics import places_of, rubric_for
from examsmith.pile.schemes import Scheme, question_of, scheme_of
from examsmith.store.tables import Json, WrittenPart
from examsmith.web.context import language
from examsmith.web.rendering import marks
from examsmith.workflows.exam_store import ExamStore
from generator import wording
from generator.problem import Problem
from generator.wording import Passage
from graders.facets.rubrics import ALL_RIGHT, NOTHING
from graders.marking import answers_that_follow
from graders.on_sheet import RubricPoint, marks_for

_MOST_FAULTS_ON_A_TILE = 4


def _choice_as_json(choice: Choice, scheme: Scheme) -> Json:
    shares = choice.typed_share, choice.method_share
    mark, method = ("" if share is None else marks(share * scheme.marks) for share in shares)
    return {"items": choice.items, "mark": mark, "method": method, "formula": choice.formula, "comment": choice.comment}


def _tile_states(rubric: dict[str, RubricPoint], scheme: Scheme) -> list[Json]:
    """List what a tile of the grid goes through as its key is pressed: all right, then ever more faults."""
    choices = [[ALL_RIGHT]]
    for faults in range(1, _MOST_FAULTS_ON_A_TILE + 1) if "fault" in rubric else ():
        if marks_for([rubric["fault"]] * faults, scheme.marks, scheme.step):
            choices.append(["fault"] * faults)
    choices.append([NOTHING])
    earned = [marks_for([rubric[name] for name in names], scheme.marks, scheme.step) for names in choices]
    return [{"items": names, "marks": marks(each)} for names, each in zip(choices, earned, strict=True)]


def outcome(pile: Pile, part: WrittenPart, scheme: Scheme, choice: Choice) -> Json:
    """Return what a choice would earn, and the grader's verdicts on this part and on those that follow from it."""
    question, verdicts = question_of(pile, part), []
    earned = marks_from(mark_from(choice, rubric_for(pile, part, scheme), scheme), part, question, scheme)
    if (problem := scheme.problem) and scheme.is_for_grader and (choice.formula or not part.is_area):
        by_part = scheme.verdict(question, {part.part: choice.formula}).parts
        asks, writer = wording.asks(problem, scheme.language), HtmlWriter(scheme.language)
        later = [other for other in question if other.part_number > part.part_number and other.part in by_part]
        for shown in (part, *(other for other in later if choice.formula and answer_in(other) and not other.share)):
            verdict = by_part[shown.part]
            verdicts.append(
                {
                    "ask": "" if shown is part else writer.phrase(asks[shown.part]),
                    "status": verdict.status,
                    "words": STATUS_NAMES[verdict.status][language()],
                    "marks": f"{marks(verdict.score)} / {marks(verdict.max)}",
                    "feedback": (verdict.doubt if verdict.score is None else verdict.feedback)[language()],
                }
            )
    return {"marks": None if earned is None else marks(earned), "verdicts": verdicts}


class Cards:
    """Makes the cards of one request. In a second marking they hold nothing of the first."""

    def __init__(self, store: ExamStore, pile: Pile, is_second: bool) -> None:
        self.store, self.pile, self.is_second = store, pile, is_second
        self.paper_language = pile.exam.language
        self.writer = HtmlWriter(self.paper_language)

    @cached_property
    def _teacher_files(self) -> TeacherFiles:
        return self.store.read_style(self.pile.exam).own

    def _html(self, passage: Passage) -> str:
        """Write a passage as HTML. The teacher's files are read only if it has a picture of hers."""
        has_own_picture = any(figure.source for figure in passage.figures.values())
        return self.writer.passage(self._teacher_files.with_pictures(passage) if has_own_picture else passage)

    def _address(self, view: str, part: WrittenPart, page_id: int | None = None) -> str:
        return url_for(f"marking_questions.{view}", exam_id=self.pile.exam_id, part_id=part.id, page_id=page_id)

    def key(self, problem: Problem, part: str) -> str:
        return self._html(Passage(problem.answers[part].markdown(self.paper_language), {}))

    def _problem(self, problem: Problem, part: WrittenPart, question: Sequence[WrittenPart]) -> Json:
        """Return the question and its key, with her earlier answers if the part follows from them."""
        asks, key = wording.asks(problem, self.paper_language), problem.answers[part.part]
        before = takewhile(lambda other: other.part != part.part, question) if key.follows else ()
        earlier = [other for other in before if other.part in asks and other.is_written]
        typed = {other.part: answer_in(other) for other in earlier if answer_in(other)}
        followed = (
            [answer for answer in answers_that_follow(problem, part.part, typed) if answer != key] if typed else []
        )
        method = method_marks(problem, part.part)
        return {
            "statement": self._html(wording.statement(problem, self.paper_language)),
            "ask": self.writer.phrase(asks[part.part]) if len(asks) > 1 else "",
            "key": self.key(problem, part.part),
            "followed": self._html(Passage(followed[0].markdown(self.paper_language), {})) if followed else "",
            "earlier": [
                {
                    "ask": self.writer.phrase(asks[other.part]),
                    "picture": self._address("part_picture", other),
                    "text": answer_in(other),
                    "key": self.key(problem, other.part),
                }
                for other in earlier
            ],
            "method": method and {"marks": marks(method.marks), "label": method.working[language()]},
        }

    def _item(self, point: RubricPoint, place: int) -> Json:
        return {
            "name": point.name,
            "place": place,
            "label": point.label[language()],
            "effect": point.effect,
            "marks": marks(point.marks),
            "repeatable": point.repeatable,
            "detail": self._html(Passage(point.detail, {})) if point.detail else "",
        }

    def card(self, part: WrittenPart) -> Json:
        pile = self.pile
        scheme, question = scheme_of(pile, part), question_of(pile, part)
        rubric, choice = rubric_for(pile, part, scheme), choice_of(pile, part, self.is_second)
        places, extras = places_of(pile, part, list(rubric)), extra_sheets(pile, part)
        if choice and not rubric.keys() >= set(choice.items):
            choice = None
        why = why_it_waits(part) if scheme.problem else WAITS["redrawn"]
        is_plain = bool(scheme.problem) and part.is_written and not extras and part.waits in (None, "handwriting")
        is_tile = is_plain and len(question) == 1 and not part.review and is_one_line(pile, part)
        return {
            "id": part.id,
            "script": question[0].id,
            "ticket": ticket_of(pile, part, scheme, self.is_second),
            "why": "" if why == WAITS["handwriting"] else why[language()],
            "max": marks(scheme.marks),
            "picture": self._address("part_picture", part),
            "page": self._address("whole_page", part),
            "working": [self._address("part_picture", each) for each in question if not each.part and each.is_written],
            "extras": [self._address("extra_sheet", part, page_id=sheet.id) for sheet in extras],
            "text": part.text,
            "takes_formula": scheme.is_for_grader,
            "problem": scheme.problem and self._problem(scheme.problem, part, question),
            "items": sorted((self._item(point, places[name]) for name, point in rubric.items()), key=_place),
            "tile": _tile_states(rubric, scheme) if is_tile else None,
            "saved": choice and _choice_as_json(choice, scheme),
            "outcome": outcome(pile, part, scheme, choice or Choice()),
        }


def _place(item: Json) -> int:
    return int(item["place"])
