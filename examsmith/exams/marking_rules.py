"""How the graders give part marks, in words for a person. There is a rule for each type of answer."""

from dataclasses import dataclass
from fractions import Fraction

from generator.answers.answer import Answer
from generator.answers.bank import Blanks, Essay, Letters, Matching
from generator.answers.logic import Claim, Clauses, Proof, Unifier, Witness
from generator.answers.numeric import Count, Numbers, Size, Volume
from generator.answers.puzzles import Plan, Successors
from generator.answers.search import Cuts, Evaluations, Labels
from generator.answers.selection import Cheapest, Choice, Decision, Findings, Subset, Terms
from generator.answers.triples import Triples
from generator.matrices import flatten
from generator.real import round_half_up, short
from generator.text import Text, comma_separated
from graders.judgement import NO_REMARK, sentences

FOLLOW_THROUGH = Text(
    "Follow-through: a slip costs marks once. In a part marked †, what follows rightly from the student's own earlier"
    " answer counts as right, unless that answer was a guess or left nothing to work out. If it has four or more"
    " entries, all wrong but for one in eight, and is not listed below,"
    " the work on it earns a quarter of the question at most.",
    "承前给分：同一处错误只扣一次分。标 † 的小题，由学生自己前面的答案正确推出的结果算对；"
    "前面的答案属于猜测或使本问无需计算的除外。"
    "前面的答案有四个以上元素、对的不超过八分之一且未在下表列出的，据此得到的分数合计不超过本题的四分之一。",
)
_CELLS = Text(
    "Arrays: each entry has an equal share, and an empty one is wrong. Any other wrong shape earns 0. A vector may be a"
    " row or a column. A guess earns"
    " 0 unless it is listed below: a wrong array of one value repeated or, with two or more wrong entries, of only 0s"
    " and 1s or copied from the question.",
    "矩阵与向量：各元素分值相同，空着的算错，其他形状不对的得 0 分，向量写成行或列均可。"
    "猜测性的错误答案得 0 分（下表列出的除外）："
    "各元素全相同；或错两个以上元素，且只含 0 和 1 或照抄题中数据。",
)
_ROUNDING = Text(
    "A right value with one decimal place too few costs half a mark at most, and never a part's last half mark.",
    "数值正确但少保留一位小数的，每小题至多扣 0.5 分，且不扣到 0.5 分以下。",
)
_SET = Text(
    "Sets: order does not matter. Each false entry cancels a right one, down to 0.",
    "集合：不计顺序。每多写一个错误项，抵消一个正确项，扣完为止。",
)
_SEQUENCE = Text(
    "Sequences: count the entries that are right from the start, and take one off if a wrong entry comes next.",
    "序列：从头数到第一处错误为止，按正确的项数给分；其后若有错误项，再扣一项。",
)
_PROOF = Text(
    "Proofs: any valid refutation earns full marks, with or without parents and unifiers. Any other earns the share"
    " (n − d) ÷ max(n, lines + d), and never all: n is the key's number of steps, and d the number still needed after"
    " the valid lines. Each fresh slip after the first takes 1 from n − d. If the only fault is two steps written as"
    " one, the share is at least (n − 2) ÷ max(n, lines + 1).",
    "归结证明：任何正确的反演均得满分，不要求注明亲本子句和合一。否则按比例 (n − d) ÷ max(n, 所写行数 + d) 给分，"
    "且不给满分：n 为参考答案的步数，d 为在正确各行之后还需的步数。从第二处新错误起，每处使 n − d 减 1。"
    "若仅是把两步并作一步，比例不低于 (n − 2) ÷ max(n, 所写行数 + 1)。",
)
_PLAN = Text(
    "Plans: any run of legal moves to the goal earns full marks. Any other earns the share (n − d) ÷ (moves made + d),"
    " at its best point before an illegal move: n is the key's number of moves, and d the number still needed.",
    "求解路径：任何到达目标的合法走法均得满分。否则在第一步非法操作之前取最有利的一处，"
    "按比例 (n − d) ÷ (已走步数 + d) 给分：n 为参考答案的步数，d 为还需的步数。",
)

