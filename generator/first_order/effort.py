"""A budget for searches that might never end, such as the search for a proof.

It counts steps, never time, so that a search stops at the same point, and gives the same mark, on every machine.
"""


class TooHard(Exception):
    """The budget ran out, or a limit on size was passed, before the question was settled."""


class Effort:
    """The units of work that a search has left. A unit is about a microsecond on a laptop.

    The amounts that callers spend are estimates of what each step takes. Changing one can change which answers are
    settled and which go to review.
    """

    def __init__(self, units: int = 900_000) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        """Take units from the budget, and raise TooHard if it is overdrawn."""
        self.left -= units
        if self.left < 0:
            raise TooHard
