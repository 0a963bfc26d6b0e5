"""The control in which a student answers a part, and what the control is told during the typing."""

from collections.abc import Mapping
from typing import Any

from generator.problem import Problem
from generator.text import Language, Text
from graders.facets.controls import Control, Statement
from graders.judgement import READ_AS, READ_NONE
from graders.reading.parsing import Undecided, check_limits
from graders.registry import type_of

_READ_AS_LINES = Text("Read as:\n{reading}", "识别为：\n{reading}")


def control(problem: Problem, part: str, language: Language) -> Control:
    """Choose the control for a part: its answer type's, or else a plain text box."""
    key = problem.answers[part]
    make_control = type_of(key).control
    return make_control(key, Statement(problem, language)) if make_control else Control(lines=key.lines())


def preview(problem: Problem, part: str, text: str, language: Language) -> dict[str, Any]:
    """Say how the text is read, or why it cannot be. This judges nothing, so an exam may use it."""
    key = problem.answers[part]
    answer_type = type_of(key)
    try:
        check_limits(text)
        reading = answer_type.preview(text, key, problem) if answer_type.preview and text.strip() else None
    except Undecided as doubt:
        return {"readable": False, "message": answer_type.unreadable.format(reason=doubt.reason)[language]}
    if reading is None:
        return {"readable": True, "message": ""}
    words = reading if isinstance(reading, str) else reading[language]
    message = _READ_AS_LINES if "\n" in words else READ_AS
    return {"readable": True, "message": message.format(reading=words or READ_NONE)[language]}


def checked_lines(
    problem: Problem, part: str, text: str, answers: Mapping[str, str], language: Language
) -> dict[str, Any]:
    """Say whether each line of an answer such as a proof is valid. This is for practice only."""
    key = problem.answers[part]
    check_lines = type_of(key).check_lines
    if not check_lines:
        return preview(problem, part, text, language)
    try:
        checks = check_lines(problem, key, text, answers)
    except Undecided as doubt:
        return {"readable": False, "message": doubt.reason[language]}
    lines = [{"state": check.state, "message": check.remark[language], "mistake": check.mistake} for check in checks]
    return {"readable": True, "message": "", "lines": lines}