_EACH = Text("{each} for each of {count} {things}.", "共 {count} {things}，每{unit} {each} 分。")
_THINGS = {
    "entry": (Text("entries", "个元素"), "个"),
    "item": (Text("items", "项"), "项"),
    "node": (Text("nodes", "个结点"), "个"),
    "blank": (Text("blanks", "空"), "空"),
    "point": (Text("points", "个要点"), "点"),
    "clause": (Text("clauses", "个子句"), "个"),
    "binding": (Text("bindings", "个代换项"), "项"),
}
_WHOLE = Text("No part marks.", "不给部分分。")
_EXACT = Text("Exact.", "须为精确值。")
_WITHIN = Text("Within ±{tolerance}.", "允许误差 ±{tolerance}。")
_BUT_EXACT = Text("Within ±{tolerance}, but exact for {values}.", "允许误差 ±{tolerance}，但 {values} 须为精确值。")
_RANGE = Text("Nothing outside {least} to {greatest}.", "不得超出 {least} 至 {greatest}。")
_MASKED = Text("−∞ is right too in a masked entry.", "被掩蔽的位置写 −∞ 也对。")
_VOLUME = Text("Height {side}, width {side}, channels {channels}.", "高、宽各 {side} 分，通道数 {channels} 分。")
_INNER = Text("An inner node stands for its leaves.", "写内部结点视同写出其下全部叶结点。")
_FREE = Text("The start earns nothing.", "起点不计分。")
_OBVIOUS = Text("Not counted either way: {names}.", "{names} 写不写均不计。")
_DEARER = Text("A dearer solution earns half, and no wrong one more.", "代价较大的解得一半分，其他错误答案至多得一半。")
_MISNAMED = Text("A cut with the wrong name earns 0 and cancels nothing.", "剪枝类型写错的一项不得分，也不倒扣。")
_TURNED = Text("A reversed triple earns 0 and cancels nothing.", "方向写反的三元组不得分，也不倒扣。")
_HARMLESS = Text("A true triple that is not asked for costs nothing.", "多写成立但未要求的三元组不扣分。")
_LABELS = Text(
    "A node that is never visited cancels a right one; one value on every node earns 0.",
    "每多标一个未访问的结点，抵消一个；各结点全写同一个值得 0 分。",
)
_ROWS = Text(
    "The start is not counted unless it is wrong. g, h and f must all be right; an extra node cancels a right one.",
    "起点写对或不写均不计。g、h、f 全对才得分；每多写一个结点，抵消一个。",
)
_SEVERAL = Text("Choosing every option earns 0.", "全选得 0 分。")
_ONE_LETTER = Text("One letter for all earns 0.", "全填同一个字母得 0 分。")
_ANY_ORDER = Text("In any order.", "顺序不限。")
_SYNONYMS = Text("Accept words that mean the same.", "意思相同即可。")
_BY_JUDGEMENT = Text("Mark by your judgement.", "酌情给分。")
_EQUIVALENT = Text("Any equivalent formula is right.", "等价的公式均算对。")
_PROVABLE = Text("Any answer that the premises prove is right.", "能由前提推出的答案均算对。")
_UNIFIER = Text(
    "Any most general unifier is right, written either way round; a less general one earns half. If it does not"
    " unify, mark it as a set, short of full marks.",
    "任何最一般合一均算对，两种书写方向均可；是合一但非最一般得一半分；不是合一则按集合给分，且不给满分。",
)
_CLAUSES = Text(
    "The names of variables and Skolem symbols are free. A wrong set never earns full marks.",
    "变元和 Skolem 符号的名称不限；有错则不给满分。",
)
_STEPS = Text("n = {count}; {each} for each needed step.", "n = {count}，每个必要的步骤 {each} 分。")


@dataclass(frozen=True)
class Rule:
    note: Text
    """Said beside the part."""
    general: Text = NO_REMARK
    """Said once a page."""
    each: Fraction | None = None
    """The marks for one entry, item or step."""


def amount(marks: Fraction) -> str:
    return "≈" * (round_half_up(marks, 2) != marks) + short(marks, 2)


def _shared(marks: Fraction, count: int, thing: str, *more: Text, general: Text = NO_REMARK) -> Rule:
    if count < 2:
        return Rule(sentences(_WHOLE, *more))
    things, unit = _THINGS[thing]
    note = _EACH.format(each=amount(marks / count), count=count, things=things, unit=unit)
    return Rule(sentences(note, *more), general, marks / count)


def _set(marks: Fraction, count: int, *more: Text, thing: str = "item") -> Rule:
    rule = _shared(marks, count, thing, *more, general=_SET)
    return Rule(sentences(Text("A set:", "按集合给分："), rule.note), _SET, rule.each) if rule.each else rule


