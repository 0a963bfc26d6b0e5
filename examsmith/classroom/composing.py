"""What a teacher can tick for an exam, and the blueprint that her ticks make."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, get_args

import yaml
from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom import library
from examsmith.classroom.refusals import Refusal
from examsmith.exams.blueprint import MAX_QUESTIONS
from examsmith.reports.topics import area_of, topic_name
from examsmith.store.tables import Upload
from examsmith.tables.reading import tidy
from generator.banks import Bank
from generator.errors import InputError
from generator.items import Item, Type
from generator.kind import Kind
from generator.problem import MAX_MARKS
from generator.registry import all_kinds
from generator.text import Language, Text

_HEADINGS = ("title", "school", "term", "course", "duration", "instructions", "reference_doc")
_ITEM_MARKS, _PROBLEM_MARKS = 2, 10


@dataclass(frozen=True)
class Offer:
    """One line to tick. Its `key` names its fields in the form."""

    key: str
    title: Text
    kind: Kind
    marks: int
    type: str | None = None


@dataclass(frozen=True)
class Group:
    key: str
    title: Text
    offers: list[Offer]
    bank: str | None = None
    topics: dict[str, Text] = field(default_factory=dict)


def _items(kind: Kind, name: str | None, bank: Bank | None) -> Group:
    options: Any = kind.options_at(None, None, bank)
    items, key = options.everything(), f"{kind.name}/{name or ''}"
    titles = {item.type: kind.title_of(item) for item in items}
    offers = [Offer(f"{key}/{one}", titles[one], kind, _ITEM_MARKS, one) for one in get_args(Type) if one in titles]
    return Group(key, kind.title, offers, name, {item.topic: topic_name(item.topic) for item in items})


def _groups(kinds: Sequence[Kind], name: str | None = None, bank: Bank | None = None) -> Iterator[Group]:
    for kind in (kind for kind in kinds if kind.given is Item):
        yield _items(kind, name, bank)
    computed = sorted((kind for kind in kinds if kind.given is not Item), key=lambda kind: area_of(kind).en)
    for area, within in groupby(computed, area_of):
        keys = {kind: f"{kind.name}/{name}" if name else kind.name for kind in within}
        yield Group("", area, [Offer(key, kind.title, kind, _PROBLEM_MARKS) for kind, key in keys.items()], name)


def _drawing_on(bank: Bank) -> Iterator[Kind]:
    for kind in all_kinds():
        with suppress(InputError):
            kind.options_at(None, None, bank)
            yield kind


def menu(db: Session) -> list[Group]:
    """In the order of the paper: questions from banks, then problems to work."""
    groups, shelf = list(_groups(all_kinds())), library.bank_reader(db)
    for name in filter(library.is_bank, db.scalars(select(Upload.name).order_by(Upload.name))):
        bank = shelf.bank([name])
        groups += _groups(list(_drawing_on(bank)), name, bank)
    return sorted(groups, key=lambda group: not group.topics)


def _number(text: str, most: int, pattern: str, fault: Text) -> int | float:
    if not re.fullmatch(pattern, text := tidy(text)) or not 0 < float(text) <= most:
        said = fault.format(most=most)
        raise Refusal(said.en, said.zh)
    return int(float(text)) if float(text).is_integer() else float(text)


def _question(group: Group, offer: Offer, form: Mapping[str, str]) -> dict[str, object]:
    def entered(name: str, default: object) -> str:
        return form.get(f"{name}:{offer.key}", str(default))

    def fault(english: str, chinese: str) -> Text:
        return Text(f"{offer.title.en}: {english}", f"{offer.title.zh}：{chinese}")

    how_many = fault("ask for 1 to {most} questions.", "题数应在 1 到 {most} 之间。")
    how_much = fault("the marks should be above 0, and at most {most}.", "分值应大于 0，且不超过 {most}。")
    count = _number(entered("count", 1), MAX_QUESTIONS, "[0-9]{1,4}", how_many)
    topics = [topic for topic in group.topics if f"topic:{group.key}:{topic}" in form]
    question = {
        "id": offer.type if offer.type and not group.bank else None,
        "kind": offer.kind.name,
        "bank": group.bank,
        "level": entered("level", offer.kind.default_level),
        "options": {"type": offer.type, **({"topic": topics} if topics else {})} if offer.type else None,
        "count": count if count > 1 else None,
        "marks": _number(entered("marks", offer.marks), MAX_MARKS, r"[0-9]{1,4}(\.[0-9]{1,2})?", how_much),
        "objectives": [int(one) for one in re.findall("[0-9]{1,3}", tidy(entered("objectives", "")))],
    }
    return {name: value for name, value in question.items() if value}


def _sections(groups: Sequence[Group], form: Mapping[str, str]) -> dict[Text, list[tuple[Group, Offer]]]:
    sections: dict[Text, list[tuple[Group, Offer]]] = {}
    for group in groups:
        ticked = [offer for offer in group.offers if f"ask:{offer.key}" in form]
        if not ticked and any(f"topic:{group.key}:{topic}" in form for topic in group.topics):
            raise Refusal(
                f"{group.title.en}: you have ticked topics, so tick a type of question too.",
                f"{group.title.zh}：已勾选知识点，请再勾选题型。",
            )
        for offer in ticked:
            sections.setdefault(group.title, []).append((group, offer))
    if not sections:
        raise Refusal("Tick at least one topic.", "请至少勾选一项。")
    return sections


def error_for_ticked_question(error: InputError, groups: Sequence[Group], form: Mapping[str, str]) -> InputError:
    """She has not seen the blueprint, so a fault in it is told by what she ticked, and not by its line."""
    places = [step for step in error.path[:4] if isinstance(step, int)]
    if not places or error.path[0] not in ("sections", "questions"):
        return error
    _, offer = list(_sections(groups, form).values())[places[0] if len(places) > 1 else 0][places[-1]]
    return Refusal(f"{offer.title.en}: {error.cause}", f"{offer.title.zh}：{error.cause}")


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def blueprint_text(groups: Sequence[Group], form: Mapping[str, str]) -> str:
    language: Language = "zh" if form.get("language") == "zh" else "en"
    objectives = filter(None, map(str.strip, form.get("objectives", "").splitlines()))
    titled = [
        {"title": title[language], "questions": [_question(group, offer, form) for group, offer in ticked]}
        for title, ticked in _sections(groups, form).items()
    ]
    blueprint = {
        **{name: form.get(name, "").replace("\r\n", "\n").strip() for name in _HEADINGS},
        "language": language,
        **{name: form.get(name) for name in ("layout", "size")},
        "answer_sheet": "answer_sheet" in form,
        "objectives": dict(enumerate(objectives, start=1)),
        **({"sections": titled} if len(titled) > 1 else {"questions": titled[0]["questions"]}),
    }
    said = {name: value for name, value in blueprint.items() if value}
    return yaml.dump(said, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120)
