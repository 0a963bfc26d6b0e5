"""Plays random imports, reviews, regrades and undos against a model that is simple enough to trust."""

import random
import shutil
from dataclasses import dataclass, field

import pytest

import examsmith
from tests.helpers import editing, make_exam, read_csv, write_csv

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

BLUEPRINT = """
questions:
- {id: a, kind: pooling, marks: 4, given: {input: [[1, 7]], window: [1, 2]}}
- {id: b, kind: pooling, marks: 4, given: {input: [[7, 2]], window: [1, 2]}}
- {id: paper-1, kind: fnn, marks: 4, level: easy}
- {id: paper-2, kind: fnn, marks: 4, level: easy}
"""
STUDENTS, TYPED, ON_PAPER = ["001", "002", "003", "004"], ["a", "b"], ["paper-1", "paper-2"]
EARNS = {"7": 4, "30": 0, "31": 0, "see overleaf": None}


@dataclass
class Event:
    sort: str
    says: dict
    """By student and what it is about."""
    is_in_force: bool = True
    replaced: list = field(default_factory=list)


class Teacher:
    """The model: what holds is the latest word on each thing, among the events in force."""

    def __init__(self, folder, rng):
        self.folder, self.rng = folder, rng
        self.events, self.imports, self.void = [], [], set()

    def holds(self):
        return {key: value for event in self.events if event.is_in_force for key, value in event.says.items()}

    def imported(self, event):
        self.events.append(event)
        self.imports.append(event)

    def hand_in(self, sort, rows, says):
        """Every file has the same name, as colleagues' forms do."""
        event, adds = Event(sort, says), self.rng.random() < 0.8
        examsmith.grade(self.folder, write_csv(self.folder.parent / "form.csv", rows), add=adds, anyway=True)
        if not adds:
            event.replaced = [one for one in self.imports if one.sort == sort and one.is_in_force]
        for one in event.replaced:
            one.is_in_force = False
        self.imported(event)

    def some_cells(self, questions, values):
        students = self.rng.sample(STUDENTS, self.rng.randint(1, 3))
        return {
            student: {question: self.rng.choice([*values, "", ""]) for question in questions} for student in students
        }

    def type_answers(self):
        cells = self.some_cells(TYPED, EARNS)
        empty = {name: "" for name in read_csv(self.folder / "responses.csv")[0] if "." in name}
        rows = [{"student": one, **empty, **{f"{q}.output": text for q, text in cells[one].items()}} for one in cells]
        says = {(one, "answer", q): text for one in cells for q, text in cells[one].items() if text}
        self.hand_in("answers", rows, says)

    def enter_marks(self):
        cells, before = self.some_cells(ON_PAPER, [0, 1, 4]), self.holds()
        says = {(one, "mark", q): mark for one in cells for q, mark in cells[one].items() if mark != ""}
        for (student, _, question), mark in list(says.items()):
            appeal = (student, "appeal", question)
            if before.get(appeal) is None or before.get((student, "mark", question)) != mark:
                says[appeal] = None
        self.hand_in("marks", [{"student": one, **cells[one]} for one in cells], says)

    def review(self):
        if not (self.folder / "review.xlsx").exists():
            return
        with editing(self.folder / "review.xlsx", 2) as rows:
            open_rows = [row for row in rows if row["answer"].value]
            if not open_rows:
                return
            row, mark = self.rng.choice(open_rows), self.rng.choice([1, 2, 3])
            row["mark"].value = mark
        examsmith.grade(self.folder)
        question = row["part"].value.split()[1].removesuffix(".output")
        self.imported(Event("review", {(one, "review", question): mark for one in row["students"].value.split()}))

    def appeal(self):
        student, question, mark = self.rng.choice(STUDENTS), self.rng.choice(ON_PAPER), self.rng.choice([2, 3])
        if question not in self.void:
            examsmith.regrade(self.folder, give=[(student, question, mark)], reason="appeal")
            self.events.append(Event("regrade", {(student, "appeal", question): mark}))

    def void_or_restore(self):
        question = self.rng.choice(TYPED + ON_PAPER)
        examsmith.regrade(self.folder, **{"restore" if question in self.void else "void": question}, reason="why")
        self.void ^= {question}

    def undo_or_redo(self, number=None):
        number = number or self.rng.randint(1, len(self.imports))
        event = self.imports[number - 1]
        examsmith.undo(self.folder, number, redo=not event.is_in_force)
        event.is_in_force = not event.is_in_force
        for one in event.replaced:
            one.is_in_force = not event.is_in_force

    def expected(self, holds, student, question):
        """Her answer and its mark. With neither an answer nor a mark, the model has no opinion."""
        answer, mark, appeal, review = (
            holds.get((student, about, question)) for about in ("answer", "mark", "appeal", "review")
        )
        if answer:
            return answer, review if EARNS[answer] is None else EARNS[answer]
        return "", mark if appeal is None else appeal

    def check(self):
        holds = self.holds()
        found = {(row["student"], row["question"]): row for row in read_csv(self.folder / "feedback.csv")}
        for student in STUDENTS:
            for question in set(TYPED + ON_PAPER) - self.void:
                answer, mark = self.expected(holds, student, question)
                row = found.get((student, question), {"answer": "", "score": ""})
                if answer or mark is not None:
                    assert (row["answer"], row["score"]) == (answer, "" if mark is None else str(mark))
                else:
                    assert (row["answer"], row.get("by", "")) == ("", "")


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    home = tmp_path_factory.mktemp("histories")
    make_exam(home, BLUEPRINT, students=len(STUDENTS))
    return home


@pytest.mark.parametrize("seed", range(5))
def test_nothing_is_lost_and_an_undo_restores_the_gradebook(printed, tmp_path, seed):
    folder = shutil.copytree(printed, tmp_path / "home") / "exam"
    teacher, log = Teacher(folder, random.Random(seed)), b""
    teacher.type_answers()
    acts = [teacher.type_answers, teacher.enter_marks, teacher.review] * 2
    acts += [teacher.appeal, teacher.void_or_restore, teacher.undo_or_redo, teacher.undo_or_redo]
    for _ in range(30):
        views = ("gradebook.csv", "gradebook.xlsx", "feedback.csv")
        before, count = [(folder / name).read_bytes() for name in views], len(teacher.imports)
        teacher.rng.choice(acts)()
        teacher.check()
        if len(teacher.imports) > count and teacher.rng.random() < 0.3:
            teacher.undo_or_redo(len(teacher.imports))
            assert [(folder / name).read_bytes() for name in views] == before
        assert (folder / "changes.csv").read_bytes().startswith(log)
        log = (folder / "changes.csv").read_bytes()
    assert [row["state"] == "in force" for row in examsmith.imports(folder)] == [
        event.is_in_force for event in teacher.imports
    ]
