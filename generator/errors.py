"""InputError, the one error that users are meant to see, with helpers for wording it; and NotApplicable.

Any other exception that reaches a user is a bug.
"""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

PathStep = str | int
"""One step towards a value in nested data: a field's name, or an index in a list (from 0)."""

_MAX_NAMES_LISTED = 30


class InputError(ValueError):
    """Bad input. It prints as, for example, "exam.yaml, line 7: questions #2 > level: unknown level 'tough'".

    `cause` says what is wrong, `path` leads to the faulty value, and `place` is the file and line if they are known.
    Code that catches the error on its way up adds what it knows with `under` and `at`.
    """

    def __init__(self, cause: str, *path: PathStep, place: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
        self.place = place

    def under(self, *steps: PathStep) -> "InputError":
        """Return the same error with these steps put before its path."""
        return InputError(self.cause, *steps, *self.path, place=self.place)

    def at(self, place: str) -> "InputError":
        """Return the same error at this place, unless it has a place already."""
        return InputError(self.cause, *self.path, place=self.place or place)

    def __str__(self) -> str:
        path = "".join(f" #{step + 1}" if isinstance(step, int) else f" > {brief(step)}" for step in self.path)
        return ": ".join(filter(None, [self.place, path.lstrip(" >"), self.cause]))


def raise_all(faults: Sequence[InputError], most: int = 20) -> None:
    """Raise one error that lists the faults, a line each and up to `most` of them. With no faults, do nothing."""
    if not faults:
        return
    # The first fault's place becomes that of the whole error, which prints it in front.
    first = faults[0]
    lines = [str(InputError(first.cause, *first.path)), *map(str, faults[1:most])]
    if len(faults) > most:
        lines.append(f"and {len(faults) - most} more")
    raise InputError("\n".join(lines), place=first.place)


def brief(value: object, length: int = 40) -> str:
    """Return a user's value for quoting in a message: cut to this length, and with no control characters."""
    text = str(value)
    printable = "".join(char if char.isprintable() else " " for char in text[:length])
    return printable + "…" if len(text) > length else printable


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Return the message for a name that is not known. It suggests a similar known name, or else lists them."""
    names = list(known)
    by_folded = {known_name.casefold(): known_name for known_name in names}
    typed = normalize("NFKC", brief(name)).casefold()
    completions = [folded for folded in by_folded if len(typed) > 2 and folded.startswith(typed)]
    # In a short name one letter is most of the meaning: gnn is no slip for fnn.
    similar = [
        folded for folded in get_close_matches(typed, by_folded, n=1) if len(typed) > 3 or folded[:1] == typed[:1]
    ]
    suggestions = [repr(by_folded[folded]) for folded in completions[:3] or similar]
    message = f"unknown {what} '{brief(name)}'"
    if suggestions:
        return f"{message}; did you mean {' or '.join(suggestions)}?"
    if len(names) > _MAX_NAMES_LISTED:
        names = [*names[:_MAX_NAMES_LISTED], "…"]
    return f"{message}; choose from {', '.join(names)}" if names else message


class NotApplicable(Exception):
    """Raised by `draw` to try again, and by a wrong solver whose mistake cannot be made on this problem."""
