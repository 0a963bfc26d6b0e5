"""Prints an exam again, with late students, corrections or a redrawn question. Its other problems stay."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from examsmith.banks.pictures import stored_pictures
from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import Blueprint, Slot, read_blueprint
from examsmith.exams.correcting import Corrections, corrections, keep_first_givens, keys_for
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Exam, Paper, Problems, Recipe, read_exam
from examsmith.exams.folder import locked, renewing
from examsmith.exams.seating import reseat
from examsmith.exams.sources import Sources, bank_paths, entry_digests, read_sources
from examsmith.exams.style import Style, belongings
from examsmith.grading.record import read_record
from examsmith.running.notices import warn
from examsmith.workflows.filled_forms import filled_forms
from examsmith.workflows.generating import Sitting, imprints_in
from examsmith.workflows.publishing import Order, publish
from examsmith.workflows.staleness import first_sitting, warn_if_stale, with_names_of
from generator.errors import InputError, brief
from generator.registry import read_problem
from generator.text import Language

_GRADED = "has been graded, so its questions and marks stay as they are; use examsmith regrade"


def _recipes(old: Exam, slots: Sequence[Slot], redraw: Collection[str], found: Corrections) -> dict[str, Recipe]:
    recipes, corrected = {}, found.corrected.questions()
    for slot in slots:
        digest = slot.question.digest()
        recipe = old.recipes.get(slot.id, Recipe(digest=digest))
        has_only_a_new_key = slot.question.given is not None and slot.id in corrected - found.reworded.questions()
        if recipe.digest != digest and slot.id not in redraw and not has_only_a_new_key:
            cause = f"this change needs new problems; undo it, or add --redraw {slot.id}"
            raise InputError(cause, *slot.path)
        recipes[slot.id] = Recipe(digest=digest, redrawn=recipe.redrawn + (slot.id in redraw))
    return recipes


def _kept(paper: Paper, questions: Collection[str]) -> Problems:
    """With their parts and marks left for the blueprint to say."""
    stored = (data for data in paper.problems if data["question"] in questions)
    return {data["question"]: read_problem({"kind": data["kind"], "given": data["given"]}) for data in stored}


def _dealt(
    exam: Exam, blueprint: Blueprint, shelf: BankReader, redraw: Collection[str], marked: Collection[str]
) -> Iterator[tuple[str, Problems]]:
    """The `exam` has its new students and recipes, and its old papers."""
    slots, redrawn = blueprint.slots(), {name: recipe.redrawn for name, recipe in exam.recipes.items()}
    dealer = Dealer(blueprint, shelf, exam.seed, exam.avoided, redrawn, exam.is_shared)
    imprints = {paper.code: paper.imprints() for paper in exam.papers}
    dealer.has_dealt([one for some in imprints.values() for one in some.values()])
    staying = {slot.id for slot in slots} - set(redraw)
    for paper in exam.papers:
        replaced = [one for name, one in imprints[paper.code].items() if name in redraw]
        problems = dealer.paper(
            paper.code, _kept(paper, exam.questions() if paper.code in marked else staying), replaced
        )
        problems = {slot.id: problems[slot.id] for slot in slots}
        if paper.code in marked and [(name, one.marks) for name, one in problems.items()] != [
            (name, paper.marks(name)) for name in exam.questions()
        ]:
            raise InputError(f"paper {paper.code} {_GRADED}")
        yield paper.code, problems
    own = _kept(exam.papers[0], [slot.id for slot in slots if slot.question.given and slot.id in staying])
    for code in dict.fromkeys(seat.paper for seat in exam.students if seat.paper not in imprints):
        yield code, dealer.paper(code, own)


def _spare_filled_forms(filled: Sequence[Path], draft: Path, old: Exam, new: Exam) -> None:
    """A form that has been typed into stays; if it no longer fits, the new one is put beside it."""
    fits = (old.students, old.parts(), old.papers[0].worth()) == (new.students, new.parts(), new.papers[0].worth())
    for path in filled:
        if fits:
            (draft / path.name).unlink()
            continue
        beside = next(one for number in count(2) if not (one := path.with_stem(f"{path.stem}-{number}")).exists())
        (draft / path.name).rename(draft / beside.name)
        warn(f"{path} has been typed into, and stays; the new form is {beside.name}, and grade takes both")


def _marked_papers(exam: Exam, graded: Mapping[str, str]) -> set[str]:
    """`graded` has each graded student's paper. In an LMS that is her own mix, drawn from every paper."""
    codes, sat = {paper.code for paper in exam.papers}, set(graded.values())
    return sat if sat <= codes else codes - {exam.makeup}


def _check_can_redraw(folder: Path, old: Exam, marked: Collection[str], filled: Sequence[Path]) -> None:
    if marked and (len(marked) == len(old.papers) or not old.is_shared):
        raise InputError(f"the exam {_GRADED}", place=str(folder))
    if marked:
        warn(f"graded already, and so not redrawn: paper {brief(', '.join(sorted(marked)))}")
    elif filled:
        cause = "it has been typed into; if the exam was sat, use regrade, and if not, move this file away first"
        raise InputError(cause, place=str(filled[0]))


