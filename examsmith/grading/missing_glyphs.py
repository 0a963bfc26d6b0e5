"""Spells out, as in [U+1F600], the characters that a PDF's fonts lack.

Students and markers may type any character, and a single one that cannot be printed would stop the feedback sheets of
the whole class.
"""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace

from examsmith.documents.formats import typst_source
from examsmith.documents.pdf import TypstCompiler
from examsmith.exams.marker_pages import marker_page
from examsmith.exams.style import Style
from examsmith.grading.feedback_sheet import MAX_ANSWER_LENGTH
from examsmith.grading.results import Result
from generator.errors import InputError
from generator.text import Text

Spellings = dict[int, str]
"""What to print in place of a character, by its code point."""

# These Unicode categories are always spelt out: combining marks, which print only beside some characters, and
# invisible or unassigned characters.
_ALWAYS_SPELT_OUT = ("Mn", "Mc", "Me", "Cc", "Cf", "Cs", "Co", "Cn")
_LINE_BREAKS = "\x85\u2028\u2029"


def _map_typed_texts(result: Result, change: Callable[[str], str]) -> Result:
    """Return the result with `change` applied to every text in it that a person may have typed."""
    questions = {}
    for question, marked in result.questions.items():
        parts = {}
        for name, part in marked.parts.items():
            feedback = Text(change(part.feedback.en), change(part.feedback.zh))
            parts[name] = replace(part, answer=change(part.answer), feedback=feedback, by=change(part.by))
        remark = Text(change(marked.remark.en), change(marked.remark.zh))
        questions[question] = replace(marked, parts=parts, remark=remark, by=change(marked.by))
    student, name, group = map(change, (result.student, result.name, result.group))
    return replace(result, student=student, name=name, group=group, questions=questions)


def find_missing_glyphs(style: Style, results: Sequence[Result]) -> Spellings:
    """Return a spelling for each character in the results that the fonts lack.

    Only Typst knows its fonts. So all the characters are printed on trial and, if that fails, each half of them.
    """
    used: set[str] = set()

    def note_characters(text: str) -> str:
        used.update(text.strip()[:MAX_ANSWER_LENGTH])
        return text

    for result in results:
        _map_typed_texts(result, note_characters)
    compiler = TypstCompiler(style.blueprint.fonts)

    def print_on_trial(characters: list[str]) -> None:
        compiler.pdf(typst_source(marker_page(style, "feedback", "", " ".join(characters), [])))

    def missing_among(characters: list[str]) -> list[str]:
        try:
            print_on_trial(characters)
        except InputError:
            if len(characters) <= 1:
                return characters
            half = len(characters) // 2
            return missing_among(characters[:half]) + missing_among(characters[half:])
        return []

    # A fault in the title or a template is the teacher's to mend, and must not be blamed on every character.
    print_on_trial([])
    unusual = sorted(character for character in used if not character.isascii() and character not in _LINE_BREAKS)
    missing = {character for character in unusual if unicodedata.category(character) in _ALWAYS_SPELT_OUT}
    to_try = [character for character in unusual if character not in missing]
    missing.update(missing_among(to_try))
    return {ord(character): f"[U+{ord(character):04X}]" for character in missing}


def spell_out(result: Result, spellings: Spellings) -> Result:
    """Return the result with each of these characters replaced by its spelling."""
    if not spellings:
        return result
    return _map_typed_texts(result, lambda text: text.translate(spellings))
