"""The one error that users are meant to see."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

PathStep = str | int


class InputError(ValueError):
    """Bad input: the cause, the path to the faulty value, and the file and line where they are known."""

    def __init__(self, cause: str, *path: PathStep, place: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
        self.place = place

    def under(self, *steps: PathStep) -> "InputError":
        return InputError(self.cause, *steps, *self.path, place=self.place)

    def at(self, place: str) -> "InputError":
        return InputError(self.cause, *self.path, place=self.place or place)

    def __str__(self) -> str:
        path = "".join(f" #{step + 1}" if isinstance(step, int) else f" > {brief(step)}" for step in self.path)
        return ": ".join(filter(None, [self.place, path.lstrip(" >"), self.cause]))


def raise_all(faults: Sequence[InputError], most: int = 20) -> None:
    """As one error, a line each, if there are any."""
    if faults:
        first, more = faults[0], [f"and {len(faults) - most} more"] * (len(faults) > most)
        lines = [str(InputError(first.cause, *first.path)), *map(str, faults[1:most]), *more]
        raise InputError("\n".join(lines), place=first.place)


def brief(value: object, length: int = 40) -> str:
    """A user's value, short and harmless enough to stand in a message."""
    text = str(value)
    shown = "".join(char if char.isprintable() else " " for char in text[:length])
    return shown + "…" if len(text) > length else shown


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is not known, and offer the near one or all of them."""
    names = list(known)
    by_case = {known_name.casefold(): known_name for known_name in names}
    typed = normalize("NFKC", brief(name)).casefold()
    near = get_close_matches(typed, by_case, n=1)
    # In a short name one letter is most of the meaning: gnn is no slip for fnn.
    started = [name for name in by_case if len(typed) > 2 and name.startswith(typed)]
    near = started[:3] or [name for name in near if len(typed) > 3 or name[:1] == typed[:1]]
    if near:
        return f"unknown {what} '{brief(name)}'; did you mean {' or '.join(repr(by_case[one]) for one in near)}?"
    listed = ", ".join(names[:30]) + (", …" if len(names) > 30 else "")
    return f"unknown {what} '{brief(name)}'" + (f"; choose from {listed}" if names else "")


class NotApplicable(Exception):
    """Raised by `draw` to try again, and by a wrong solver whose mistake cannot be made on this problem."""
