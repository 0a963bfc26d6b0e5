"""Checks the Chinese of every error and notice that any test provokes, whichever language the test itself reads.

With MESSAGE_LOG=FILE, it also notes which lines gave them, for `python -m tests.test_messages FILE` to check.
"""

import os
import sys
from functools import cache
from itertools import islice
from pathlib import Path
from traceback import walk_stack

import pytest

from examsmith.cli import options
from examsmith.grading import import_notices
from examsmith.running import notices
from examsmith.running.language import current_language
from generator.errors import InputError
from tests.english import english_in

ROOT = Path(__file__).parents[1]
SOURCES = [path for package in ("examsmith", "generator", "graders") for path in sorted((ROOT / package).rglob("*.py"))]

# A message is given through at most this many helpers, as in table.warn_of_rows, table.warn and warn.
_DEEPEST_CALL = 4
# Resolved now, because tests change the working folder.
_LOG = Path(os.environ["MESSAGE_LOG"]).resolve() if os.environ.get("MESSAGE_LOG") else None


@cache
def _source_text():
    return "".join(path.read_text("utf-8") for path in SOURCES)


def _callers():
    """Return the file and line of each call on the way to the message that is being noted."""
    frames = islice(walk_stack(sys._getframe(3)), _DEEPEST_CALL)
    return [(frame.f_code.co_filename, line) for frame, line in frames]


def append_to_log(log, callers):
    """Add a line to the log for each file and line, in one write, so that pytest's processes can share the log."""
    with log.open("ab", buffering=0) as file:
        file.write("".join(f"{path}:{line}\n" for path, line in callers).encode())


@pytest.fixture(autouse=True)
def messages_have_chinese():
    chinese, all_callers = set(), set()
    make_error, say = InputError.__init__, notices.said

    def note(words):
        callers = _callers()
        # These notices quote the record, which keeps some causes in the language in which they were given.
        quotes_the_record = any(file == import_notices.__file__ for file, _ in callers)
        if current_language() == "zh" or not quotes_the_record:
            chinese.add(words)
        all_callers.update(callers)

    def make_error_and_note(error, *arguments, **keywords):
        make_error(error, *arguments, **keywords)
        note(f"{error.place.zh}：{error.cause.zh}")

    def say_and_note(text):
        note(text.zh)
        return say(text)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(InputError, "__init__", make_error_and_note)
        patch.setattr(notices, "said", say_and_note)
        patch.setattr(options, "said", say_and_note)
        yield
    if _LOG and all_callers:
        append_to_log(_LOG, all_callers)
    # A message may quote a test's own English, such as a question's text. Only examsmith's words count.
    untranslated = {words: found for words in chinese for found in english_in(words) if found in _source_text()}
    assert not untranslated, f"English in a Chinese message: {untranslated}"
