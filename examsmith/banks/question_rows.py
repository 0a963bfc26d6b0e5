"""Turns one row of a spreadsheet bank into a question, in the form that a YAML bank has.

Teachers paste these rows from older banks, so the usual habits are understood: a missing type, an option that starts
with its own letter, or the answer filled into the question's brackets. `generator.items` checks the result.
"""

import re
from string import ascii_lowercase
from typing import Any

from examsmith.tables.headings import letters_and_digits, tidy
from generator.errors import InputError, brief
from generator.items import BLANK, truth_of
from generator.text import Text

Cell = dict[str, str]
"""A text by language: one entry, or two if the sheet has a column for each."""

# Each type, level and cognition, with the ways in which it is written.
_SPELLINGS = {
    "single": "single singlechoice 单选 单选题 单项选择题",
    "multiple": "multiple multiplechoice multi 多选 多选题 多项选择题 不定项选择题",
    "true-false": "truefalse trueorfalse tf 判断 判断题",
    "fill-in": "fillin blank fillintheblank 填空 填空题",
    "matching": "matching 匹配 匹配题 连线题",
    "short": "short shortanswer essay 简答 简答题 问答题 名词解释 论述题 计算题",
    # These leave the type open: the answer says whether it is a single or a multiple choice.
    "": "choice 选择 选择题",
    "easy": "easy 易 容易 简单",
    "medium": "medium 中 中等 一般 适中",
    "hard": "hard difficult 难 困难 较难",
    "recall": "recall remember 识记 记忆 了解",
    "understand": "understand 理解 领会",
    "apply": "apply 应用 运用 简单应用 综合应用",
}
_TYPE_OR_LEVEL = {spelling: value for value, spellings in _SPELLINGS.items() for spelling in spellings.split()}

# What may be an answer within a question: （B） or （√） anywhere, but (B) only at the end, and never the (A) of P(A).
_ANSWER_IN_BRACKETS = re.compile(
    r"(?<![A-Za-z])（\s*([A-L√×对错、,， ]+?)\s*）|(?<![A-Za-z])\(\s*([A-L√×对错, ]+?)\s*\)(?=[。.\s]*$)"
)
# $a|b$ or (a; b)
_FORMULA_OR_BRACKETS = re.compile(r"\$[^$]*\$|\([^()]*\)")
# The (1) or ① before the answer to a blank.
_BLANK_NUMBER = re.compile(r"^([(（]\d[)）]|[①-⑨])\s*(?=\S)")


def _split_text(text: str, separator: str) -> list[str]:
    """Split a text at a regular expression, but not within a formula or brackets. Empty pieces are left out."""
    masked = _FORMULA_OR_BRACKETS.sub(lambda found: "#" * len(found[0]), text)
    pieces = []
    start = 0
    for found in re.finditer(separator, masked):
        pieces.append(text[start : found.start()].strip())
        start = found.end()
    pieces.append(text[start:].strip())
    return [piece for piece in pieces if piece]


def _split_cell(cell: Cell, separator: str) -> list[Cell]:
    """Split a cell that holds a list into its entries, pairing those of the two languages in order."""
    pieces = {language: _split_text(text, separator) for language, text in cell.items()}
    lengths = {len(texts) for texts in pieces.values()}
    if len(lengths) > 1:
        raise InputError(Text("its two languages have different numbers of entries", "中英文两栏的条目数不一样"))
    return [dict(zip(pieces, texts, strict=True)) for texts in zip(*pieces.values(), strict=True)]


def _blank_answers(blank: Cell) -> list[Cell | str]:
    """Return a blank's key, followed by the other answers that it accepts. They are written as "key | other"."""
    key: Cell = {}
    synonyms = []
    for language, numbered in blank.items():
        text = _BLANK_NUMBER.sub("", numbered)
        # |x| is one answer.
        answers = [text] if text.startswith("|") or text.endswith("|") else _split_text(text, "[|｜]")
        if answers:
            key[language] = answers[0]
            synonyms += answers[1:]
    return [key, *synonyms]


def _matching_pair(option: Cell) -> list[Cell]:
    """Split "LEFT = RIGHT". A side may hold an = of its own, if only the one between the sides has spaces around it."""
    for separator in (" [=＝] ", "[=＝]"):
        sides = _split_cell(option, separator)
        if len(sides) == 2:
            return sides
    text = next(iter(option.values()))
    raise InputError(
        Text(
            f"'{brief(text)}' should be LEFT = RIGHT, with spaces around just one =",
            f"“{brief(text)}”应写成“左项 = 右项”，且只有分隔两项的那个等号两侧带空格",
        )
    )


def _guess_type(texts: dict[str, str]) -> str:
    """Work out the type of a question whose row does not give it."""
    answer = texts.get("answer", "")
    has_options = "a" in texts
    if has_options:
        if not answer and "=" in texts["a"]:
            return "matching"
        return "multiple" if len(letters_and_digits(answer)) > 1 else "single"
    if BLANK.search(texts.get("text", "")):
        return "fill-in"
    if "rubric" in texts:
        return "short"
    if truth_of(answer) is not None:
        return "true-false"
    raise InputError(
        Text(
            "its type cannot be told from the row; fill in a column headed 'type'",
            "从这一行看不出题型；请在“题型”一列中写明",
        )
    )


def _without_answer(question: Cell, answer: str) -> Cell:
    """Empty any brackets in the question that hold its answer, as they do in a teacher's copy of a paper."""
    letters, truth = letters_and_digits(answer), truth_of(answer)

    def empty_if_answer(brackets: re.Match[str]) -> str:
        opening, inside, closing = brackets[0][0], brackets[1] or brackets[2], brackets[0][-1]
        same_letters = letters != "" and letters_and_digits(inside) == letters
        same_truth = truth is not None and truth_of(inside) == truth
        return f"{opening}\u3000{closing}" if same_letters or same_truth else brackets[0]

    return {language: _ANSWER_IN_BRACKETS.sub(empty_if_answer, text) for language, text in question.items()}


def _options(cells: dict[str, Cell], texts: dict[str, str]) -> list[Cell]:
    """Return the options in the order of their letters."""
    letters = sorted(name for name in cells if len(name) == 1)
    for letter in ascii_lowercase[: len(letters)]:
        if letter not in letters:
            raise InputError(
                Text(
                    f"option {letter.upper()} is empty, but a later one is not",
                    f"选项 {letter.upper()} 是空的，它后面却还有选项",
                )
            )
    # If every option starts with its own letter, as in "A. text", that goes: it would be wrong after a shuffle.
    labels = {letter: re.compile(rf"(?i)^{letter} ?[.、．)]\s*") for letter in letters}
    if not all(labels[letter].match(texts[letter]) for letter in letters):
        return [cells[letter] for letter in letters]
    return [{language: labels[letter].sub("", text) for language, text in cells[letter].items()} for letter in letters]


def _common_fields(cells: dict[str, Cell], texts: dict[str, str]) -> dict[str, Any]:
    """Return the fields that a question of any type may have."""
    fields: dict[str, Any] = {"text": cells.get("text"), "explanation": cells.get("explanation")}
    for name in ("id", "topic"):
        if name in texts:
            fields[name] = tidy(texts[name])
    # A value that is not understood is passed on as it is, so that the question's own check reports it.
    for name in ("type", "level", "cognition"):
        if name in texts:
            fields[name] = _TYPE_OR_LEVEL.get(letters_and_digits(texts[name]), texts[name])
    for name in ("facts", "reveals", "revealed_by"):
        if name in texts:
            fields[name] = re.split(r"[\s,;，；、]+", texts[name])
    for name in ("shuffle", "strict", "any_order", "exam_only", "beyond_course"):
        if name in texts:
            truth = truth_of(texts[name])
            fields[name] = texts[name] if truth is None else truth
    fields["wrong"] = _split_cell(cells.get("wrong", {}), r"[\n|｜]")
    fields["rubric"] = _split_cell(cells.get("rubric", {}), r"\n")
    fields["picture"] = texts.get("picture")
    fields["type"] = fields.get("type") or _guess_type(texts)
    return fields


def question_in(cells: dict[str, Cell]) -> dict[str, Any]:
    """Return the question in a row. Its filled cells go by their columns' meanings, and options by their letters."""
    # Where the language makes no difference, a cell's first text is taken.
    texts = {meaning: next(iter(cell.values())) for meaning, cell in cells.items()}
    question = _common_fields(cells, texts)
    options = _options(cells, texts)
    answer = texts.get("answer", "")
    if question["type"] == "matching":
        return question | {"pairs": [_matching_pair(option) for option in options], "answer": cells.get("answer")}
    if question["type"] == "fill-in" and answer:
        blanks = [_blank_answers(blank) for blank in _split_cell(cells["answer"], r"[;；\n]")]
        return question | {"blanks": blanks, "options": options}
    if question["type"] in ("single", "multiple") and not (options and answer):
        raise InputError(
            Text(
                "a choice needs each option in a column of its own, headed A, B, C, ..., and its 'answer'",
                "选择题的每个选项应各占一列，表头为 A、B、C……，并且要填写“答案”",
            )
        )
    if question["text"]:
        question["text"] = _without_answer(question["text"], answer)
    options_are_true_and_false = len(options) == 2 and all(truth_of(texts[letter]) is not None for letter in "ab")
    if question["type"] == "true-false" and options_are_true_and_false:
        # The answer may be the letter of one of the two options.
        return question | {"answer": texts.get(letters_and_digits(answer), answer)}
    return question | {"options": options, "answer": cells.get("answer")}
