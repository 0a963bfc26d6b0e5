"""From results to a report. Nothing here reads or writes a file."""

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
from examsmith.reports.scores import Scores, summed
from examsmith.reports.topics import shares_of, title_of
from examsmith.reports.versions import compare_versions
from generator.errors import InputError, brief, unknown

BANDS = (90, 80, 70, 60, 0)


def _summary(cohort: Sequence[Scores]) -> Summary:
    totals = [one.total for one in cohort if one.total]
    # Where a void item stood on some papers only, their totals are scaled up to the others' full marks.
    most = max((total.max for total in totals), default=Fraction(0))
    scores, sat = [total.share * most for total in totals], sum(bool(one.result.questions) for one in cohort)
    statuses = Counter(one.result.status for one in cohort)
    bands = Counter(next(low for low in BANDS if 100 * total.score >= low * total.max) for total in totals)
    columns = defaultdict(list)
    for one in cohort:
        if one.total:
            for name, question in one.result.questions.items():
                columns[name].append((question.score or 0) * most / one.total.max)
    alpha = cronbach_alpha(list(columns.values()), scores)
    deviation = float(stdev(scores)) if len(scores) > 1 else None
    return Summary(
        enrolled=len(cohort),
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
        difficulty=summed(totals).share if totals else None,
        pass_rate=Fraction(sum(bands[low] for low in BANDS if low >= PASS_PERCENT), len(totals)) if totals else None,
        bands=tuple(Band(low, bands[low]) for low in BANDS),
        alpha=alpha,
        standard_error=deviation * sqrt(1 - alpha) if deviation and alpha is not None and alpha >= 0 else None,
    )


def _attainments(blueprint: Blueprint, cohort: Sequence[Scores]) -> Iterator[Attainment]:
    live = {name for one in cohort for name in (*one.questions, *one.pending)}
    slots = [slot for slot in blueprint.slots() if slot.id in live]
    for name, objective in blueprint.objectives.items():
        marks = [one.objectives[name] for one in cohort if name in one.objectives]
        whole, count, target = summed(marks), len(marks), Fraction(str(objective.target))
        yield Attainment(
            objective=name,
            title=objective.title,
            target=target,
            questions=tuple(slot.number for slot in slots if name in slot.question.objectives),
            students=count,
            available=whole.max / count if marks else None,
            mean=whole.score / count if marks else None,
            attainment=whole.share if marks else None,
            met=whole.share >= target if marks else None,
            reaching=Fraction(sum(mark.share >= target for mark in marks), count) if marks else None,
        )


def _row(one: Scores, questions: Sequence[str], blueprint: Blueprint) -> StudentRow:
    result = one.result
    return StudentRow(
        student=result.student,
        name=result.name,
        group=result.group,
        paper=result.paper,
        status=result.status,
        total=one.total.score if one.total else None,
        scores={name: mark.score if (mark := one.questions.get(name)) else None for name in questions},
        objectives={name: mark.share if (mark := one.objectives.get(name)) else None for name in blueprint.objectives},
    )


def _members(results: Sequence[Result], group: str | None) -> Sequence[Result]:
    if group is not None:
        groups = sorted({result.group for result in results} - {""})
        if not (results := [result for result in results if result.group == group]):
            raise InputError(unknown("class", group, groups) if groups else "the roster names no classes")
    if not any(result.questions and not result.standing for result in results):
        raise InputError("nobody has a mark yet" if group is None else f"nobody in '{brief(group)}' has a mark yet")
    if not any(result.max for result in results):
        raise InputError("every question is void, so there is nothing to report")
    return results


def analyse(style: Style, exam: Exam, results: Sequence[Result], group: str | None = None) -> Report:
    """`group` narrows it to one class."""
    blueprint, slots = style.blueprint, style.blueprint.slots()
    weights = {
        name: {slot.id: shares_of(slot.question)[name] for slot in slots if name in slot.question.objectives}
        for name in blueprint.objectives
    }
    everyone = [Scores.of(result, weights) for result in _members(results, group)]
    titles = [title_of(slot.question, problem) for slot, problem in zip(slots, exam.papers[0].problems, strict=True)]
    classes = defaultdict(list)
    for one in everyone:
        classes[one.result.group].append(one)

    def cohort(name: str | None, members: Sequence[Scores]) -> Cohort:
        questions, mistakes = analyse_questions(slots, titles, members), count_mistakes(slots, members)
        return Cohort(name, _summary(members), (*questions,), (*mistakes,), (*_attainments(blueprint, members),))

    overall, questions = cohort(group, everyone), exam.questions()
    return Report(
        language=style.language,
        title=blueprint.title,
        school=blueprint.school,
        term=blueprint.term,
        course=blueprint.course,
        max=max(one.result.max for one in everyone),
        typed=any(question.parts for one in everyone for question in one.result.questions.values()),
        overall=overall,
        classes=tuple(cohort(name, members) for name, members in classes.items() if len(classes) > 1),
        versions=compare_versions(exam, everyone),
        students=tuple(_row(one, questions, blueprint) for one in everyone),
        reference=style.own.reference,
    )
