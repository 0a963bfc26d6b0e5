"""Works out the report's figures from the students' results: for everyone together, and for each class.

Nothing here reads or writes a file.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import sqrt
from statistics import mean, median, stdev

from examsmith.exams.blueprint import Blueprint
from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.grading.results import PASS_PERCENT, Result
from examsmith.reports.items import analyse_questions, count_mistakes
from examsmith.reports.measures import cronbach_alpha
from examsmith.reports.report import Attainment, Band, Cohort, Report, StudentRow, Summary
from examsmith.reports.scores import StudentScores, add_marks
from examsmith.reports.topics import objective_shares, title_of
from examsmith.reports.versions import compare_versions
from generator.errors import InputError, brief, unknown

BANDS = (90, 80, 70, 60, 0)
"""The lower edge of each band of totals, in per cent of full marks."""


def _summarise(students: Sequence[StudentScores]) -> Summary:
    """Count who sat, and describe the totals that are final."""
    statuses = Counter(student.result.status for student in students)
    sat = sum(1 for student in students if student.result.questions)
    totals = [student.total for student in students if student.total]
    # Where a void item stood on some papers only, their marks are scaled up to the others' full marks.
    full_marks = max((total.max for total in totals), default=Fraction(0))
    scores = [total.share * full_marks for total in totals]
    marks_by_question = defaultdict(list)
    for student in students:
        if student.total:
            for name, question in student.result.questions.items():
                marks_by_question[name].append((question.score or 0) * full_marks / student.total.max)

    in_band = Counter[int]()
    for total in totals:
        in_band[max(low for low in BANDS if 100 * total.score >= low * total.max)] += 1
    passed = sum(in_band[low] for low in BANDS if low >= PASS_PERCENT)

    alpha = cronbach_alpha(list(marks_by_question.values()), scores)
    deviation = float(stdev(scores)) if len(scores) > 1 else None
    standard_error = None
    if deviation and alpha is not None and alpha >= 0:
        standard_error = deviation * sqrt(1 - alpha)
    return Summary(
        enrolled=len(students),
        sat=sat,
        absent=statuses["absent"],
        deferred=statuses["deferred"],
        exempt=statuses["exempt"],
        disqualified=statuses["disqualified"],
        provisional=sat - len(totals),
        counted=len(totals),
        mean=mean(scores) if scores else None,
        median=median(scores) if scores else None,
        standard_deviation=deviation,
        highest=max(scores, default=None),
        lowest=min(scores, default=None),
        difficulty=add_marks(totals).share if totals else None,
        pass_rate=Fraction(passed, len(totals)) if totals else None,
        bands=tuple(Band(low, in_band[low]) for low in BANDS),
        alpha=alpha,
        standard_error=standard_error,
    )


def _attainments(blueprint: Blueprint, students: Sequence[StudentScores]) -> Iterator[Attainment]:
    """Yield how far the students attained each course objective."""
    not_void = set[str]()
    for student in students:
        not_void.update(student.questions, student.pending)
    slots = [slot for slot in blueprint.slots() if slot.id in not_void]
    for name, objective in blueprint.objectives.items():
        marks = [student.objectives[name] for student in students if name in student.objectives]
        together, count = add_marks(marks), len(marks)
        target = Fraction(str(objective.target))
        yield Attainment(
            objective=name,
            title=objective.title,
            target=target,
            questions=tuple(slot.number for slot in slots if name in slot.question.objectives),
            students=count,
            available=together.max / count if marks else None,
            mean=together.score / count if marks else None,
            attainment=together.share if marks else None,
            met=together.share >= target if marks else None,
            reaching=Fraction(sum(mark.share >= target for mark in marks), count) if marks else None,
        )


def _student_row(student: StudentScores, questions: Sequence[str], objectives: Sequence[str]) -> StudentRow:
    result = student.result
    scores = {name: mark.score for name, mark in student.questions.items()}
    attained = {name: mark.share for name, mark in student.objectives.items()}
    return StudentRow(
        student=result.student,
        name=result.name,
        group=result.group,
        paper=result.paper,
        status=result.status,
        total=student.total.score if student.total else None,
        scores={name: scores.get(name) for name in questions},
        objectives={name: attained.get(name) for name in objectives},
    )


def _results_to_report(results: Sequence[Result], group: str | None) -> Sequence[Result]:
    """Return one class's results, or everyone's. Raise InputError if they hold nothing to report on."""
    if group is not None:
        groups = sorted({result.group for result in results} - {""})
        results = [result for result in results if result.group == group]
        if not results:
            raise InputError(unknown("class", group, groups) if groups else "the roster names no classes")
    if not any(result.questions and not result.standing for result in results):
        raise InputError("nobody has a mark yet" if group is None else f"nobody in '{brief(group)}' has a mark yet")
    if not any(result.max for result in results):
        raise InputError("every question is void, so there is nothing to report")
    return results


def analyse(style: Style, exam: Exam, results: Sequence[Result], group: str | None = None) -> Report:
    """Return the report's figures. With `group`, the report is on that one class."""
    blueprint, slots = style.blueprint, style.blueprint.slots()
    weights: dict[str, dict[str, Fraction]] = {name: {} for name in blueprint.objectives}
    for slot in slots:
        for name, share in objective_shares(slot.question).items():
            weights[name][slot.id] = share
    everyone = [StudentScores.from_result(result, weights) for result in _results_to_report(results, group)]
    titles = [title_of(slot.question, problem) for slot, problem in zip(slots, exam.papers[0].problems, strict=True)]
    classes = defaultdict(list)
    for student in everyone:
        classes[student.result.group].append(student)

    def analyse_cohort(name: str | None, students: Sequence[StudentScores]) -> Cohort:
        return Cohort(
            group=name,
            summary=_summarise(students),
            questions=tuple(analyse_questions(slots, titles, students)),
            mistakes=tuple(count_mistakes(slots, students)),
            objectives=tuple(_attainments(blueprint, students)),
        )

    questions, objectives = exam.questions(), list(blueprint.objectives)
    return Report(
        language=style.language,
        title=blueprint.title,
        school=blueprint.school,
        term=blueprint.term,
        course=blueprint.course,
        max=max(student.result.max for student in everyone),
        typed=any(question.parts for student in everyone for question in student.result.questions.values()),
        overall=analyse_cohort(group, everyone),
        classes=tuple(map(analyse_cohort, classes, classes.values())) if len(classes) > 1 else (),
        versions=compare_versions(exam, everyone),
        students=tuple(_student_row(student, questions, objectives) for student in everyone),
        reference=style.own.reference,
    )