def _numbers(answer: Numbers, marks: Fraction) -> Rule:
    cells = flatten(answer.cells)
    exact = [cell.show(answer.decimals) for cell in cells if cell.places <= answer.decimals]
    precision = _EXACT if len(exact) == len(cells) else _BUT_EXACT if exact else _WITHIN
    values = comma_separated(list(dict.fromkeys(exact)))
    precision = precision.format(tolerance=short(answer.tolerance, answer.decimals), values=values)
    notes = [precision]
    least, greatest = answer.within
    ends = [cell.value + side * answer.tolerance for cell in cells if cell.places > answer.decimals for side in (-1, 1)]
    if not all(map(answer.allows, ends)):
        notes.append(
            _RANGE.format(least="−∞" if least is None else least, greatest="∞" if greatest is None else greatest)
        )
    if answer.masked:
        notes.append(_MASKED)
    general = sentences(_CELLS, _ROUNDING)
    if len(cells) == 1 and not exact:
        return Rule(sentences(_WHOLE, *notes), general)
    return _shared(marks, len(cells), "entry", *notes, general=general)


def _terms(answer: Terms, marks: Fraction) -> Rule:
    key = answer.right[0]
    if answer.form == "sequence":
        return _shared(marks, len(key) - answer.free, "item", *[_FREE] * bool(answer.free), general=_SEQUENCE)
    obvious = sorted(answer.obvious, key=lambda name: name.en) if isinstance(answer, Findings) else []
    more = [_OBVIOUS.format(names=comma_separated(obvious))] * bool(obvious)
    if isinstance(answer, Cheapest):
        return Rule(sentences(_set(marks, len(set(key) - set(obvious)), *more).note, _DEARER), _SET)
    return _set(marks, len(set(key) - set(obvious)), *more)


def _steps(marks: Fraction, count: int, general: Text) -> Rule:
    each = marks / max(1, count)
    return Rule(_STEPS.format(count=count, each=amount(each)), general, each)


def rule_for(answer: Answer, marks: Fraction) -> Rule:
    match answer:
        case Essay() if answer.rubric:
            return _shared(marks, len(answer.rubric), "point", _SYNONYMS)
        case _ if not answer.has_key():
            return Rule(_BY_JUDGEMENT)
        case Numbers():
            return _numbers(answer, marks)
        case Terms():
            return _terms(answer, marks)
        case Volume():
            return Rule(_VOLUME.format(side=amount(marks * 2 / 5), channels=amount(marks / 5)))
        case Subset():
            return _set(marks, len(answer.members), *[_INNER] * any(len(under) > 1 for under in answer.names.values()))
        case Successors():
            return _set(marks, len(set(answer.puzzle.successors(answer.state))))
        case Cuts():
            return _set(marks, len(answer.bounds), _MISNAMED)
        case Triples():
            return _set(marks, len(answer.as_set(answer.members)), _TURNED, *[_HARMLESS] * bool(answer.harmless))
        case Labels():
            return _shared(marks, len(answer.right), "node", _LABELS)
        case Evaluations():
            return _shared(marks, len(answer.rows) - 1, "node", _ROWS)
        case Letters() if answer.several:
            return _set(marks, len(answer.right), *[_SEVERAL] * (len(answer.right) < len(answer.options)))
        case Matching():
            return _shared(marks, len(answer.right), "item", _ONE_LETTER)
        case Blanks():
            more = [_ANY_ORDER] * answer.any_order + [_SYNONYMS] * (not answer.strict)
            return _shared(marks, len(answer.accepted), "blank", *more)
        case Claim():
            return Rule(sentences(_EQUIVALENT, _WHOLE))
        case Witness():
            return Rule(sentences(_PROVABLE, _WHOLE))
        case Unifier() if answer.mgu is not None:
            rule = _shared(marks, len(answer.mgu), "binding")
            return Rule(sentences(_UNIFIER, rule.note) if rule.each else _UNIFIER, _SET, rule.each)
        case Clauses():
            return _set(marks, len(answer.clauses), _CLAUSES, thing="clause")
        case Proof():
            return _steps(marks, len(answer.steps or ()), _PROOF)
        case Plan():
            return _steps(marks, len(answer.route) - 1, _PLAN)
        case Size() | Choice() | Decision() | Count() | Letters() | Unifier():
            return Rule(_WHOLE)
    return Rule(_BY_JUDGEMENT)
