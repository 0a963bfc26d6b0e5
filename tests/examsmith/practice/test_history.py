from collections import Counter
from random import Random

from examsmith.classroom.enrolment import enrol
from examsmith.practice import history as remembering
from examsmith.practice.catalogue import catalogue
from examsmith.practice.choosing import next_exercise
from examsmith.practice.class_statistics import class_statistics
from examsmith.practice.exercises import exercise
from examsmith.practice.history import habits, history, mastery
from examsmith.practice.sessions import PracticeSession
from generator.kind import attempt
from generator.mistakes import parts_showing
from tests.web import ROSTER


def work_through(db, user, slug, before=lambda work, part: None):
    work = PracticeSession(db, user, exercise(db, slug))
    for part, key in work.task.problem.key("en").items():
        before(work, part)
        work.answer(part, key)


def err(db, user, times):
    """Makes one named mistake on so many pooling problems."""
    mistake = catalogue()["pooling"].kind.mistakes[0]
    tasks = (exercise(db, f"pooling.medium.{seed}") for seed in range(100))
    for _ in range(times):
        task = next(task for task in tasks if any(parts_showing(mistake, task.problem)))
        PracticeSession(db, user, task).answer("output", attempt(mistake.solve, task.problem.given)["output"].key("en"))
    return mistake


def test_first_tries_without_help_count_most(db, user):
    work_through(db, user, "pooling.medium.a")
    work_through(db, user, "minimax.easy.a")
    work_through(db, user, "fnn.medium.a", lambda work, part: work.hint(part))
    work_through(db, user, "softmax.medium.a", lambda work, part: work.answer(part, "77"))
    work_through(db, user, "rnn.medium.a", lambda work, part: work.reveal())
    known = mastery(history(db, user))
    values = [known[name].value for name in ("pooling", "minimax", "fnn", "softmax", "rnn")]
    assert values == sorted(set(values), reverse=True) and values[-1] == 0


def test_the_level_rises_with_success_and_falls_with_failure(db, user):
    rng, levels = Random(1), []
    for _ in range(5):
        slug = next_exercise(db, user, ["pooling"], rng=rng)
        levels.append(slug.split(".")[1])
        work_through(db, user, slug)
    assert levels == ["easy", "easy", "medium", "medium", "hard"]
    err(db, user, 3)
    assert ".easy." in next_exercise(db, user, ["pooling"], rng=rng)


def test_a_repeated_mistake_steers_the_choice_and_then_fades(db, user):
    err(db, user, 1)
    assert not habits(history(db, user), catalogue())
    mistake, rng = err(db, user, 2), Random(1)
    assert [(one.mistake, one.times) for one in habits(history(db, user), catalogue())] == [(mistake, 2)]
    for seed in "abc":
        work_through(db, user, f"minimax.hard.{seed}")
    slugs = [next_exercise(db, user, level="medium", rng=rng) for _ in range(30)]
    chosen = Counter(slug.split(".")[0] for slug in slugs)
    assert chosen["pooling"] > 12 and chosen["minimax"] < 4 and len(chosen) > 4
    assert all(any(parts_showing(mistake, exercise(db, slug).problem)) for slug in slugs if slug.startswith("pooling"))
    for seed in "abc":
        work_through(db, user, f"pooling.medium.{seed}")
    assert not habits(history(db, user), catalogue())


def test_only_recent_steps_are_read(db, user, monkeypatch):
    for seed in "abc":
        work_through(db, user, f"pooling.easy.{seed}")
    monkeypatch.setattr(remembering, "REMEMBERED_STEPS", 2)
    assert [go.slug for go in history(db, user)] == ["pooling.easy.c", "pooling.easy.b"]


def test_class_trouble_counts_students_first_tries(db, user):
    good, weak, _ = (student for student, _ in enrol(db, ROSTER).codes)
    work_through(db, good, "pooling.easy.a")
    work_through(db, weak, "pooling.easy.a", lambda work, part: work.answer(part, "77"))
    work_through(db, user, "fnn.easy.a")
    assert [(one.topic, one.students, one.share) for one in class_statistics(db).topics] == [("pooling", 2, 0.5)]
    mistake, trouble = err(db, weak, 2), class_statistics(db)
    assert [(one.advice, one.students, one.times) for one in trouble.mistakes] == [(mistake.advice, 1, 2)]
    assert [(one.problems, one.answers) for one in trouble.students] == [(1, 1), (3, 4), (0, 0)]
    other = class_statistics(db, "智能2班")
    assert (other.topics, other.mistakes, len(other.students)) == ([], [], 1)
