"""From a blueprint and a class to a new exam folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import Blueprint, read_blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Exam, Recipe, read_exam
from examsmith.exams.folder import building, check_free
from examsmith.exams.roster import Student
from examsmith.exams.seating import lettered, numbered, seat
from examsmith.exams.sources import Sources, entry_digests
from examsmith.exams.style import Style, belongings
from examsmith.files.disk import errors_naming
from examsmith.workflows.publishing import Order, publish
from generator.errors import InputError
from generator.text import Language


@dataclass(frozen=True)
class Sitting:
    """Who sits the exam, and on how many papers."""

    students: Sequence[Student] = ()
    versions: int | None = None
    shared: int | None = None
    ab: bool = False
    """Whether all sit paper A, and B is kept for the make-up."""
    roster: Path | None = None
    """The file that the students were read from."""

    def __post_init__(self) -> None:
        if self.students and self.versions is not None:
            raise InputError("give a roster or a number of versions, not both")
        if (self.versions is not None) + (self.shared is not None) + self.ab > 1:
            raise InputError("give only one of versions, shared and ab")

    def codes(self) -> list[str]:
        if self.ab or self.shared is not None:
            return lettered(1 if self.shared is None else self.shared)
        return numbered((len(self.students) or 1) if self.versions is None else self.versions)


def imprints_in(folders: Sequence[Path], blueprint: Blueprint) -> list[str]:
    """Of the problems in earlier exams that this blueprint could draw again."""
    kinds, found = {slot.question.kind for slot in blueprint.slots()}, set[str]()
    for folder in folders:
        papers = read_exam(folder).papers
        with errors_naming(folder / "exam.json"):
            found.update(one for paper in papers for one in paper.imprints(kinds).values())
    return sorted(found)


def outline_of(blueprint: Blueprint, sitting: Sitting, seed: str | None, avoided: list[str]) -> Exam:
    """A new exam, before its papers are drawn."""
    return Exam.model_construct(
        seed=token_hex(8) if seed is None else seed,
        papers=[],
        students=seat(sitting.students, sitting.codes()),
        makeup="B" * sitting.ab,
        recipes={slot.id: Recipe(digest=slot.question.digest()) for slot in blueprint.slots()},
        avoided=avoided,
    )


def generate_exam(
    blueprint_path: Path | None,
    folder: Path,
    sitting: Sitting,
    seed: str | None,
    language: Language | None,
    avoid: Sequence[Path],
    order: Order,
    replace: bool,
) -> Exam:
    codes = sitting.codes()
    blueprint, source = read_blueprint(blueprint_path)
    outline = outline_of(blueprint, sitting, seed, imprints_in(avoid, blueprint))
    shelf = BankReader(blueprint_path.parent if blueprint_path else Path())
    style = Style(blueprint, language or blueprint.language, belongings(blueprint, shelf))
    check_free(folder, replace)
    dealer = Dealer(blueprint, shelf, outline.seed, outline.avoided, shared=codes[0].isalpha())
    with building(folder, replace) as draft:
        dealt = ((code, dealer.paper(code)) for code in codes + ["B"] * sitting.ab)
        exam = publish(draft, style, source, outline, dealt, order)
        sources = Sources(entries=entry_digests(blueprint.slots(), shelf.folder))
        sources.add_roster(sitting.roster, folder)
        if blueprint_path:
            sources.set_blueprint(blueprint_path, folder)
        sources.write(draft)
    return exam
