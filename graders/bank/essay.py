"""The answer type of an essay. It always goes to a person, with the model answer and the points to look for."""

from fractions import Fraction
from typing import NoReturn

from generator.answers.bank import Essay
from generator.steps import EXACT, can_be_shared, share_out_marks
from generator.text import Text, comma_separated
from graders.answer_type import AnswerType
from graders.bank.blanks import SYNONYMS
from graders.facets.controls import Typing
from graders.facets.rubrics import RubricPoint, by_judgement, marks_for
from graders.facets.rules import BY_JUDGEMENT, Rule, equal_shares
from graders.facets.scales import Things, write_marks
from graders.judgement import NO_REMARK, Expected, sentences
from graders.reading.parsing import Undecided

_POINTS_MADE = Things(Text("points", "个要点"), "点", Text("missing", "缺"))
_ONE_POINT = Text("Give the marks if the point is made, in any words.", "答出要点即得分，意思相同即可。")
_OWN_MARKS = Text("The points earn {shares}, in this order.", "各要点依次为 {shares} 分。")
_SCALED_MARKS = Text(
    "Scaled to this question's marks, the points earn {shares}, in this order.",
    "按本题分值折算，各要点依次为 {shares} 分。",
)
_IN_PROPORTION = Text(
    "Mark the points out of {total}, scale that to this question's marks, and round down to a step.",
    "先按各要点的分值（合计 {total} 分）评分，再按本题分值折算，不足一个给分单位的舍去。",
)
_SO_MANY = Text("Makes {count} of the points", "答出 {count} 个要点")
_ALL_BUT = Text("Every point but ({number})", "只缺要点 ({number})")
_POINTS = Text("A full answer makes {count} points.", "完整的答案有 {count} 个要点。")


def read(text: str, key: Essay) -> str:
    return text


def judge(text: str, expected: Expected[Essay]) -> NoReturn:
    guide = Text(*(expected.key.key(language).replace("\n", " ") for language in ("en", "zh")))
    raise Undecided(Text("A model answer: “{guide}”", "参考答案：“{guide}”").format(guide=guide))


def marking_rule(key: Essay, marks: Fraction, step: Fraction = EXACT) -> Rule:
    """Give each point its marks: in proportion to those that the rubric names, or else equal ones."""
    if not key.rubric:
        return BY_JUDGEMENT
    weights, count = key.marks_of_points(), len(key.rubric)
    # Equal shares that are on the step already are said as they are: so much for each point.
    if not weights and step and marks / count % step == 0:
        step = EXACT
    if not weights or count == 1:
        return equal_shares(marks, step, count, _POINTS_MADE, SYNONYMS) if count > 1 else Rule(_ONE_POINT)
    if step and not can_be_shared(marks, count, step):
        return Rule(sentences(_IN_PROPORTION.format(total=write_marks(sum(weights, Fraction(0)))), SYNONYMS))
    shares = comma_separated(list(map(write_marks, share_out_marks(marks, weights, step))))
    wording = _OWN_MARKS if sum(weights) == marks else _SCALED_MARKS
    return Rule(sentences(wording.format(shares=shares), SYNONYMS))


def _points(key: Essay, marks: Fraction, step: Fraction) -> list[RubricPoint]:
    """Make an item of each point, which adds what `marking_rule` says."""
    weights, count = key.marks_of_points(), len(key.rubric)
    earned: tuple[Fraction, ...] = ()
    if not weights:
        # The scale goes by the points that are missing, and this by those that are made.
        earned = marking_rule(key, marks, step).scale[::-1]
        shares = (earned[1] if earned else marks / count,) * count
    elif step and not can_be_shared(marks, count, step):
        shares = tuple(marks * weight / sum(weights) for weight in weights)
    else:
        shares = share_out_marks(marks, weights, step)
    return [
        RubricPoint(f"point-{number}", point, "adds", share, scale=earned)
        for number, (point, share) in enumerate(zip(key.rubric, shares, strict=True), start=1)
    ]


def rubric(key: Essay, marks: Fraction, step: Fraction) -> list[RubricPoint]:
    """List the points, and then items that stand for several of them, so that one key will do."""
    if not key.rubric:
        return by_judgement(marks, step)
    points = _points(key, marks, step)
    if len(points) < 3:
        return points if len(points) > 1 else []
    if len({point.marks for point in points}) == 1:
        groups = [(f"makes-{count}", _SO_MANY.format(count=count), points[:count]) for count in range(2, len(points))]
    else:
        groups = [
            (f"all-but-{number}", _ALL_BUT.format(number=number), points[: number - 1] + points[number:])
            for number in range(1, len(points) + 1)
        ]
    return points + [
        RubricPoint(name, label, "gives", marks_for(made, marks, step) or Fraction(0)) for name, label, made in groups
    ]


ESSAY = AnswerType[Essay, str](
    key_class=Essay,
    read=read,
    judge=judge,
    preview=None,
    marking_rule=marking_rule,
    rule_on_step=marking_rule,
    hint=lambda key, problem: _POINTS.format(count=len(key.rubric)) if len(key.rubric) > 1 else None,
    typing=Typing(NO_REMARK, several_lines=True),
    control=None,
    export=None,
    method=Text(
        "Define the terms in the question, say how it works or why, and give an example.",
        "先解释题中的术语，再说明原理或理由，最后举一个例子。",
    ),
    rubric=rubric,
)
