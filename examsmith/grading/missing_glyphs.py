"""Spells out as [U+1F600] what a PDF's fonts lack, since one such character would stop a whole class's sheets."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace

from examsmith.documents.formats import typst_source
from examsmith.documents.pdf import TypstCompiler
from examsmith.exams.marker_pages import marker_page
from examsmith.exams.style import Style
from examsmith.grading.feedback_sheet import MOST_CHARACTERS
from examsmith.grading.results import Result
from generator.errors import InputError
from generator.text import Text

Spellings = dict[int, str]
# Whether a combining mark can be set depends on its neighbours, and the others are not to be seen.
_NEVER_TRIED = ("Mn", "Mc", "Me", "Cc", "Cf", "Cs", "Co", "Cn")


def _rewritten(result: Result, change: Callable[[str], str]) -> Result:
    """With a change to every text that a person may have typed."""

    def both(text: Text) -> Text:
        return Text(change(text.en), change(text.zh))

    questions = {}
    for name, question in result.questions.items():
        parts = {
            name: replace(part, answer=change(part.answer), feedback=both(part.feedback), by=change(part.by))
            for name, part in question.parts.items()
        }
        questions[name] = replace(question, parts=parts, remark=both(question.remark), by=change(question.by))
    student, name, group = map(change, (result.student, result.name, result.group))
    return replace(result, student=student, name=name, group=group, questions=questions)


def find_missing_glyphs(style: Style, results: Sequence[Result]) -> Spellings:
    """Typst alone knows its fonts, so the class's characters are set on trial, and halved where that fails."""
    used: set[str] = set()

    def note(text: str) -> str:
        used.update(text.strip()[:MOST_CHARACTERS])
        return text

    for result in results:
        _rewritten(result, note)
    press = TypstCompiler(style.blueprint.fonts)

    def trial(chars: list[str]) -> None:
        press.pdf(typst_source(marker_page(style, "feedback", "", " ".join(chars), [])))

    def lacking(chars: list[str]) -> list[str]:
        try:
            trial(chars)
        except InputError:
            half = len(chars) // 2
            return lacking(chars[:half]) + lacking(chars[half:]) if half else chars
        return []

    # A fault in the title or a template is the teacher's to mend, and must not be blamed on every character.
    trial([])
    doubtful = sorted(char for char in used if not char.isascii() and char not in "\x85\u2028\u2029")
    never = {char for char in doubtful if unicodedata.category(char) in _NEVER_TRIED}
    tried = lacking([char for char in doubtful if char not in never])
    return {ord(char): f"[U+{ord(char):04X}]" for char in (*never, *tried)}


def spell_out(result: Result, spellings: Spellings) -> Result:
    return _rewritten(result, lambda text: text.translate(spellings)) if spellings else result
