"""What a marker chooses for a part, and the mark and the feedback that it comes to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from examsmith.grading.marks_sheet import read_mark
from examsmith.pile.marks import MAX_TEXT, Mark, read_share, stored_share
from examsmith.pile.rubrics import NO_SUCH_ITEM, is_own
from examsmith.pile.schemes import Scheme
from examsmith.store.tables import Marking, WrittenPart
from generator.errors import InputError, brief
from generator.text import Text
from graders.facets.scales import write_marks
from graders.on_sheet import RubricPoint, marks_for
from graders.verdict import PartVerdict

MAX_COMMENT = 1000
_BETWEEN_ITEMS, _AFTER_ITEMS = Text("; ", "；"), Text(". ", "。")
_SIGNS = {"adds": "+", "deducts": "−"}


@dataclass(frozen=True)
class Choice:
    """A marker's items, by name, and what she has typed. A typed share stands above the items' marks."""

    items: tuple[str, ...] = ()
    typed_share: Fraction | None = None
    method_share: Fraction | None = None
    formula: str = ""
    comment: str = ""

    @classmethod
    def read(cls, scheme: Scheme, items: Sequence[str], mark: str, method: str, formula: str, comment: str) -> Self:
        """Check what a marker has entered. A mark that is out of range, or off the step, is refused."""
        if len(comment) > MAX_COMMENT or len(formula) > MAX_TEXT:
            raise InputError(
                Text(
                    f"a comment has at most {MAX_COMMENT} characters, and a formula {MAX_TEXT}",
                    f"评语最多 {MAX_COMMENT} 个字符，公式最多 {MAX_TEXT} 个字符",
                )
            )
        if formula.strip() and not scheme.is_for_grader:
            raise InputError(Text("the grader cannot judge this part; give it a mark", "程序无法评阅此问；请直接给分"))
        shares = (read_mark(text, scheme.marks, scheme.step) if text.strip() else None for text in (mark, method))
        return cls(tuple(items), next(shares), next(shares), formula.strip(), comment.strip())

    @classmethod
    def kept_in(cls, row: Marking) -> Self:
        return cls(
            tuple(row.items), read_share(row.typed_share), read_share(row.method_share), row.formula, row.comment
        )

    def keep_in(self, row: Marking) -> None:
        row.items, row.formula, row.comment = list(self.items), self.formula, self.comment
        row.typed_share, row.method_share = stored_share(self.typed_share), stored_share(self.method_share)


def _feedback_on(point: RubricPoint, times: int, scheme: Scheme) -> str:
    words = point.label[scheme.language]
    if point.effect in _SIGNS and point.marks and not point.scale:
        words += f" ({_SIGNS[point.effect]}{write_marks(point.marks)})"
    return f"{words} ×{times}" if times > 1 else words


def _mistake_among(chosen: Sequence[RubricPoint], scheme: Scheme) -> str:
    """Name the mistake that the report counts: one of the kind's, or else the words of a marker's own item."""
    known = {mistake.name for mistake in scheme.problem.kind.mistakes} if scheme.problem else set()
    named = [point.name for point in chosen if point.name in known]
    own = [point.label.en for point in chosen if is_own(point) and point.effect != "adds"]
    return next(iter(named + own), "")


def mark_from(choice: Choice, rubric: Mapping[str, RubricPoint], scheme: Scheme) -> Mark:
    """Return the mark that a choice comes to, with its items as the student's feedback."""
    times = Counter(choice.items)
    if any(name not in rubric or (count > 1 and not rubric[name].repeatable) for name, count in times.items()):
        raise InputError(NO_SUCH_ITEM)
    chosen, share = [rubric[name] for name in choice.items], choice.typed_share
    if share is None and (earned := marks_for(chosen, scheme.marks, scheme.step)) is not None:
        share = earned / scheme.marks
    if share is not None and choice.method_share is not None:
        share = max(share, choice.method_share)
    mistake = _mistake_among(chosen, scheme)
    # "All right" and "Nothing right" only repeat the mark, and a named mistake brings its own advice.
    said_already = [point for place, point in enumerate(scheme.points()) if place < 2 or point.name == mistake]
    unsaid = [name for name in times if (name, rubric[name].label) not in {(p.name, p.label) for p in said_already}]
    items = _BETWEEN_ITEMS[scheme.language].join(_feedback_on(rubric[name], times[name], scheme) for name in unsaid)
    if items:
        items = brief(items, MAX_TEXT - MAX_COMMENT - 10).rstrip(".。") + _AFTER_ITEMS[scheme.language]
    return Mark(share, choice.formula, choice.method_share, (items + choice.comment).strip(), mistake)


def verdict_on(part: WrittenPart, question: Sequence[WrittenPart], scheme: Scheme, formula: str) -> PartVerdict | None:
    """Return what the grader makes of a part with this formula, or of its boxes if that is empty."""
    return scheme.verdict(question, {part.part: formula}).parts[part.part] if scheme.is_for_grader else None


def marks_from(mark: Mark, part: WrittenPart, question: Sequence[WrittenPart], scheme: Scheme) -> Fraction | None:
    """Return what a part earns with this mark, or None if that is left to a grader who cannot say."""
    if mark.share is not None:
        return mark.share * scheme.marks
    # Scoring can doubt an answer that the grader alone does not, such as one that fits a neighbour's paper.
    if part.review and mark.formula == part.formula:
        return None
    verdict = verdict_on(part, question, scheme, mark.formula)
    if verdict is None and scheme.problem and not part.is_written:
        return (mark.method_share or 0) * scheme.marks
    if verdict is None or verdict.score is None:
        return None
    return max(verdict.score, (mark.method_share or 0) * scheme.marks)
