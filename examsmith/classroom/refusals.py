"""Bad input that a page can explain in either language."""

from generator.errors import InputError
from generator.text import Text


class Refusal(InputError):
    """An `InputError` whose message is written in both English and Chinese."""

    def __init__(self, english: str, chinese: str) -> None:
        super().__init__(Text(english, chinese))
