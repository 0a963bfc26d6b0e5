"""The rules that a marking scheme says once, at its top: only those that this paper needs."""

from collections.abc import Collection, Iterator

from examsmith.exams.method_marks import method_marks
from generator.problem import Problem
from generator.text import Text
from graders.facets.rules import all_or_nothing
from graders.facets.scales import write_marks
from graders.marking import most_for_invented_work
from graders.registry import type_of

_STEP = Text(
    "Every mark is a multiple of {step}, and only a right answer has full marks.",
    "给分以 {step} 分为最小单位，有错的不给满分。",
)
_ROUND_DOWN = Text(
    "Where a rule gives a mark between two steps, round it down.", "按规则算出的分数不足一个给分单位的，零头舍去。"
)
_METHOD = Text(
    "Method marks: where the answer is wrong but the script shows the working that is named, give the method marks or"
    " what the answer earns, whichever is more.",
    "步骤分：结果有错但卷面写出了所列步骤的，在步骤分和按结果应得的分数中取较高者，两者不相加。",
)
_FOLLOW_THROUGH = Text(
    "Follow-through: a slip costs marks once. In a part marked †, what follows rightly from the student's own earlier"
    " answer counts as right, unless that answer was a guess.",
    "同一处错误只扣一次分：标 † 的小问，用学生自己前面的结果正确算出的，按正确给分；前面的结果是猜的除外。",
)
_INVENTED = Text(
    "Made-up values: an answer of four or more entries is taken to be made up if at most one in eight is right, and"
    " it is not mostly a listed wrong answer. What follows from it earns no more than the question says.",
    "编造数据：某一问有四个及以上元素，对的不超过八分之一，又不接近任何一个常见错误答案的，视为编造；"
    "后面各问由此得到的分数合计不超过该题注明的上限。",
)
_MOST_FOR_INVENTED = Text(
    "The parts that follow from made-up values earn at most {marks} together.",
    "由编造的数据算出的各问，合计至多得 {marks} 分。",
)
SLIPS = Text(
    "A common wrong answer is listed with what it earns when the same mistake is made all through the question."
    " Where that differs from what the rules above would give, the list decides.",
    "“常见错误答案”一栏的得分，按整道题都犯同一错误计算；与上述规则不一致时，以表中的得分为准。",
)


def parts_with_follow_through(problem: Problem) -> list[str]:
    """List the parts that may be worked on from an earlier one."""
    return [part for part, answer in problem.answers.items() if answer.follows][1:]


def limit_on_invented_work(problem: Problem) -> Text | None:
    """Say what work on made-up values can earn, if the problem has a part that could be made up and worked on from."""
    worked_from = [answer for answer in problem.answers.values() if answer.follows][:-1]
    if not any(answer.could_be_made_up() for answer in worked_from):
        return None
    return _MOST_FOR_INVENTED.format(marks=write_marks(most_for_invented_work(problem)))


def _rules_of_parts(problem: Problem) -> Iterator[Text]:
    for part, answer in problem.answers.items():
        answer_type = type_of(answer)
        yield from answer_type.rule(answer, problem.marks[part], problem.step).general_rules()
        is_blind_to_the_step = not answer_type.rule_on_step and answer_type.marking_rule is not all_or_nothing
        if problem.step and is_blind_to_the_step:
            yield _ROUND_DOWN


def general_rules(problems: Collection[Problem]) -> list[Text]:
    """List the rules for a paper with these problems, each once."""
    rules = []
    if steps := {problem.step for problem in problems} - {0}:
        rules.append(_STEP.format(step=write_marks(min(steps))))
    if any(method_marks(problem, part) for problem in problems for part in problem.marks):
        rules.append(_METHOD)
    if any(map(parts_with_follow_through, problems)):
        rules.append(_FOLLOW_THROUGH)
    if any(map(limit_on_invented_work, problems)):
        rules.append(_INVENTED)
    for problem in problems:
        rules += _rules_of_parts(problem)
    return list(dict.fromkeys(rules))
