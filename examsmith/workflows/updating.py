"""Prints an exam folder again, with late students, corrected keys or a redrawn question: `generate --update`.

Every other problem stays exactly as it was drawn, and a paper that has been graded keeps its questions and marks.
"""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from examsmith.banks.pictures import stored_pictures
from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import BLUEPRINT_FILE, Blueprint, Slot, read_blueprint
from examsmith.exams.correcting import Corrections, describe_items, find_corrections, read_current_keys
from examsmith.exams.dealing import Dealer
from examsmith.exams.destinations import FolderDestination
from examsmith.exams.exam import FORMAT, Exam, Paper, Problems, Recipe, Seat, read_exam
from examsmith.exams.folder import locked, renewing
from examsmith.exams.seating import reseat
from examsmith.exams.sources import Sources, bank_paths, entry_digests, read_sources
from examsmith.exams.style import Style, read_teacher_files
from examsmith.files.disk import ReadablePath
from examsmith.grading.record import read_record
from examsmith.running.notices import warn
from examsmith.workflows.filled_forms import filled_forms
from examsmith.workflows.generating import Sitting, imprints_in
from examsmith.workflows.publishing import PrintOrder, publish
from examsmith.workflows.staleness import first_sitting, warn_if_stale, with_names_of
from generator.errors import InputError, brief
from generator.registry import read_problem
from generator.text import Language, Text

_GRADED = "has been graded, so its questions and marks stay as they are; use examsmith regrade"
_STEP_STAYS = Text(
    "the exam has been graded, so its step stays {old:g}; write that, or leave this line out",
    "这场考试已经阅卷，给分单位只能是原来的 {old:g}；请改回原值，或删去这一行",
)
_STEP_CHANGES = Text(
    "the mark_step changes from {old:g} to {new:g}, and parts' marks may too; print the papers and schemes again",
    "给分单位（“mark_step”）由 {old:g} 改为 {new:g}，各小问的分值可能随之改变；请重新打印试卷和评分标准",
)


def _new_recipes(old: Exam, slots: Sequence[Slot], redraw: Collection[str], found: Corrections) -> dict[str, Recipe]:
    """Note how each question is drawn now. Refuse a change to that, unless the question is to be redrawn."""
    only_corrected = set[str]().union(*found.corrected.values()).difference(*found.reworded.values())
    recipes = {}
    for slot in slots:
        digest = slot.question.digest()
        recipe = old.recipes.get(slot.id, Recipe(digest=digest))
        has_only_a_new_key = slot.question.given is not None and slot.id in only_corrected
        if slot.id in redraw:
            recipes[slot.id] = Recipe(digest=digest, redrawn=recipe.redrawn + 1)
        elif recipe.digest == digest or has_only_a_new_key:
            recipes[slot.id] = Recipe(digest=digest, redrawn=recipe.redrawn)
        else:
            raise InputError(f"this change needs new problems; undo it, or add --redraw {slot.id}", *slot.path)
    return recipes


def _new_step(old: Exam, blueprint: Blueprint, is_graded: bool) -> float:
    """Return the exam's mark_step after the update. It changes only if the blueprint says so, and nothing is graded."""
    if blueprint.mark_step is None or blueprint.mark_step == old.mark_step:
        return old.mark_step
    steps = {"old": old.mark_step, "new": float(blueprint.mark_step)}
    if is_graded:
        raise InputError(_STEP_STAYS.format(**steps), "mark_step")
    warn(_STEP_CHANGES.format(**steps))
    return float(blueprint.mark_step)


def _kept_problems(paper: Paper, questions: Collection[str]) -> Problems:
    """Return the paper's problems for these questions, without their parts and marks, which the blueprint sets."""
    stored = (data for data in paper.problems if data["question"] in questions)
    return {data["question"]: read_problem({"kind": data["kind"], "given": data["given"]}) for data in stored}


