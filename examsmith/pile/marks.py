"""The parts that are marked on screen, and what a marker makes of each."""

import time
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import Select, func, select
from sqlalchemy.orm import contains_eager

from examsmith.pile.deciding import decide
from examsmith.pile.pile import Pile
from examsmith.store.tables import ScannedPage, WrittenPart
from examsmith.store.tables.scans import Wait
from generator.errors import InputError
from generator.text import Text
from graders.judgement import NO_REMARK

MAX_TEXT = 2000

WAITS: dict[Wait, Text] = {
    "unconfirmed": Text("The handwriting has not been confirmed yet.", "手写内容的识别结果尚待确认。"),
    "handwriting": Text("It is handwritten.", "此问为手写作答。"),
    "working": Text("Its boxes are empty, but there is working.", "答案格是空的，但写有解题过程。"),
    "faint": Text(
        "The whole page looks empty, but it was scanned in black and white, which can lose pencil. Look at the paper.",
        "整页看起来都没有作答，但它是以黑白模式扫描的，铅笔字可能已丢失。请查看纸质答卷。",
    ),
    "extra": Text("An extra sheet is attached to this question.", "此题附有加页。"),
    "unclear": Text("Its boxes make no one answer.", "各格的内容构不成唯一的答案。"),
    "redrawn": Text(
        "The answer sheet was printed for another problem than this paper has now.",
        "这张答题纸对应的题目与本卷现在的题目不同。",
    ),
    "another key": Text(
        "Since it was marked, the student's paper has changed, or an earlier answer that it follows from.",
        "此问评阅之后，该生的卷号或此问所依据的前问答案有了变动。",
    ),
}

NEEDS_MARKER = (WrittenPart.waits.is_not(None) & (WrittenPart.waits != "unconfirmed")) | (
    WrittenPart.waits.is_(None) & WrittenPart.review.is_not(None)
)
"""The condition that a part awaits a marker."""


@dataclass(frozen=True)
class Mark:
    """What a marker makes of a part. Shares are of the part's full marks, from 0 to 1.

    With no share and no formula, it says that she has seen the part, and that the grader's mark for its boxes stands.
    """

    share: Fraction | None = None
    """The mark, whatever the grader would give."""
    formula: str = ""
    """The answer as the marker has typed it, for the grader to judge."""
    method_share: Fraction | None = None
    """What the working earns. The greater of this and the grader's mark counts."""
    comment: str = ""
    mistake: str = ""
    """The name of one of the kind's mistakes."""


def stored_share(share: Fraction | None) -> str:
    """Return a share as a table keeps it: "3/4", or nothing."""
    return "" if share is None else str(share)


def read_share(stored: str) -> Fraction | None:
    return Fraction(stored) if stored else None


def mark_of(part: WrittenPart) -> Mark | None:
    """Return what a marker has saved for a part, if anything."""
    if part.marked is None:
        return None
    return Mark(read_share(part.share), part.formula, read_share(part.method_share), part.comment, part.mistake)


def why_it_waits(part: WrittenPart) -> Text:
    """Say why a part needs a person, or nothing if it does not."""
    if part.waits == "unclear" and part.doubt:
        return Text(**part.doubt)
    if part.waits:
        return WAITS[part.waits]
    return Text(**part.review) if part.review else NO_REMARK


def parts_in_use(pile: Pile, questions: Collection[str] | None = None) -> Select[WrittenPart]:
    """Return a query for the parts of the pages in use, joined to their pages: question by question, script by script.

    It includes each question's working, which has the part "".
    """
    parts = pile.select(WrittenPart).join(ScannedPage).where(ScannedPage.state == "used")
    if questions is not None:
        parts = parts.where(WrittenPart.question.in_(questions))
    in_order = parts.order_by(WrittenPart.question_number, ScannedPage.student, WrittenPart.part_number)
    return in_order.options(contains_eager(WrittenPart.page))


def waiting_counts(pile: Pile) -> Counter[str]:
    """Count the parts that await a marker, by question."""
    counts = select(WrittenPart.question, func.count()).join(ScannedPage).where(WrittenPart.exam_id == pile.exam_id)
    grouped = counts.where(ScannedPage.state == "used", NEEDS_MARKER).group_by(WrittenPart.question)
    return Counter(dict(pile.db.execute(grouped).all()))


def _check(part: WrittenPart, mark: Mark) -> None:
    if not all(share is None or 0 <= share <= 1 for share in (mark.share, mark.method_share)):
        raise InputError(Text("a mark must lie between 0 and the part's marks", "分数应在 0 与本问的满分之间"))
    if max(len(mark.formula), len(mark.comment), len(mark.mistake)) > MAX_TEXT:
        raise InputError(
            Text(f"a formula or a comment has at most {MAX_TEXT} characters", f"公式或评语最多 {MAX_TEXT} 个字符")
        )
    if mark.formula.strip() and part.question in part.page.redrawn:
        raise InputError(
            Text(
                "this question has been redrawn since the sheet was printed, so give a mark and no formula",
                "答题纸打印之后这道题重新抽过，程序无法评阅；请直接给分",
            )
        )


def save_marks(
    pile: Pile, marks: Mapping[int, Mark | None], who: str, versions: Mapping[int, int] | None = None
) -> None:
    """Save a mark for each of these parts, by id, or take it away with None. All are saved, or none.

    `versions` are those that the marker was shown. If someone has changed one of those parts since, it is refused.
    """
    with pile.changing():
        changed: dict[str | None, set[str]] = {}
        for part_id, given in marks.items():
            part, mark = pile.get(WrittenPart, part_id), given or Mark()
            if (versions or {}).get(part_id, part.version) != part.version:
                raise InputError(
                    Text("someone else has just marked this; look at it again", "刚才有人评阅了这一问；请重新查看")
                )
            _check(part, mark)
            part.share, part.method_share = stored_share(mark.share), stored_share(mark.method_share)
            if mark.share is not None or mark.formula.strip() != part.formula:
                part.review = None
            part.formula, part.comment, part.mistake = mark.formula.strip(), mark.comment.strip(), mark.mistake
            part.marked_by, part.marked = (who, time.time()) if given else ("", None)
            part.marked_against = None
            part.version += 1
            changed.setdefault(part.page.student, set()).add(part.question)
        for student, questions in changed.items():
            if student is not None:
                decide(pile, student, questions)
