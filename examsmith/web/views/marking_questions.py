"""Marking by question: the list of questions, the screen, and what the screen's script asks for."""

from typing import Annotated, TypeVar, get_args

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel, Field, ValidationError

from examsmith.pile import masking, pictures, progress, rubrics
from examsmith.pile.choices import Choice
from examsmith.pile.claims import refuse_if_claimed
from examsmith.pile.markings import Saving, change_item, save_choices
from examsmith.pile.pile import Pile
from examsmith.pile.queues import Marker, Round, hand_out
from examsmith.pile.schemes import Scheme, question_of, scheme_of
from examsmith.store.tables import Json, WrittenPart
from examsmith.web import access
from examsmith.web.context import me
from examsmith.web.marking_cards import Cards, outcome
from examsmith.web.marking_context import PREFIX, marking_page, pile_of, store_of
from generator.registry import find_kind
from generator.text import Text

views = Blueprint("marking_questions", __name__, url_prefix=PREFIX)

_MOST_AT_ONCE = 200
_ANOTHER_MARKERS = Text("Another marker has marked this script.", "这份答卷已由其他阅卷人评阅。")

Id = Annotated[int, Field(gt=0, lt=2**31)]
Body = TypeVar("Body", bound=BaseModel)


class _Entered(BaseModel):
    """What a marker has chosen and typed for a part."""

    items: list[str] = Field([], max_length=_MOST_AT_ONCE)
    mark: str = ""
    method: str = ""
    formula: str = ""
    comment: str = ""

    def choice(self, scheme: Scheme) -> Choice:
        return Choice.read(scheme, self.items, self.mark, self.method, self.formula, self.comment)


class _Taking(BaseModel):
    round: Round = "waiting"
    count: int = Field(0, ge=0, le=_MOST_AT_ONCE)
    held: list[Id] = Field([], max_length=5 * _MOST_AT_ONCE)
    seen: set[Id] = set()


class _Looking(BaseModel):
    round: Round = "waiting"
    parts: list[Id] = Field(max_length=_MOST_AT_ONCE)


class _Saved(BaseModel):
    part: Id
    ticket: str
    choice: _Entered | None


class _Saving(BaseModel):
    round: Round = "waiting"
    marks: list[_Saved] = Field(max_length=_MOST_AT_ONCE)


class _Item(BaseModel):
    """A new item, or with a `name` a change to one. What is None stays as it is."""

    name: str = ""
    label: str | None = None
    marks: str | None = None
    effect: rubrics.OwnEffect = "gives"


def _sent(model: type[Body]) -> Body:
    try:
        return model.model_validate(request.get_json())
    except ValidationError:
        abort(400)


def _marker() -> Marker:
    return Marker(me().login, is_teacher=me().role == "teacher")


def _my_part(pile: Pile, part_id: int) -> WrittenPart:
    """Return a part of a script, if its question is the user's."""
    part = pile.get(WrittenPart, part_id)
    access.refuse_unless_mine(part.question)
    return part


def _part_to_mark(pile: Pile, part_id: int, round_: Round | None = None) -> WrittenPart:
    """Return a part that can be marked. With a round, refuse one whose mark the user may not see or change in it."""
    part = _my_part(pile, part_id)
    if not part.part or part.page.state != "used":
        abort(404)
    if round_ and not _marker().may_see(pile, part, round_):
        abort(403, _ANOTHER_MARKERS)
    return part


def question_titles(pile: Pile) -> dict[str, Text]:
    titles = {}
    for data in pile.exam.papers[0].problems:
        kind = find_kind(data["kind"])
        titles[data["question"]] = kind.title_of(kind.given.read(data["given"]))
    return titles


@views.get("/questions")
@access.marker
def index(exam_id: int) -> str:
    pile, mine = pile_of(exam_id), access.my_questions()
    rows, given = progress.progress_of(pile, me().login, mine), progress.marks_given(pile, mine)
    return marking_page("questions", exam_id, rows=rows, given=given, titles=question_titles(pile))