def _deal_again(
    exam: Exam, blueprint: Blueprint, banks: BankReader, redraw: Collection[str], graded_codes: Collection[str]
) -> Iterator[tuple[str, Problems]]:
    """Yield each old paper with its redrawn questions, and then the late students' new papers.

    The `exam` has its new students and recipes, and its old papers.
    """
    slots, redrawn = blueprint.slots(), {name: recipe.redrawn for name, recipe in exam.recipes.items()}
    dealer = Dealer(blueprint, banks, exam.seed, exam.avoided, redrawn, exam.is_shared, stored_step=exam.mark_step)
    imprints_by_code = {paper.code: paper.imprints() for paper in exam.papers}
    for imprints in imprints_by_code.values():
        dealer.note_dealt(imprints.values())
    staying = {slot.id for slot in slots} - set(redraw)
    for paper in exam.papers:
        is_graded = paper.code in graded_codes
        kept = _kept_problems(paper, exam.questions() if is_graded else staying)
        replaced = [imprint for question, imprint in imprints_by_code[paper.code].items() if question in redraw]
        dealt = dealer.paper(paper.code, kept, replaced, {name: paper.marks(name) for name in kept})
        problems = {slot.id: dealt[slot.id] for slot in slots}
        if is_graded:
            old_marks = [(question, paper.marks(question)) for question in exam.questions()]
            if [(question, problem.marks) for question, problem in problems.items()] != old_marks:
                raise InputError(f"paper {paper.code} {_GRADED}")
        yield paper.code, problems
    typed_in = _kept_problems(exam.papers[0], [slot.id for slot in slots if slot.question.given and slot.id in staying])
    printed = {name: marks for name, marks in exam.papers[0].marks_by_question().items() if name in staying}
    for code in dict.fromkeys(seat.paper for seat in exam.students if seat.paper not in imprints_by_code):
        yield code, dealer.paper(code, typed_in, printed=printed)


def _keep_filled_forms(filled: Sequence[Path], draft: Path, old: Exam, new: Exam) -> None:
    """Leave in place each form that has been typed into. If it no longer fits the exam, put the new one beside it."""
    fits = (old.students, old.parts(), old.papers[0].worth()) == (new.students, new.parts(), new.papers[0].worth())
    for path in filled:
        if fits:
            (draft / path.name).unlink()
            continue
        number = 2
        while path.with_stem(f"{path.stem}-{number}").exists():
            number += 1
        new_name = f"{path.stem}-{number}{path.suffix}"
        (draft / path.name).rename(draft / new_name)
        warn(f"{path} has been typed into, and stays; the new form is {new_name}, and grade takes both")


def _check_can_redraw(folder: Path, old: Exam, graded_codes: Collection[str], filled: Sequence[Path]) -> None:
    """Refuse a redraw once the exam seems to have been sat. Only a shared paper that nobody sat can still change."""
    if graded_codes and (len(graded_codes) == len(old.papers) or not old.is_shared):
        raise InputError(f"the exam {_GRADED}", place=str(folder))
    if graded_codes:
        warn(f"graded already, and so not redrawn: paper {brief(', '.join(sorted(graded_codes)))}")
    elif filled:
        cause = "it has been typed into; if the exam was sat, use regrade, and if not, move this file away first"
        raise InputError(cause, place=str(filled[0]))


def _banks_folder(blueprint: Path, slots: Sequence[Slot], folder: Path, sources: Sources) -> Path:
    """Return the folder that the blueprint's banks are found from. For an exam's own copy, it is the original's."""
    is_copy = blueprint.parent.samefile(folder)
    has_banks = any(path.is_file() for slot in slots for path in bank_paths(slot, folder))
    if is_copy and sources.banks and not has_banks:
        return folder / sources.banks
    return blueprint.parent


def _has_its_files(slot: Slot, folder: ReadablePath) -> bool:
    """Say whether the banks and the picture that a question names are all there."""
    needed = bank_paths(slot, folder)
    picture = (slot.question.given or {}).get("picture")
    if isinstance(picture, str):
        needed.append(folder / picture)
    return all(path.is_file() for path in needed)


def _warn_of_next_steps(folder: Path, old: Exam, new: Exam, found: Corrections, is_graded: bool) -> None:
    """Tell the teacher what has to be printed or graded again after this update."""
    if found.corrected:
        warn(
            f"the key of {describe_items(found.corrected, new.language)} is corrected, and the papers read as before; "
            "print the keys again. An LMS that has the exam marks by the old key until you grade its download"
        )
    if is_graded and (found.corrected or old.students != new.students):
        old_seats = {seat.student: seat for seat in old.students}
        renamed = [seat.student for seat in new.students if old_seats.get(seat.student, seat) != seat]
        if found.corrected:
            fault = "go by the old keys"
        elif renamed:
            fault = f"go by the old name or class of {brief(', '.join(renamed), 200)}"
        else:
            fault = "have the old list of students"
        warn(f"the gradebook, the feedback and the report still {fault}; run: examsmith grade {folder}")
    # A folder from before sources.json does not know its make-ups.
    if old.makeup and is_graded and not read_sources(folder).makeups and old.papers[-1] != new.papers[-1]:
        warn(f"paper {old.makeup} has changed; if a make-up folder was made of it, run examsmith makeup again")


