"""Production rules, and how to read them as a teacher types them: IF A AND (B OR C) THEN D (0.8).

The number at the end is the rule's certainty factor, which only problems in the C-F model have.
"""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from generator.errors import InputError, brief
from generator.fields import Model, read_number, write_number
from generator.keyboard import even_out
from generator.knowledge.shared.vocabulary import read_name
from generator.real import Real
from generator.text import Text

MAX_LENGTH = 200
MAX_BRACKETS = 8
# A rule's condition, its conclusion, and the certainty factor if it has one.
_RULE = re.compile(r"IF\b(.+)\bTHEN\b([^()]+)(?:\(([^()]+)\))?", re.I)
_OPERATOR_OR_BRACKET = re.compile(r"(\bAND\b|\bOR\b|[()])", re.I)


@dataclass(frozen=True)
class Junction:
    """Two or more conditions that are joined by the operator AND or OR."""

    operator: str
    operands: tuple["Condition", ...]

    def __str__(self) -> str:
        return f" {self.operator} ".join(part if isinstance(part, str) else f"({part})" for part in self.operands)


Condition = str | Junction
"""The IF part of a rule: the name of one statement, or a junction."""


def join_conditions(operator: str, *operands: Condition) -> Condition:
    return Junction(operator, operands) if len(operands) > 1 else operands[0]


def names_in(condition: Condition) -> list[str]:
    """Return the statements that a condition mentions, from left to right."""
    if isinstance(condition, str):
        return [condition]
    return [name for operand in condition.operands for name in names_in(operand)]


def replace_operators(condition: Condition, replacements: dict[str, str]) -> Condition:
    """Return the condition with some operators replaced: {"AND": "OR"} turns every AND into OR."""
    if isinstance(condition, str):
        return condition
    operands = (replace_operators(operand, replacements) for operand in condition.operands)
    return join_conditions(replacements.get(condition.operator, condition.operator), *operands)


class Rule(Model):
    condition: Condition
    conclusion: str
    cf: Real | None = None

    def __str__(self) -> str:
        strength = "" if self.cf is None else f" ({write_number(self.cf)})"
        return f"IF {self.condition} THEN {self.conclusion}{strength}"


def _read_statement(text: str) -> str:
    if re.match(r"NOT\b", text, re.I) or re.search(r"\b(AND|OR|THEN)\b", text, re.I):
        raise InputError(
            Text(
                f"'{brief(text)}' should be one statement; there is no NOT, and a rule has one conclusion",
                f"“{brief(text)}”应为单个命题；不能用 NOT，且一条规则只有一个结论",
            )
        )
    return read_name(text)


def _read_condition(tokens: list[str], operators: tuple[str, ...] = ("OR", "AND")) -> Condition:
    """Read a condition by recursive descent, taking its tokens off the front of the list.

    `operators` are those that may join its parts, the one that binds most loosely first. With none, the condition is a
    single statement or a bracket.
    """
    if operators:
        operator, tighter = operators[0], operators[1:]
        operands = [_read_condition(tokens, tighter)]
        while tokens and tokens[0].upper() == operator:
            del tokens[0]
            operands.append(_read_condition(tokens, tighter))
        return join_conditions(operator, *operands)
    if not tokens or tokens[0].upper() in ("AND", "OR", ")"):
        raise InputError(Text("a statement is missing in the condition", "条件中缺少一个命题"))
    token = tokens.pop(0)
    if token != "(":
        return _read_statement(token)
    inner = _read_condition(tokens)
    if not tokens or tokens.pop(0) != ")":
        raise InputError(Text("a bracket in the condition is not closed", "条件中的括号没有配对"))
    return inner


def read_certainty(value: object) -> Real:
    cf = read_number(value)
    if abs(cf) > 1:
        raise InputError(
            Text(
                f"a certainty factor is between -1 and 1, but this is {write_number(cf)}",
                f"可信度因子应在 -1 与 1 之间，这里是 {write_number(cf)}",
            )
        )
    return cf


def read_rule(value: object) -> Rule:
    """Read a rule as a teacher types it, or raise InputError."""
    if isinstance(value, Rule):
        return value
    text = " ".join(even_out(str(value)).replace("∧", " AND ").replace("∨", " OR ").split())
    if len(text) > MAX_LENGTH or text.count("(") > MAX_BRACKETS:
        raise InputError(
            Text(
                f"a rule may have up to {MAX_LENGTH} characters and {MAX_BRACKETS} pairs of brackets",
                f"一条规则最多只能有 {MAX_LENGTH} 个字符、{MAX_BRACKETS} 对括号",
            )
        )
    found = _RULE.fullmatch(text)
    if not found:
        raise InputError(
            Text(
                f"'{brief(text)}' is not a rule such as 'IF A AND B THEN C' or 'IF A OR B THEN C (0.8)'",
                f"“{brief(text)}”不是规则；应写成“IF A AND B THEN C”或“IF A OR B THEN C (0.8)”的形式",
            )
        )
    if_part, then_part, factor = found.groups()
    tokens = [token.strip() for token in _OPERATOR_OR_BRACKET.split(if_part) if token.strip()]
    condition = _read_condition(tokens)
    if tokens:
        raise InputError(
            Text(
                f"AND, OR or THEN should come before '{brief(tokens[0])}'",
                f"“{brief(tokens[0])}”之前缺少 AND、OR 或 THEN",
            )
        )
    cf = read_certainty(factor) if factor else None
    return Rule(condition=condition, conclusion=_read_statement(then_part.strip()), cf=cf)


RuleField = Annotated[Rule, PlainValidator(read_rule), PlainSerializer(str, return_type=str)]
