from random import Random

import pytest
from sqlalchemy import select

from examsmith.classroom import library
from examsmith.practice import exercises
from examsmith.practice.catalogue import catalogue
from examsmith.practice.exercises import another, draw, exercise, fresh_slug
from examsmith.practice.sessions import PracticeSession
from examsmith.store.tables import Exercise, Upload
from generator.errors import InputError

BANK = """
- {topic: 伦理 <b>, type: true-false, text: Open one, answer: true}
- {topic: 伦理 <b>, type: true-false, text: Open two, answer: true, exam_only: %s}
- {topic: 伦理 <b>, type: true-false, text: Secret, answer: true, level: hard, exam_only: true}
- {topic: hidden, type: true-false, text: Secret too, answer: true, exam_only: true}
"""


def offer(db, text):
    library.add_upload(db, "own.yaml", text.encode())
    db.get(Upload, "own.yaml").for_practice = True
    db.commit()
    return catalogue(library.practice_bank(db))


def test_a_slug_is_drawn_once_and_the_same_everywhere(db, monkeypatch):
    first = exercise(db, "fnn.medium.k3x9").problem.data()
    in_halves = draw(catalogue()["fnn"], "medium", "k3x9").data() | {"mark_step": 0.5}
    assert first == in_halves != exercise(db, "fnn.medium.k3x8").problem.data()
    monkeypatch.setattr(exercises, "draw", None)
    assert exercise(db, "fnn.medium.k3x9").problem.data() == first


@pytest.mark.parametrize("slug", ["", "fnn", "fnn.x.a", "gnn.easy.a", "concept.easy.a", "fnn.easy.\0", "../x.easy.a"])
def test_a_bad_slug_is_refused(db, slug):
    with pytest.raises(InputError, match="no practice problem"):
        exercise(db, slug)
    assert not db.scalars(select(Exercise)).all()


def test_exam_only_questions_never_appear(db, user):
    topics = offer(db, BANK % "false")
    (topic,) = [one for one in topics.values() if one.title.en == "伦理 <b>"]
    assert "concept-hidden" not in topics
    slugs = [f"{topic.name}.{level}.{seed}" for level in ("medium", "hard", "any") for seed in range(8)]
    slugs += [fresh_slug(db, user, topic, "hard", Random(seed)) for seed in range(4)]
    texts = {slug: exercise(db, slug).problem.given.text.en for slug in slugs}
    assert set(texts.values()) == {"Open one", "Open two"}
    offer(db, BANK % "true")
    with pytest.raises(InputError):
        exercise(db, next(slug for slug, text in texts.items() if text == "Open two"))


def test_another_goes_through_a_topic_before_it_repeats(db, user):
    topic, seen = catalogue()["concept-turing-test"], []
    slug = fresh_slug(db, user, topic, "easy")
    for _ in topic.items:
        task = exercise(db, slug)
        seen.append(task.problem.given.id)
        PracticeSession(db, user, task).skip()
        slug = another(db, user, slug)
    assert len(set(seen)) == len(topic.items)
    assert exercise(db, slug).problem.given.id == seen[0]