def _new_seats(folder: Path, old: Exam, sources: Sources, sitting: Sitting, graded: Collection[str]) -> list[Seat]:
    """Seat the late students. A make-up takes names and classes from its first sitting, unless it has a roster."""
    first = first_sitting(folder, old, sources)
    if first and sources.first and not sources.first.by_roster:
        old = with_names_of(first[1], old)
    return reseat(old, sitting.students, sitting.versions, graded)


def update_exam(
    blueprint_path: Path | None,
    folder: Path,
    sitting: Sitting,
    language: Language | None,
    avoid: Sequence[Path],
    redraw: Sequence[str],
    order: PrintOrder,
) -> Exam:
    """Bring an exam folder up to date, and return the exam. With no blueprint, use the folder's own copy."""
    with locked(folder):
        old, sources = read_exam(folder), read_sources(folder)
        shared_count = len(old.papers) if old.is_shared else 0
        if (sitting.ab and not old.makeup) or sitting.shared not in (None, shared_count):
            raise InputError("an update cannot change how the papers are shared; make a new exam", place=str(folder))
        path = blueprint_path or folder / BLUEPRINT_FILE
        blueprint, source = read_blueprint(path)
        slots, is_copy = blueprint.slots(), path.parent.samefile(folder)
        to_redraw = set(map(old.question, redraw))

        graded = {result.student: result.paper for result in read_record(folder).results if result.questions}
        graded_codes, all_codes = set(graded.values()), {paper.code for paper in old.papers}
        if not graded_codes <= all_codes:
            # It was sat in an LMS, which draws each student's problems from every paper.
            graded_codes = all_codes - {old.makeup}
        filled = [folder / form.name for form in filled_forms(folder, old)]
        if to_redraw:
            _check_can_redraw(folder, old, graded_codes, filled)

        if not language and "language" in blueprint.model_fields_set and blueprint.language != old.language:
            warn(f"printed in '{old.language}' as before; --lang {blueprint.language} changes that")
        pictures = stored_pictures(folder)
        banks = BankReader(_banks_folder(path, slots, folder, sources), pictures)
        own = read_teacher_files(blueprint, BankReader(path.parent, pictures), from_exam_folder=is_copy)
        style = Style(blueprint, language or old.language, own, old.makeup_paper)

        # A reprint needs no bank or picture, so a question whose files are not there keeps its keys.
        staying = [slot for slot in slots if graded_codes or slot.id not in to_redraw]
        checkable = [slot for slot in staying if _has_its_files(slot, banks.folder)]
        with source.errors_naming_line():
            found = find_corrections(old.papers, read_current_keys(checkable, banks))
            recipes = _new_recipes(old, slots, to_redraw, found)
            step = _new_step(old, blueprint, bool(graded))
        seats = _new_seats(folder, old, sources, sitting, graded)
        avoided = sorted({*old.avoided, *imprints_in(avoid, blueprint)})
        changes = {"papers": found.papers, "students": seats, "recipes": recipes, "avoided": avoided}
        outline = old.model_copy(update={**changes, "format": FORMAT, "mark_step": step})

        sources.add_roster(sitting.roster, folder)
        if not is_copy:
            sources.set_blueprint(path, folder)
        elif any(old.recipes.get(name, recipe).digest != recipe.digest for name, recipe in recipes.items()):
            # The copy has been edited, so the original no longer says what the exam asks.
            sources.blueprint = None
        with renewing(folder) as draft:
            dealt = _deal_again(outline, blueprint, banks, to_redraw, graded_codes)
            new = publish(FolderDestination(draft), style, source, outline, dealt, order.completed_from(folder))
            _keep_filled_forms(filled, draft, old, new)
            newly_drawn = [slot for slot in slots if slot.id in to_redraw or slot.id not in old.questions()]
            sources.entries |= entry_digests(newly_drawn, banks.folder)
            sources.write(draft)
        _warn_of_next_steps(folder, old, new, found, bool(graded))
        warn_if_stale(folder)
    return new
