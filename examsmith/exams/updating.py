"""Prints an exam again, with late students, corrected wording or a redrawn question. Its other problems stay."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path

from examsmith.banks.pictures import stored_pictures
from examsmith.banks.reading import Shelf
from examsmith.exams.blueprint import Blueprint, Slot, read_blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Exam, Paper, Problems, Recipe, read_exam
from examsmith.exams.folder import holding, renewing
from examsmith.exams.generating import Sitting, imprints_in
from examsmith.exams.publishing import Order, forms, publish
from examsmith.exams.seating import reseat
from examsmith.exams.style import Style, belongings
from examsmith.grading.record import read_record
from examsmith.notices import warn
from generator.errors import InputError, brief
from generator.problem import Problem
from generator.text import Language

_GRADED = "has been graded, so its questions and marks stay as they are; use examsmith regrade"


def _recipes(old: Exam, slots: Sequence[Slot], redraw: Collection[str]) -> dict[str, Recipe]:
    recipes = {}
    for slot in slots:
        digest = slot.question.digest()
        recipe = old.recipes.get(slot.id, Recipe(digest=digest))
        if recipe.digest != digest and slot.id not in redraw:
            cause = f"this change needs new problems; undo it, or add --redraw {slot.id}"
            raise InputError(cause, *slot.path)
        recipes[slot.id] = Recipe(digest=digest, redrawn=recipe.redrawn + (slot.id in redraw))
    return recipes


def _kept(paper: Paper, questions: Collection[str]) -> Problems:
    """With their parts and marks left for the blueprint to say."""
    stored = (data for data in paper.problems if data["question"] in questions)
    return {data["question"]: Problem.read({"kind": data["kind"], "given": data["given"]}) for data in stored}


def _dealt(
    old: Exam, outline: Exam, blueprint: Blueprint, shelf: Shelf, redraw: Collection[str], marked: Collection[str]
) -> Iterator[tuple[str, Problems]]:
    slots, redrawn = blueprint.slots(), {name: recipe.redrawn for name, recipe in outline.recipes.items()}
    dealer = Dealer(blueprint, shelf, old.seed, outline.avoided, redrawn, old.is_shared)
    imprints = {paper.code: paper.imprints() for paper in old.papers}
    dealer.has_dealt([one for some in imprints.values() for one in some.values()])
    staying = {slot.id for slot in slots} - set(redraw)
    for paper in old.papers:
        replaced = [one for name, one in imprints[paper.code].items() if name in redraw]
        problems = dealer.paper(
            paper.code, _kept(paper, old.questions() if paper.code in marked else staying), replaced
        )
        problems = {slot.id: problems[slot.id] for slot in slots}
        if paper.code in marked and [(name, one.marks) for name, one in problems.items()] != [
            (name, paper.marks(name)) for name in old.questions()
        ]:
            raise InputError(f"paper {paper.code} {_GRADED}")
        yield paper.code, problems
    own = _kept(old.papers[0], [slot.id for slot in slots if slot.question.given and slot.id in staying])
    for code in dict.fromkeys(seat.paper for seat in outline.students if seat.paper not in imprints):
        yield code, dealer.paper(code, own)


def _filled_forms(folder: Path, exam: Exam) -> list[Path]:
    return [
        path for name, empty in forms(exam).items() if (path := folder / name).is_file() and path.read_bytes() != empty
    ]


def _spare_filled_forms(folder: Path, draft: Path, old: Exam, new: Exam) -> None:
    """A form that has been typed into stays; if it no longer fits, the new one is put beside it."""
    fits = (old.students, old.parts(), old.papers[0].worth()) == (new.students, new.parts(), new.papers[0].worth())
    for path in _filled_forms(folder, old):
        if fits:
            (draft / path.name).unlink()
            continue
        beside = next(one for number in count(2) if not (one := path.with_stem(f"{path.stem}-{number}")).exists())
        (draft / path.name).rename(draft / beside.name)
        warn(f"{path} has been typed into, and stays; the new form is {beside.name}, and grade takes both")


def update_exam(
    blueprint_path: Path | None,
    folder: Path,
    sitting: Sitting,
    language: Language | None,
    avoid: Sequence[Path],
    redraw: Sequence[str],
    order: Order,
) -> Exam:
    """With no blueprint, by the folder's own copy."""
    with holding(folder):
        old, path = read_exam(folder), blueprint_path or folder / "blueprint.yaml"
        if (sitting.ab and not old.makeup) or sitting.shared not in (None, len(old.papers) * old.is_shared):
            raise InputError("an update cannot change how the papers are shared; make a new exam", place=str(folder))
        blueprint, source = read_blueprint(path)
        questions = set(map(old.question, redraw))
        record = read_record(folder)
        graded = {result.student: result.paper for result in record.results if result.questions}
        # An LMS draws from every paper.
        marked = {paper.code for paper in old.papers} - {old.makeup} if record.sitters else set(graded.values())
        for filled in _filled_forms(folder, old) if questions and not marked else ():
            cause = "it has been typed into; if the exam was sat, use regrade, and if not, move this file away first"
            raise InputError(cause, place=str(filled))
        if questions and marked:
            if len(marked) == len(old.papers) or not old.is_shared:
                raise InputError(f"the exam {_GRADED}", place=str(folder))
            warn(f"graded already, and so not redrawn: paper {brief(', '.join(sorted(marked)))}")
        if not language and "language" in blueprint.model_fields_set and blueprint.language != old.language:
            warn(f"printed in '{old.language}' as before; --lang {blueprint.language} changes that")
        with source.locating():
            recipes = _recipes(old, blueprint.slots(), questions)
        students = reseat(old, sitting.students, sitting.versions, graded)
        avoided = sorted({*old.avoided, *imprints_in(avoid, blueprint)})
        outline = old.model_copy(update={"students": students, "recipes": recipes, "avoided": avoided})
        shelf = Shelf(path.parent, stored_pictures(folder))
        style = Style(blueprint, language or old.language, belongings(blueprint, shelf, path.parent.samefile(folder)))
        order = order.like(folder)
        with renewing(folder) as draft:
            new = publish(
                draft, style, source, outline, _dealt(old, outline, blueprint, shelf, questions, marked), order
            )
            _spare_filled_forms(folder, draft, old, new)
    return new
