"""Rewords a `review` for practice, where no person will mark it and the key must not show."""

from dataclasses import replace

from generator.answers.answer import Answer
from generator.answers.bank import Blanks
from generator.answers.logic import Claim
from generator.answers.numeric import Numbers
from generator.banks import built_in_bank
from generator.problem import Problem
from generator.text import Text
from graders.judgement import NO_REMARK, sentences
from graders.marking import FOR_A_PERSON, grader_of
from graders.reading.parsing import Undecided, check_limits
from graders.verdict import PartVerdict, Verdict

_COMPARE = Text(
    "Only a person can judge this answer. Compare it with the solution.", "这个答案只能由人来判断，请对照解答自行检查。"
)
_FREE = Text("This did not count as a try.", "本次不计入尝试次数。")
_OTHER_WORDS = Text(
    "These words are not among the accepted ones. Try the course's own term, or compare with the solution.",
    "所填的词不在可接受的答案之列。请换用课程中的术语，或对照解答自行检查。",
)
_OTHER_SYMBOLS = Text(
    "This formula cannot be judged as it stands. Use just the problem's symbols, or compare with the solution.",
    "无法判定这个公式。请只用题目给出的符号，或对照解答自行检查。",
)
_MEND_FIRST = Text(
    "This may follow from your earlier answer that could not be marked. Mend that one first.",
    "它可能是由前面那个未能评判的答案推出的，请先修改那一问。",
)
_UNDECIDED = Text(
    "The program could not decide this one. Compare it with the key.", "程序无法判定这处作答，请自行与参考答案对照。"
)
_OTHERWISE = Text("Write it another way, or compare with the solution.", "请换一种写法，或对照解答自行检查。")


def by_answer_type(section: str, answer: Answer) -> Text:
    """From problem_banks/hints.yaml."""
    texts = built_in_bank("hints")[section]
    return next((Text(**texts[one.__name__]) for one in type(answer).__mro__ if one.__name__ in texts), NO_REMARK)


def how_to_type(answer: Answer) -> Text:
    """Plain text. It tells a number from a vector or a matrix, and nothing else of the key."""
    if isinstance(answer, Numbers) and answer.lines() == 1:
        return Text(**built_in_bank("hints")["typing"]["vector" if answer.cells[0][1:] else "one number"])
    return by_answer_type("typing", answer) if answer.has_key() else NO_REMARK


def _why_unreadable(key: Answer, text: str) -> Text | None:
    try:
        check_limits(text)
        grader_of(key).read(text, key)
    except Undecided as doubt:
        return sentences(doubt.reason, how_to_type(key))
    return None


def _reworded(key: Answer, text: str, feedback: Text, is_waiting: bool) -> Text:
    if not key.has_key():
        return _COMPARE
    if cause := _why_unreadable(key, text):
        return sentences(cause, _FREE)
    # What the graders tell a marker of these two holds the key.
    if isinstance(key, Blanks | Claim):
        return sentences(_OTHER_WORDS if isinstance(key, Blanks) else _OTHER_SYMBOLS, _FREE)
    if is_waiting and key.follows:
        return sentences(_MEND_FIRST, _FREE)
    reason = Text(feedback.en.removesuffix(FOR_A_PERSON.en).strip(), feedback.zh.removesuffix(FOR_A_PERSON.zh))
    return sentences(reason, _OTHERWISE, _FREE)


def why_unmarked(key: Answer, text: str) -> Text:
    """Say why an answer to a mock exam has no mark, on a page that shows the key."""
    if not key.has_key():
        return _COMPARE
    return _why_unreadable(key, text) or _UNDECIDED


def for_practice(problem: Problem, answers: dict[str, str], verdict: Verdict) -> Verdict:
    """Statuses, scores and mistakes stay as they are."""
    parts: dict[str, PartVerdict] = {}
    is_waiting = False
    for name, part in verdict.parts.items():
        key, parts[name] = problem.answers[name], part
        if part.status == "review":
            parts[name] = replace(part, feedback=_reworded(key, answers[name], part.feedback, is_waiting))
            is_waiting |= key.follows
    return Verdict(parts)
