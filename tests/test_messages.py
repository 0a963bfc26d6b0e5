"""Every message in the source exists in Chinese.

After a run of the suite with MESSAGE_LOG=FILE, `python -m tests.test_messages FILE` fails if there is an error or
a notice that no test has provoked, and lists them.
"""

import ast
import re
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.english import english_in, has_chinese
from tests.message_watch import ROOT, SOURCES, append_to_log

SAYS_A_MESSAGE = ("Error", "TooLong", "error", "warn", "warn_of", "warn_of_rows", "say")
# The calls that tests/message_watch.py sees, along with the commands' `say`.
WATCHED_ERRORS = ("InputError", "ForeignFileError", "TooLong", "Withheld", "error", "_error", "usage_error")
WATCHED = (*WATCHED_ERRORS, "warn", "warn_of", "warn_of_rows")
# These are for programmers, or are quoted within a message that is in both languages.
PYTHONS_OWN = ("ValueError", "TypeError", "AttributeError", "ImportError", "RuntimeError", "OSError", "HTTPError")
FIELD = re.compile(r"(?<!\{)\{([a-z_]\w*)[^{}]*\}")


@cache
def nodes_in(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call | ast.Assign)]


def calls_in(source):
    return [node for node in nodes_in(source) if isinstance(node, ast.Call)]


def name_of(call):
    return getattr(call.func, "id", getattr(call.func, "attr", ""))


def gives_a_message(call):
    return name_of(call).endswith(SAYS_A_MESSAGE) and name_of(call) not in PYTHONS_OWN


def words_of(node):
    """Return the words of a string in the source, with … for each value of an f-string; or None for any other node."""
    if isinstance(node, ast.JoinedStr):
        return "".join(piece.value if isinstance(piece, ast.Constant) else "…" for piece in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def is_plain_english(node):
    if isinstance(node, ast.BinOp):
        return is_plain_english(node.left) or is_plain_english(node.right)
    if isinstance(node, ast.Attribute):
        return node.attr == "en"
    words = words_of(node) or ""
    return re.search("[a-z]{2} | [a-z]{2}", words) is not None and not words.startswith("examsmith ")


def plain_messages(source):
    """Return the line of each message that is a plain string."""
    messages = [argument for call in calls_in(source) if gives_a_message(call) for argument in call.args[:2]]
    for node in nodes_in(source):
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") in ("cause", "notice", "warning"):
            messages.append(node.value)
    return [message.lineno for message in messages if is_plain_english(message)]


def fields_in(words):
    # Only Chinese counts things with a measure word.
    return set(FIELD.findall(words)) - {"unit"}


def faulty_texts(source):
    """Return the line of each Text whose Chinese holds English, or has other {fields} than its English."""
    lines = []
    for call in calls_in(source):
        words = [words_of(argument) for argument in call.args]
        if name_of(call) not in ("Text", "t") or len(words) != 2 or None in words:
            continue
        english, chinese = words
        is_untranslated = english_in(chinese) or (english_in(english) and not has_chinese(chinese))
        if is_untranslated or fields_in(english) != fields_in(chinese):
            lines.append(call.lineno)
    return lines


@pytest.mark.parametrize("find_faults", [plain_messages, faulty_texts])
def test_the_source_has_every_message_in_both_languages(find_faults):
    places = [f"{path.relative_to(ROOT)}:{line}" for path in SOURCES for line in find_faults(path.read_text("utf-8"))]
    assert not places, "\n".join(places)


@pytest.mark.parametrize(
    ("find_faults", "source"),
    [
        (plain_messages, "raise InputError(f'{name} is missing')"),
        (plain_messages, "warn(cause + '; try again')"),
        (plain_messages, "raise table.error(row, 'no id')"),
        (plain_messages, "raise InputError(doubt.reason.en)"),
        (plain_messages, "cause = 'the file is empty'"),
        (faulty_texts, "Text('the file is empty', 'the file is empty')"),
        (faulty_texts, "Text(f'see line {n}', f'见 line 3 的 {n}')"),
        (faulty_texts, "Text('{count} students', '{n} 名学生')"),
        (faulty_texts, "Text('{count} students', f'{count} 名学生')"),
    ],
)
def test_a_fault_in_the_source_is_found(find_faults, source):
    assert find_faults(source) == [1]


@pytest.mark.parametrize(
    "text", ["错误：should be text", "b.yaml, line 7：缺少", "Error: 缺少", "请 choose another name"]
)
def test_english_is_found(text):
    assert english_in(text)


@pytest.mark.parametrize(
    "text", ["请运行：examsmith grade exam marks", "导出 JSON Lines 文件", r"求 $\text{net input of z}$。"]
)
def test_names_commands_and_math_are_not_english(text):
    assert not english_in(text)


def message_sites(path):
    """Return each call in this file that gives an error or a notice, in the order of the lines."""
    watched = (*WATCHED, "say") if path.parent.name == "cli" else WATCHED
    calls = [call for call in calls_in(path.read_text("utf-8")) if name_of(call) in watched]
    # Python's own `warnings.warn` only carries a message that was worded elsewhere, or one for programmers.
    calls = [call for call in calls if ast.unparse(call.func) != "warnings.warn"]
    return sorted(calls, key=lambda call: call.lineno)


def check_log(log, sources=SOURCES, root=ROOT):
    """Print each message that the log lacks, and exit with an error if there is one."""
    provoked = set(log.read_text("utf-8").splitlines())
    # Python gives a call the line on which its function's name stands.
    sites = [(path, call.func.end_lineno, call) for path in sources for call in message_sites(path)]
    unprovoked = [(path, line, call) for path, line, call in sites if f"{path}:{line}" not in provoked]
    for path, line, call in unprovoked:
        print(f"{path.relative_to(root).as_posix()}:{line}: {ast.unparse(call)[:100]}")
    print(f"The tests provoked {len(sites) - len(unprovoked)} of {len(sites)} messages.")
    if unprovoked:
        sys.exit("Provoke each message above in a test (see tests/messages/), or delete it if it cannot be reached.")


def test_the_check_fails_until_every_message_is_provoked(tmp_path, capsys):
    source, log = tmp_path / "reader.py", tmp_path / "log"
    source.write_text("warn(late)\nprint(1)\nraise InputError(\n    empty\n)\n", "utf-8")
    append_to_log(log, [(source, 1), (source, 2)])
    with pytest.raises(SystemExit, match="Provoke each"):
        check_log(log, [source], tmp_path)
    assert capsys.readouterr().out == "reader.py:3: InputError(empty)\nThe tests provoked 1 of 2 messages.\n"
    append_to_log(log, [(source, 3)])
    check_log(log, [source], tmp_path)
    assert capsys.readouterr().out == "The tests provoked 2 of 2 messages.\n"


if __name__ == "__main__":
    check_log(Path(sys.argv[1]))