@views.get("/questions/<question>")
@access.marker
def screen(exam_id: int, question: str) -> str:
    """Show the screen for a ?round. With ?script, a part's id, it shows just that script's question."""
    access.refuse_unless_mine(question)
    pile, round_ = pile_of(exam_id), request.args.get("round", "waiting")
    rows = progress.progress_of(pile, me().login, access.my_questions())
    row = next((row for row in rows if row.question == question), None)
    if row is None or round_ not in get_args(Round):
        abort(404)
    only = []
    if part_id := request.args.get("script", type=int):
        part = _my_part(pile, part_id)
        if part.question != question or part.page.state != "used":
            abort(404)
        refuse_if_claimed(pile, part, me().login)
        only = [each.id for each in question_of(pile, part) if each.part]
    waiting = [other for other in rows if other.waiting and other is not row]
    following = min(waiting, key=lambda other: (other.number < row.number, other.number), default=None)
    shown = {"row": row, "round": round_, "only": only, "following": following, "titles": question_titles(pile)}
    return marking_page("screen", exam_id, paper_language=pile.exam.language, **shown)


@views.post("/questions/<question>/take")
@access.marker
def take(exam_id: int, question: str) -> Json:
    """Claim more scripts and return their cards. With a count of 0 it only renews the claims that are `held`."""
    access.refuse_unless_mine(question)
    pile, asked = pile_of(exam_id), _sent(_Taking)
    handed = hand_out(pile, question, asked.round, _marker(), asked.held, asked.seen, asked.count)
    cards = Cards(store_of(exam_id), pile, asked.round == "second")
    return {
        "cards": [cards.card(part) for part in handed.parts],
        "lost": handed.lost,
        "passed_over": handed.passed_over,
        "left": handed.left,
        "with_others": handed.with_others,
        "rubric": rubrics.rubric_stamp(pile, question),
    }


@views.post("/parts/cards")
@access.marker
def cards_again(exam_id: int) -> Json:
    """Return these parts' cards as they are now, leaving out any that is no longer hers to see."""
    pile, asked = pile_of(exam_id), _sent(_Looking)
    parts = [_my_part(pile, part_id) for part_id in asked.parts]
    in_use = (part for part in parts if part.part and part.page.state == "used")
    cards = Cards(store_of(exam_id), pile, asked.round == "second")
    return {"cards": [cards.card(part) for part in in_use if _marker().may_see(pile, part, asked.round)]}


@views.post("/parts/save")
@access.marker
def save(exam_id: int) -> Json:
    pile, asked, savings = pile_of(exam_id), _sent(_Saving), []
    for saved in asked.marks:
        part = _part_to_mark(pile, saved.part, asked.round)
        choice = saved.choice.choice(scheme_of(pile, part)) if saved.choice else None
        savings.append(Saving(part.id, saved.ticket, choice))
    return {"tickets": save_choices(pile, savings, me().login, asked.round == "second")}


@views.post("/parts/<int:part_id>/try")
@access.marker
def try_out(exam_id: int, part_id: int) -> Json:
    """Say what a choice would earn, and save nothing."""
    pile = pile_of(exam_id)
    part = _part_to_mark(pile, part_id)
    scheme = scheme_of(pile, part)
    return outcome(pile, part, scheme, _sent(_Entered).choice(scheme))


@views.post("/parts/<int:part_id>/item")
@access.marker
def save_item(exam_id: int, part_id: int) -> Json:
    pile, item = pile_of(exam_id), _sent(_Item)
    part = _part_to_mark(pile, part_id)
    if item.name:
        return {"name": item.name, "remarked": change_item(pile, part, item.name, item.label, item.marks)}
    name = rubrics.add_item(pile, part, scheme_of(pile, part), item.label or "", item.effect, item.marks or "")
    return {"name": name, "remarked": 0}


def _jpeg(data: bytes) -> Response:
    return Response(data, mimetype="image/jpeg")


@views.get("/parts/<int:part_id>/crop.jpg")
@access.marker
def part_picture(exam_id: int, part_id: int) -> Response:
    pile = pile_of(exam_id)
    return _jpeg(pictures.part_picture(pile, _my_part(pile, part_id)))


@views.get("/parts/<int:part_id>/page.jpg")
@access.marker
def whole_page(exam_id: int, part_id: int) -> Response:
    pile = pile_of(exam_id)
    return _jpeg(masking.anonymous_page(pile, _my_part(pile, part_id).page, access.my_questions()))


@views.get("/parts/<int:part_id>/extra/<int:page_id>.jpg")
@access.marker
def extra_sheet(exam_id: int, part_id: int, page_id: int) -> Response:
    pile = pile_of(exam_id)
    sheets = {sheet.id: sheet for sheet in masking.extra_sheets(pile, _my_part(pile, part_id))}
    return _jpeg(pictures.page_picture(pile, sheets.get(page_id) or abort(404), hide_name=True))
