"""What a control is told while the student types."""

from collections.abc import Mapping
from typing import Any

from generator.answers.answer import Answer
from generator.answers.logic import Proof
from generator.answers.numeric import Numbers, Size
from generator.problem import Problem
from generator.text import Language, Text
from graders.judgement import READ_AS
from graders.logic.line_check import check_lines
from graders.preview import reading
from graders.reading.parsing import Undecided

_UNREAD = Text("This cannot be read yet. {reason}", "暂时无法识别。{reason}")
_OR_A_REASON = Text("{reason} A reason in words is left for a person to read.", "{reason}用文字写的理由将由人来评阅。")
_LINES = Text("Read as:\n{reading}", "识别为：\n{reading}")


def shape_is_known(problem: Problem, answer: Answer) -> bool:
    asked = any(isinstance(other, Size) for other in problem.answers.values())
    return isinstance(answer, Numbers) and not (answer.grid or asked)


def preview(problem: Problem, part: str, text: str, language: Language) -> dict[str, Any]:
    """How the text is read, or why it cannot be. It judges nothing, so an exam may use it."""
    answer = problem.answers[part]
    try:
        read = reading(text, answer, shape_is_known(problem, answer)) if text.strip() else None
    except Undecided as doubt:
        message = _OR_A_REASON if isinstance(answer, Proof) else _UNREAD
        return {"readable": False, "message": message.format(reason=doubt.reason)[language]}
    message = _LINES if read and "\n" in read.en else READ_AS
    return {"readable": True, "message": message.format(reading=read)[language] if read else ""}


def checked_lines(
    problem: Problem, part: str, text: str, answers: Mapping[str, str], language: Language
) -> dict[str, Any]:
    """For practice only: whether each line of a proof is valid."""
    if not isinstance(key := problem.answers[part], Proof):
        return preview(problem, part, text, language)
    try:
        checks = check_lines(problem, key, text, answers)
    except Undecided as doubt:
        return {"readable": False, "message": doubt.reason[language]}
    lines = [{"state": one.state, "message": one.remark[language], "mistake": one.mistake} for one in checks]
    return {"readable": True, "message": "", "lines": lines}
