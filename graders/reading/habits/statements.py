"""Groups tokens into statements: a value, with the label and the working before it and the words after it.

"z = 2×3 = 6 units, so a = 1" has two. The first has the value 6, with "z = 2×3 =" before it and "units" after it.
The tokens' roles, such as link, lead and break, are explained in words.py.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from graders.reading.habits.tokens import Token
from graders.reading.habits.words import Role

_NAME_ROLES = ("own", "other", "symbol", "formula")
# An operator that has an operand before it: the + of 2+3 and of 2 + 3.
_OPERATOR = re.compile(r"(?<=[\w)] )[-+*/×·÷^]|(?<=[\w)])[-+*/×·÷^]")
# What only looks like an operation: a superscript such as ^T or ^(2), and the sign of a negative entry.
_NO_OPERATION = re.compile(r"\^\(?\w\)?|[,;\n] ?-| -(?=\d)")
_PREPOSITIONS = ("of", "for", "after", "before")
# How many tokens ahead the value of a link is looked for.
_LOOK_AHEAD = 40


@dataclass
class Statement:
    """One value with the words that go with it. Words that go with no value make a statement with an empty one."""

    value: str = ""
    before: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    separator: str = ""
    """The sign that parts it from the statement before."""
    is_reason: bool = False
    """Whether it comes after "because"."""
    is_aside: bool = False
    """Whether it stands in brackets."""
    concludes: bool = False
    """Whether it comes after "so"."""
    is_interrupted: bool = False
    """Whether a comma comes among the words before its value, as in "no, 13"."""

    @property
    def label(self) -> str:
        """The words before the value, without links and fillers."""
        return " ".join(token.text for token in self.before if token.role not in ("link", "lead", "filler"))

    @property
    def links(self) -> list[str]:
        """The signs and words such as =, → and ≤ that come before the value."""
        return [token.text for token in self.before if token.role in ("link", "lead", "bound")]

    @property
    def words_since_last_link(self) -> list[Token]:
        """The words before the value, without the working: those from the last = or → on."""
        links = [at for at, token in enumerate(self.before) if token.role in ("link", "lead")]
        return self.before[links[-1] :] if links else self.before

    def has(self, *roles: Role) -> bool:
        """Say whether any word before or after the value plays one of these roles."""
        return any(token.role in roles for token in (*self.before, *self.after))

    @property
    def name(self) -> Token | None:
        """What the value is called. In "Output: z = 3" that is z, and a name after the value counts last."""
        colons = [at for at, token in enumerate(self.before) if token.text == ":"]
        after_caption = self.before[colons[-1] :] if colons else []
        for words in (after_caption, self.before, self.after):
            if names := _names_in_chain(words):
                return next((name for name in names if name.role == "own"), names[0])
        return None

    @property
    def role(self) -> Role:
        """The role of its name. With no name, it is "unknown" if there is an unknown word, and else "value"."""
        if name := self.name:
            return name.role
        return "unknown" if self.has("unknown") else "value"


def _names_in_chain(words: Sequence[Token]) -> list[Token]:
    """Return the main name of each step of a chain such as "z = Wx + b = ..."."""
    steps: list[list[Token]] = [[]]
    for token in words:
        if token.role in ("link", "lead"):
            steps.append([])
        else:
            steps[-1].append(token)
    return [name for name in map(_main_name, steps) if name]


def _main_name(words: Sequence[Token]) -> Token | None:
    """Return the name that a phrase is about: "sum" in "the sum of the weights", and in "权重之和"."""
    before_preposition = list(takewhile(lambda token: token.text.lower() not in _PREPOSITIONS, words))
    for phrase in (before_preposition, words):
        for roles in (("own", "other"), _NAME_ROLES):
            if names := [token for token in phrase if token.role in roles]:
                return names[-1]
    return None


def is_worked_out(text: str) -> bool:
    """Say whether no operation is left in a value: 6 is worked out, and 2×3 is not."""
    return not _OPERATOR.search(_NO_OPERATION.sub(" ", text))


def _says_what_is_absent(words: Sequence[Token]) -> bool:
    """Say whether these are words such as "no padding", which look like a denial but take nothing back."""
    return len(words) > 1 and words[0].text.lower() in ("no", "无", "没有") and words[1].role in ("own", "other")


class _Splitter:
    """Goes through the tokens from left to right. Each one adds to the current statement, or starts the next."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.finished: list[Statement] = []
        self.current = Statement()
        self.asides: list[Statement] = []
        """Those in brackets within the current statement. They are listed after it."""

    @property
    def is_answered(self) -> bool:
        """Whether the first or the latest finished statement has a value."""
        return bool(self.finished) and bool(self.finished[0].value or self.finished[-1].value)

    def split(self) -> list[Statement]:
        for at, token in enumerate(self.tokens):
            match token.role:
                case "value":
                    self.take_value(token)
                case "break":
                    self.take_break(token, at)
                case "link" | "bound":
                    self.take_link(token, at)
                case "lead":
                    self.take_lead(token, at)
                case "reason":
                    self.start(Statement(is_reason=True))
                case "aside":
                    self.take_aside(token)
                case _:
                    self.add_words([token])
        self.start(Statement())
        return self.finished

    def start(self, statement: Statement) -> None:
        """Finish the current statement, and go on with this one."""
        last = self.current
        if not last.value and statement.is_reason:
            # In "the path from S to G is ...", the label goes on past "from".
            statement.before = last.before
        elif last.value or last.before:
            self.finished.append(last)
        self.finished += self.asides
        self.current, self.asides = statement, []

    def add_words(self, tokens: Sequence[Token]) -> None:
        if self.current.value:
            self.current.after.extend(tokens)
        else:
            self.current.before.extend(tokens)

    def clause_after(self, at: int) -> list[Token]:
        """Return the tokens after this index, up to the next break or reason. They may start on the next line."""
        rest = self.tokens[at + 1 : at + _LOOK_AHEAD]
        if rest and rest[0].text == "\n":
            rest = rest[1:]
        return list(takewhile(lambda token: token.role not in ("break", "reason"), rest))

    def take_value(self, token: Token) -> None:
        current = self.current
        if not current.value:
            current.value = token.text
        elif not current.after:
            current.value += " " + token.text
        elif current.before:
            # "mean 4 variance 9": the first label stands before its value, so the second does too.
            label, current.after = current.after, []
            self.start(Statement(token.text, label, is_reason=current.is_reason))
        else:
            # "4 rows 9 columns"
            self.start(Statement(token.text, is_reason=current.is_reason))

    def begins_a_statement(self, at: int) -> bool:
        """Say whether the value here is the left side of a link, as 4×5 is in "2×3 = 6, 4×5 = 20"."""
        clause = self.clause_after(at)
        if not any(token.role == "value" for token in clause):
            return False
        is_same_arrow = clause[0].role == "lead" and clause[0].text in self.current.links
        return is_same_arrow or clause[0].text in ("=", "≈", ":")

    def take_break(self, token: Token, at: int) -> None:
        """Take a comma, a line break or "and". It ends the statement, unless it parts the entries of one value."""
        current = self.current
        next_role = self.tokens[at + 1].role if at + 1 < len(self.tokens) else None
        if current.before and not current.value:
            current.is_interrupted = True
        if next_role in ("link", "lead", "break"):
            return
        value_is_next = next_role == "value"
        # A reason that comes after the answer lasts to the end of its sentence.
        reason_goes_on = current.is_reason and token.text not in ".\n" and self.is_answered
        if not current.value:
            awaits_value = bool(current.before) and current.before[-1].role in ("link", "lead")
            labels_next_value = value_is_next and not current.has("formula", "symbol")
            if not (awaits_value or labels_next_value):
                self.start(Statement(separator=token.text, concludes=current.concludes, is_reason=reason_goes_on))
        elif not value_is_next or current.after or self.begins_a_statement(at + 1):
            self.start(Statement(separator=token.text, is_reason=reason_goes_on and not value_is_next))
        elif token.text.isalpha():
            current.value += ","
        else:
            current.value += ";" if token.text == "." else token.text

    def take_link(self, token: Token, at: int) -> None:
        """Take =, "is" or ≤. After a value, it goes on with a chain (2×3 = 6) or belongs to a new label."""
        current = self.current
        roles_ahead = [ahead.role for ahead in self.clause_after(at) if ahead.role != "filler"]
        is_mid_expression = any(word.role == "formula" and not is_worked_out(word.text) for word in current.after)
        could_be_label = bool(current.before) or any(word.role != "filler" for word in current.after)
        if not current.value or "value" not in roles_ahead:
            self.add_words([token])
        elif roles_ahead[0] != "value" and "link" not in roles_ahead:
            # "0.953 is the sigmoid of 3"
            self.start(Statement(is_reason=True))
        elif current.after and could_be_label and not is_mid_expression:
            # "x = 1 y = 2"
            label, current.after = current.after, []
            self.start(Statement(before=[*label, token], is_reason=current.is_reason and self.is_answered))
        else:
            self.make_value_a_step(token)

    def make_value_a_step(self, link: Token) -> None:
        """Move the current value into the working, since what comes after this link replaces it."""
        current = self.current
        current.before += [Token("value", current.value), *current.after, link]
        current.value, current.after = "", []

    def take_lead(self, token: Token, at: int) -> None:
        """Take → or "so". What follows is the result of the current statement, or a new one with its own name."""
        current, clause = self.current, self.clause_after(at)
        concludes = token.text[0].isalpha() or token.text == "∴" or (at > 0 and self.tokens[at - 1].role == "break")
        next_label = list(takewhile(lambda ahead: ahead.role != "value", clause))
        roles = {word.role for word in next_label}
        next_has_name = "other" in roles or ("link" in roles and not roles.isdisjoint(_NAME_ROLES))
        is_equation = bool(current.links) and current.links[-1] != ":" and current.name is not None
        is_complete = current.is_reason or (is_equation and is_worked_out(current.value))
        if current.value and len(next_label) == len(clause):
            # No value follows.
            self.add_words([token])
        elif next_has_name or (current.value and is_complete):
            self.start(Statement(concludes=concludes or not next_has_name, before=[token]))
        else:
            if current.value:
                self.make_value_a_step(token)
            elif current.links:
                current.before = [*current.before, token]
            else:
                # In "adding the bias gives 3", the 3 is no bias.
                kept = [word for word in current.before if word.role not in ("other", "symbol", "formula")]
                current.before = [*kept, token]
            current.is_reason = False
            current.concludes = current.concludes or concludes

    def take_aside(self, token: Token) -> None:
        """Take a bracket. With a value in it, it makes statements of its own; without, it adds words to this one."""
        inside = group_into_statements(token.inside)
        if any(statement.value for statement in inside):
            for statement in inside:
                if statement.value or not _says_what_is_absent(statement.before):
                    statement.is_aside = True
                    self.asides.append(statement)
            return
        words = [word for statement in inside if not statement.is_reason for word in statement.before]
        if all(word.role in ("alters", "break", "filler") for word in words):
            # "(squared)" explains nothing, and may change the value.
            self.add_words([word for word in words if word.role == "alters"])
        elif not _says_what_is_absent(words):
            # Symbols and comparisons in a remark explain the answer, and do not name it.
            self.add_words([word for word in words if word.role in ("own", "other", "place", "denial", "unknown")])


def group_into_statements(tokens: Sequence[Token]) -> list[Statement]:
    """Group the tokens into statements, in the order in which they were written."""
    return _Splitter(tokens).split()
