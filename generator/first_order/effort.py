"""A budget of work. It counts steps, never time, so that a search ends at the same point on every machine."""


class TooHard(Exception):
    """The budget ran out before the question was settled."""


class Effort:
    """A unit is about a microsecond on a laptop."""

    def __init__(self, units: int = 900_000) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooHard
