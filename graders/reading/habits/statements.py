"""Groups tokens into statements: a value, with the label and the working before it and the words after it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile

from graders.reading.habits.tokens import Token
from graders.reading.habits.words import Role

_NAMES = ("own", "other", "symbol", "formula")
_OPERATOR = re.compile(r"(?<=[\w)] )[-+*/×·÷^]|(?<=[\w)])[-+*/×·÷^]")
# How far ahead a link's value is looked for.
_NEARBY = 40


@dataclass
class Statement:
    value: str = ""
    before: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    joint: str = ""
    """The sign that parts it from the one before."""
    is_reason: bool = False
    is_aside: bool = False
    concludes: bool = False
    """Whether it comes after "so"."""
    is_interrupted: bool = False
    """Whether a comma comes among the words before its value, as in "no, 13"."""

    @property
    def label(self) -> str:
        return " ".join(token.text for token in self.before if token.role not in ("link", "lead", "filler"))

    @property
    def links(self) -> list[str]:
        return [token.text for token in self.before if token.role in ("link", "lead", "bound")]

    def has(self, *roles: Role) -> bool:
        return any(token.role in roles for token in (*self.before, *self.after))

    @property
    def name(self) -> Token | None:
        """What the value is called. A name wins over a caption before it, and over any name after the value."""
        colons = [at for at, token in enumerate(self.before) if token.text == ":"]
        for words in (self.before[colons[-1] :] if colons else [], self.before, self.after):
            heads = [head for step in _steps(words) if (head := _head(step))]
            if heads:
                return next((head for head in heads if head.role == "own"), heads[0])
        return None

    @property
    def role(self) -> Role:
        """That of its name. A value with no name is "value"."""
        return self.name.role if self.name else "unknown" if self.has("unknown") else "value"


def _steps(words: Sequence[Token]) -> list[list[Token]]:
    steps: list[list[Token]] = [[]]
    for token in words:
        if token.role in ("link", "lead"):
            steps.append([])
        else:
            steps[-1].append(token)
    return steps


def _head(words: Sequence[Token]) -> Token | None:
    """The name that a phrase is about: "sum" in "the sum of the weights", and in "权重之和"."""
    main = list(takewhile(lambda token: token.text.lower() not in ("of", "for", "after", "before"), words))
    for phrase in (main, words):
        for roles in (("own", "other"), _NAMES):
            if names := [token for token in phrase if token.role in roles]:
                return names[-1]
    return None


def is_worked_out(text: str) -> bool:
    """Whether no operation is left in it."""
    return not _OPERATOR.search(re.sub(r"\^\(?\w\)?|[,;\n] ?-| -(?=\d)", " ", text))


def _says_what_is_absent(words: Sequence[Token]) -> bool:
    """Such words as "no padding" take nothing back."""
    return len(words) > 1 and words[0].text.lower() in ("no", "无", "没有") and words[1].role in ("own", "other")


class _Splitter:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.done: list[Statement] = []
        self.asides: list[Statement] = []
        self.now = Statement()

    @property
    def is_answered(self) -> bool:
        return bool(self.done) and bool(self.done[0].value or self.done[-1].value)

    def run(self) -> list[Statement]:
        for at, token in enumerate(self.tokens):
            match token.role:
                case "value":
                    self.value(token)
                case "break":
                    self.pause(token, at)
                case "link" | "bound":
                    self.link(token, at)
                case "lead":
                    self.lead(token, at)
                case "reason":
                    self.start(Statement(is_reason=True))
                case "aside":
                    self.aside(token)
                case _:
                    self.words([token])
        self.start(Statement())
        return self.done

    def start(self, statement: Statement) -> None:
        last = self.now
        if not last.value and statement.is_reason:
            # In "the path from S to G is ...", the label goes on.
            statement.before = last.before
        elif last.value or last.before:
            self.done.append(last)
        self.done += self.asides
        self.now, self.asides = statement, []

    def words(self, tokens: Sequence[Token]) -> None:
        (self.now.after if self.now.value else self.now.before).extend(tokens)

    def clause_after(self, at: int) -> list[Token]:
        """The tokens up to the next break. A link may end its line."""
        rest = self.tokens[at + 1 : at + _NEARBY]
        start = 1 if rest and rest[0].text == "\n" else 0
        return list(takewhile(lambda token: token.role not in ("break", "reason"), islice(rest, start, None)))

    def value(self, token: Token) -> None:
        now = self.now
        if now.value and now.after:
            # Words between two values go the way that the first one's label does.
            label = now.after if now.before else []
            now.after = [] if now.before else now.after
            self.start(Statement(token.text, label, is_reason=now.is_reason))
        elif now.value:
            now.value += " " + token.text
        else:
            now.value = token.text

    def begins_a_statement(self, at: int) -> bool:
        """Whether the value here is the left side of a link, as 4×5 is in "2×3 = 6, 4×5 = 20"."""
        clause = self.clause_after(at)
        if not clause or not any(token.role == "value" for token in clause):
            return False
        is_arrow = clause[0].role == "lead" and clause[0].text in self.now.links
        return is_arrow or clause[0].text in ("=", "≈", ":")

    def pause(self, token: Token, at: int) -> None:
        now = self.now
        following = self.tokens[at + 1].role if at + 1 < len(self.tokens) else None
        now.is_interrupted |= bool(now.before) and not now.value
        if following in ("link", "lead", "break"):
            return
        if not now.value:
            awaits_value = bool(now.before) and now.before[-1].role in ("link", "lead")
            if not (awaits_value or (following == "value" and not now.has("formula", "symbol"))):
                self.start(Statement(joint=token.text, concludes=now.concludes, is_reason=self.reason_goes_on(token)))
        elif following == "value" and not now.after and not self.begins_a_statement(at + 1):
            now.value += "," if token.text.isalpha() else ";" if token.text == "." else token.text
        else:
            is_named = following != "value"
            self.start(Statement(joint=token.text, is_reason=is_named and self.reason_goes_on(token)))

    def reason_goes_on(self, pause: Token) -> bool:
        """A reason that comes after the answer lasts to the end of its sentence."""
        return self.now.is_reason and pause.text not in ".\n" and self.is_answered

    def link(self, token: Token, at: int) -> None:
        now, clause = self.now, self.clause_after(at)
        roles = [one.role for one in clause if one.role != "filler"]
        is_sum = any(one.role == "formula" and not is_worked_out(one.text) for one in now.after)
        if not now.value or "value" not in roles:
            self.words([token])
        elif roles[0] != "value" and "link" not in roles:
            # "0.953 is the sigmoid of 3"
            self.start(Statement(is_reason=True))
        elif now.after and not is_sum and (now.before or any(one.role != "filler" for one in now.after)):
            label, now.after = now.after, []
            self.start(Statement(before=[*label, token], is_reason=now.is_reason and self.is_answered))
        else:
            self.go_on(token)

    def go_on(self, token: Token) -> None:
        """Make the value a step of the working."""
        now = self.now
        now.before += [Token("value", now.value), *now.after, token]
        now.value, now.after = "", []

    def lead(self, token: Token, at: int) -> None:
        now, clause = self.now, self.clause_after(at)
        concludes = token.text[0].isalpha() or token.text == "∴" or (at > 0 and self.tokens[at - 1].role == "break")
        label = list(takewhile(lambda one: one.role != "value", clause))
        roles = {one.role for one in label}
        is_renamed = "other" in roles or ("link" in roles and not roles.isdisjoint(_NAMES))
        is_named = now.name is not None and now.links[-1:] not in ([], [":"]) and is_worked_out(now.value)
        if len(label) == len(clause) and now.value:
            self.words([token])
        elif is_renamed or (now.value and (is_named or now.is_reason)):
            self.start(Statement(concludes=concludes or not is_renamed, before=[token]))
        else:
            if now.value:
                self.go_on(token)
            else:
                # In "adding the bias gives 3", the 3 is no bias.
                kept = [one for one in now.before if now.links or one.role not in ("other", "symbol", "formula")]
                now.before = [*kept, token]
            now.is_reason = False
            now.concludes |= concludes

    def aside(self, token: Token) -> None:
        inside = statements(token.inside)
        if not any(statement.value for statement in inside):
            words = [word for one in inside if not one.is_reason for word in one.before]
            # Its figures and comparisons explain the answer, and do not name it.
            kept = ("own", "other", "place", "denial", "unknown")
            # An aside that only alters, such as "(squared)", explains nothing.
            if all(word.role in ("alters", "break", "filler") for word in words):
                self.words([word for word in words if word.role == "alters"])
            words = [] if _says_what_is_absent(words) else words
            self.words([word for word in words if word.role in kept])
            return
        inside = [one for one in inside if one.value or not _says_what_is_absent(one.before)]
        for statement in inside:
            statement.is_aside = True
        self.asides += inside


def statements(tokens: Sequence[Token]) -> list[Statement]:
    return _Splitter(tokens).run()