def _banks_folder(blueprint: Path, slots: Sequence[Slot], folder: Path, sources: Sources) -> Path:
    """The folder's own copy of the blueprint finds its banks where the original did."""
    is_copy = blueprint.parent.samefile(folder)
    has_banks = any(path.is_file() for slot in slots for path in bank_paths(slot, folder))
    return folder / sources.banks if is_copy and sources.banks and not has_banks else blueprint.parent


def _corrections(old: Exam, slots: Sequence[Slot], shelf: BankReader) -> Corrections:
    """A reprint needs no bank or picture, so a question whose files are not there stays as it is."""

    def is_at_hand(slot: Slot) -> bool:
        picture = (slot.question.given or {}).get("picture")
        needed = [*bank_paths(slot, shelf.folder), *([shelf.folder / picture] if isinstance(picture, str) else [])]
        return all(map(Path.is_file, needed))

    return corrections(old.papers, keys_for(filter(is_at_hand, slots), shelf))


def _with_current_names(folder: Path, exam: Exam, sources: Sources) -> Exam:
    """A make-up takes names and classes from its first sitting, unless it has a roster of its own."""
    first = first_sitting(folder, exam, sources)
    return with_names_of(first[1], exam) if first and sources.first and not sources.first.by_roster else exam


def _warn_of_what_follows(folder: Path, old: Exam, new: Exam, found: Corrections, is_graded: bool) -> None:
    if found.corrected:
        warn(
            f"the key of {found.corrected.listed(new.language)} is corrected, and the papers read as before; "
            "print the keys again. An LMS that has the exam marks by the old key until you grade its download"
        )
    seats = {seat.student: seat for seat in old.students}
    renamed = [seat.student for seat in new.students if seats.get(seat.student, seat) != seat]
    if is_graded and (found.corrected or old.students != new.students):
        what = "keys" if found.corrected else f"name or class of {brief(', '.join(renamed), 200)}"
        behind = f"go by the old {what}" if found.corrected or renamed else "have the old list of students"
        warn(f"the gradebook, the feedback and the report still {behind}; run: examsmith grade {folder}")
    # A folder from before sources.json does not know its make-ups.
    if old.makeup and is_graded and not read_sources(folder).makeups and old.papers[-1] != new.papers[-1]:
        warn(f"paper {old.makeup} has changed; if a make-up folder was made of it, run examsmith makeup again")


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
    with locked(folder):
        old, sources, path = read_exam(folder), read_sources(folder), blueprint_path or folder / "blueprint.yaml"
        if (sitting.ab and not old.makeup) or sitting.shared not in (None, len(old.papers) * old.is_shared):
            raise InputError("an update cannot change how the papers are shared; make a new exam", place=str(folder))
        blueprint, source = read_blueprint(path)
        slots, is_copy, questions = blueprint.slots(), path.parent.samefile(folder), set(map(old.question, redraw))
        graded = {result.student: result.paper for result in read_record(folder).results if result.questions}
        marked, filled = _marked_papers(old, graded), filled_forms(folder, old)
        if questions:
            _check_can_redraw(folder, old, marked, filled)
        if not language and "language" in blueprint.model_fields_set and blueprint.language != old.language:
            warn(f"printed in '{old.language}' as before; --lang {blueprint.language} changes that")
        pictures = stored_pictures(folder)
        shelf = BankReader(_banks_folder(path, slots, folder, sources), pictures)
        style = Style(
            blueprint, language or old.language, belongings(blueprint, BankReader(path.parent, pictures), is_copy)
        )
        with source.errors_naming_line():
            found = _corrections(old, [slot for slot in slots if marked or slot.id not in questions], shelf)
            recipes = _recipes(old, slots, questions, found)
        outline = old.model_copy(
            update={
                "papers": found.papers,
                "students": reseat(
                    _with_current_names(folder, old, sources), sitting.students, sitting.versions, graded
                ),
                "recipes": recipes,
                "avoided": sorted({*old.avoided, *imprints_in(avoid, blueprint)}),
            }
        )
        sources.add_roster(sitting.roster, folder)
        if not is_copy:
            sources.set_blueprint(path, folder)
        elif any(old.recipes.get(name, recipe).digest != recipe.digest for name, recipe in recipes.items()):
            # The copy has moved on, and the original no longer speaks for the exam.
            sources.blueprint = None
        with renewing(folder) as draft:
            dealt = _dealt(outline, blueprint, shelf, questions, marked)
            new = publish(draft, style, source, outline, dealt, order.like(folder))
            keep_first_givens(found.papers, new.papers)
            (draft / "exam.json").write_bytes(new.json_text().encode(errors="replace"))
            _spare_filled_forms(filled, draft, old, new)
            drawn = [slot for slot in slots if slot.id in questions or slot.id not in old.questions()]
            sources.entries |= entry_digests(drawn, shelf.folder)
            sources.write(draft)
        _warn_of_what_follows(folder, old, new, found, bool(graded))
        warn_if_stale(folder)
    return new
