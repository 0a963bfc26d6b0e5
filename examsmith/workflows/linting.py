"""Checks a bank or a blueprint before an exam depends on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

from examsmith.banks.reading import BankReader, is_yaml
from examsmith.documents.formats import typst_source
from examsmith.documents.pages import marks_text
from examsmith.documents.pdf import TypstCompiler
from examsmith.exams.blueprint import read_blueprint
from examsmith.exams.dealing import Dealer, at
from examsmith.exams.exam import Seat
from examsmith.exams.sheets import edition_page
from examsmith.exams.style import Style, belongings
from examsmith.files.disk import read_text
from examsmith.files.yaml_source import MAX_MEGABYTES, YamlSource
from examsmith.running.progress import Progress
from generator.drawing import draw_problem, seed_of
from generator.errors import InputError, brief
from generator.fields import Model
from generator.items import Item
from generator.kind import Kind
from generator.problem import Problem
from generator.registry import all_kinds, find_kind

_DRAWS = 200
_CLASS = 40
Data = dict[str, Any]


def variety(kind: Kind, options: Model) -> Data:
    """Where a kind cannot count its problems, Chao's estimate from how often a sample repeats itself."""
    if kind.count:
        return {"problems": kind.count(options), "exact": True}
    rng = Random(0)
    seen = Counter(seed_of(draw_problem(kind, options, rng).given.identity()) for _ in range(_DRAWS))
    once, twice = (sum(times == wanted for times in seen.values()) for wanted in (1, 2))
    estimate = len(seen) + once * (once - 1) / (2 * (twice + 1))
    return {"problems": int(float(f"{estimate:.2g}")) if once else len(seen), "exact": False}


def _lint_blueprint(path: Path, progress: Progress) -> Data:
    blueprint, source = read_blueprint(path)
    shelf = BankReader(path.parent)
    style = Style(blueprint, blueprint.language, belongings(blueprint, shelf))
    entries, notes, slots, counted = [], [], blueprint.slots(), dict[object, Data]()
    with source.errors_naming_line():
        dealer = Dealer(blueprint, shelf, "lint")
        problems = dealer.paper("P001")
        paper = edition_page(style, Seat(student="", paper="P001"), problems, "solutions")
        TypstCompiler(blueprint.fonts).pdf(typst_source(paper))
        for slot in slots:
            one, kind = dealer.problem_or_options(slot), find_kind(slot.question.kind)
            if slot.path not in counted:
                with at(slot):
                    counted[slot.path] = (
                        {"problems": 1, "exact": True} if isinstance(one, Problem) else variety(kind, one)
                    )
                if not (isinstance(one, Problem) or kind.draw_paper) and counted[slot.path]["problems"] < _CLASS:
                    notes.append(f"{slot.id} has too few different problems for a class of {_CLASS}")
            marks = marks_text(problems[slot.id].total, "en")
            entries.append({"name": slot.id, "about": f"{kind.name}, {marks}", **counted[slot.path]})
            progress(len(entries), len(slots))
    total = float(sum(problem.total for problem in problems.values()))
    return {"file": "blueprint", "marks": total, "entries": entries, "notes": notes}


def _label(item: Item) -> str:
    return item.id or f"'{brief(item.text.en, 30)}'"


def _advice(items: Sequence[Item]) -> Iterator[str]:
    singles = [item for item in items if item.type == "single"]
    for language in ("en", "zh") if any(item.text.en != item.text.zh for item in singles) else ("en",):
        lengths = [
            ([len(getattr(one, language)) for one in item.choices()], item.right_choices()[0]) for item in singles
        ]
        longest = sum(sizes[right] > max(sizes[:right] + sizes[right + 1 :]) for sizes, right in lengths)
        if len(singles) >= 8 and longest > len(singles) / 2:
            yield f"the right option is the longest in {longest} of {len(singles)} single choices"
    alike: dict[object, list[Item]] = {}
    for item in items:
        alike.setdefault((item.text, item.picture, frozenset(item.choices())), []).append(item)
    yield from (
        f"{_label(a)} and {_label(b)} are the same question"
        for same in alike.values()
        for a, b in combinations(same[:2], 2)
    )
    facts = {fact for item in items for fact in item.tested()}
    for item in items:
        if item.shuffle is None and item.keeps_its_order():
            yield f"{_label(item)} names a letter, so its options are not shuffled"
        yield from (
            f"{_label(item)} reveals '{brief(fact)}', which no question here tests"
            for fact in item.reveals or ()
            if fact not in facts
        )


def _lint_bank(path: Path) -> Data:
    bank = BankReader(path.parent).bank([path.name])
    items: list[Item] = bank.sections.get("questions", [])
    entries = []
    for topic in dict.fromkeys(item.topic for item in items):
        types = Counter(item.type for item in items if item.topic == topic)
        about = ", ".join(f"{count} {name}" for name, count in types.items())
        entries.append({"name": topic, "about": about, "problems": types.total(), "exact": True})
    notes = list(_advice(items))
    for kind in (kind for kind in all_kinds() if "bank" in kind.options.model_fields and not kind.count):
        try:
            options = kind.options_at(None, None, bank)
        except InputError:
            continue
        try:
            entries.append({"name": kind.name, "about": f"at level {kind.default_level}", **variety(kind, options)})
        except InputError as error:
            notes.append(f"at level {kind.default_level}, {error.cause}")
    return {"file": "bank", "entries": entries, "notes": notes}


def _is_blueprint(path: Path) -> bool:
    data = YamlSource(read_text(path, MAX_MEGABYTES), str(path)).data if is_yaml(path) else None
    if not isinstance(data, dict):
        return False
    listed = data.get("questions") if isinstance(data.get("questions"), list) else []
    return not data.keys().isdisjoint(["sections", "title"]) or any(
        isinstance(one, dict) and "kind" in one for one in listed or ()
    )


def lint_file(path: Path, progress: Progress) -> Data:
    return _lint_blueprint(path, progress) if _is_blueprint(path) else _lint_bank(path)
