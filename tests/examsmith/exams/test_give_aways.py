"""No question on a paper gives away another, and editing the built-in bank leaves stored exams alone."""

from contextlib import suppress
from pathlib import Path

import pytest

from examsmith.banks.keys import CurrentKeys
from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import Blueprint, Question, Slot
from examsmith.exams.correcting import find_corrections, read_current_keys
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import read_exam
from examsmith.running.notices import collect_notices
from generator.concepts.concept import built_in
from generator.errors import InputError
from generator.items import Item

RELEASED = read_exam(Path(__file__).parents[2] / "released" / "midterm")
RANGES = {"activation-sigmoid-properties", "activation-tanh-range", "activation-why-nonlinear"}
CLAIM = {"type": "true-false", "text": "Is it so?", "answer": True}


def dealer(*questions, **more):
    return Dealer(Blueprint.read({"questions": questions}), BankReader(Path()), "seed", **more)


def drawn_beside(question):
    """The items of RANGES that can stand on a paper with this question."""
    allowed = set()
    for item in RANGES:
        with suppress(InputError):
            from_bank = {"id": "bank", "kind": "concept", "options": {"item": item}}
            allowed.add(dealer(from_bank, question).paper("A")["bank"].given.id)
    return allowed


@pytest.mark.parametrize(
    ("question", "kept_off"),
    [
        ({"kind": "fnn", "level": "easy"}, set()),
        ({"kind": "fnn", "level": "easy", "options": {"output": "sigmoid"}}, {"activation-sigmoid-properties"}),
        ({"kind": "activation", "given": {"input": [1, -1], "functions": ["tanh"]}}, {"activation-tanh-range"}),
        ({"kind": "pooling", "facts": "nonlinearity-needed"}, {"activation-why-nonlinear"}),
        ({"kind": "pooling", "reveals": "activation-why-nonlinear"}, {"activation-why-nonlinear"}),
        ({"kind": "pooling", "reveals": "tanh-range"}, {"activation-tanh-range"}),
        ({"kind": "concept", "given": CLAIM, "facts": "tanh-range"}, RANGES - {"activation-why-nonlinear"}),
        ({"kind": "concept", "given": CLAIM | {"reveals": "sigmoid-range"}}, {"activation-sigmoid-properties"}),
    ],
)
def test_a_bank_question_is_kept_from_what_gives_it_away(question, kept_off):
    assert drawn_beside(question) == RANGES - kept_off


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"kind": "pooling", "facts": "x"}, {"kind": "concept", "given": CLAIM | {"facts": "x"}}),
        ({"kind": "pooling", "reveals": "two"}, {"kind": "concept", "given": CLAIM}),
        ({"kind": "pooling"}, {"kind": "concept", "given": CLAIM | {"revealed_by": "pooling"}}),
        ({"kind": "fnn", "level": "easy"}, {"kind": "concept", "given": CLAIM | {"revealed_by": "relu"}}),
    ],
)
def test_two_of_her_own_questions_that_clash_stop_a_new_exam_but_not_a_stored_one(one, other):
    questions = one | {"id": "one"}, other | {"id": "two"}
    with pytest.raises(InputError, match="questions #2: question 'one' gives away question 'two'"):
        dealer(*questions).paper("A")
    stored = dealer(*questions, stored_step=0.5)
    with collect_notices() as notices:
        assert stored.paper("A") and stored.paper("B")
    assert len(notices) == 1 and "gives away" in notices[0]


def released_items():
    problems = [problem for paper in RELEASED.papers for problem in paper.problems if problem["kind"] == "concept"]
    return [Item.read(problem["given"]) for problem in problems]


def test_an_edited_built_in_question_is_still_avoided():
    today = {item.id: item for item in built_in()}
    edited = {old.id for old in released_items() if old.id in today and old.identity() != today[old.id].identity()}
    assert edited
    avoided = [imprint for paper in RELEASED.papers for imprint in paper.imprints().values()]
    for name in edited:
        with pytest.raises(InputError, match="avoid fewer"):
            dealer({"kind": "concept", "options": {"item": name}}, avoided=avoided).paper("A")


def test_an_edited_built_in_question_is_not_taken_for_her_correction(tmp_path):
    (tmp_path / "own.csv").write_text("question,answer\nIs it so?,true\n", encoding="utf-8")
    question = Question(kind="concept", bank=("own.csv", "built-in"))
    slots = [Slot(name, 1, question, 0, ()) for name in RELEASED.questions()]
    found = find_corrections(RELEASED.papers, read_current_keys(slots, BankReader(tmp_path)))
    built_in_ids = {item.id for item in built_in()}
    assert not found.corrected and not {item.id for item in found.reworded} & built_in_ids


def test_her_own_copy_of_a_built_in_question_is_still_corrected():
    printed = next(item for item in built_in() if item.type == "true-false")
    mended = Item.read(printed.data() | {"answer": printed.answer.en.lower() != "true"})
    assert CurrentKeys([mended], built_in()).current(printed).answer == mended.answer
