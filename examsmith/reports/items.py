"""How each question worked, and which mistakes were made on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from examsmith.exams.blueprint import Slot
from examsmith.reports.measures import contrast, pearson, varies
from examsmith.reports.report import Flag, MistakeCount, QuestionAnalysis
from examsmith.reports.scores import Scores, summed
from generator.registry import find_kind
from generator.text import Text

FEW = 20
"""Discrimination is too unsteady to flag among fewer students than this."""
HARD, EASY, WEAK, OFTEN_BLANK = Fraction(3, 10), Fraction(9, 10), Fraction(1, 5), Fraction(3, 10)
_FAINT = 0.1


def _flags(item: QuestionAnalysis, same: bool, blank: int, ranked: int) -> Iterator[Flag]:
    if item.difficulty is None or item.pending:
        yield "pending" if item.pending else "void"
    # The marks that are settled first are no fair sample: they are often just the blanks.
    if item.difficulty is None or item.students < 2 or item.pending * 10 > item.students:
        return
    if item.difficulty < HARD:
        yield "hard"
    if same:
        yield "same"
    elif item.difficulty > EASY:
        yield "easy"
    if not same and ranked >= FEW and item.discrimination is not None and item.correlation is not None:
        if item.discrimination < 0 or item.correlation < -_FAINT:
            yield "reversed"
        elif (item.discrimination < WEAK or item.correlation < _FAINT) and item.difficulty <= EASY:
            yield "weak"
    if blank >= OFTEN_BLANK * item.students:
        yield "blank"


def analyse_questions(
    slots: Sequence[Slot], titles: Sequence[Text], cohort: Sequence[Scores]
) -> Iterator[QuestionAnalysis]:
    final = [one for one in cohort if one.total]
    everyones = contrast([one.total.share for one in final if one.total])
    for slot, title in zip(slots, titles, strict=True):
        name = slot.id
        marks = [one.questions[name] for one in cohort if name in one.questions]
        sat = [one.result.questions[name] for one in cohort if name in one.result.questions]
        # A void bank item may have stood here on some papers only.
        asked = [one for one in final if name in one.questions]
        shares = [one.questions[name].share for one in asked]
        weights = everyones if len(asked) == len(final) else contrast([one.total.share for one in asked if one.total])
        discrimination = correlation = None
        if weights:
            discrimination = sum((w * share for w, share in zip(weights, shares, strict=True) if w), Fraction(0))
            correlation = pearson(list(map(float, shares)), [one.rest(name) for one in asked])
        whole = summed(marks)
        item = QuestionAnalysis(
            question=name,
            number=slot.number,
            title=title,
            max=sum((one.max for one in sat), Fraction(0)) / (sum(one.max > 0 for one in sat) or 1),
            students=len(marks),
            pending=sum(name in one.pending for one in cohort),
            mean=whole.score / len(marks) if marks else None,
            difficulty=whole.share if marks else None,
            discrimination=discrimination,
            correlation=correlation,
            flags=(),
        )
        blank = sum(all(part.status == "blank" for part in one.parts.values()) for one in sat if one.parts)
        yield replace(item, flags=tuple(_flags(item, not varies(marks), blank, len(final))) if sat else ())


def count_mistakes(slots: Sequence[Slot], cohort: Sequence[Scores]) -> list[MistakeCount]:
    """The commonest first. A student counts once a question, and not where a person gave her full marks."""
    found = []
    for slot in slots:
        sat = (one.result.questions.get(slot.id) for one in cohort)
        typed = [question.parts.values() for question in sat if question and question.max and question.parts]
        counts = Counter(
            name for parts in typed for name in {p.mistake for p in parts if p.mistake and p.score != p.max}
        )
        advice = {mistake.name: mistake.advice for mistake in find_kind(slot.question.kind).mistakes}
        found += [
            MistakeCount(slot.id, name, advice.get(name, Text(name, name)), counts[name], len(typed))
            for name in sorted(counts)
        ]
    return sorted(found, key=lambda mistake: -mistake.students)
