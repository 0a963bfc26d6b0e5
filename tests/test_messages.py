"""Every message exists in Chinese. `python -m tests.test_messages PATH...` lists those that do not."""

import ast
import sys
from pathlib import Path

SAYS_A_MESSAGE = ("Error", "TooLong", "error", "warn", "warn_of", "say")


def is_plain_string(node):
    if isinstance(node, ast.BinOp):
        return is_plain_string(node.left)
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and " " in str(node.value))


def plain_messages(path):
    """Yield the line of each message that is a plain string, and of each use of only the English of a cause."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", getattr(node.func, "attr", ""))
            is_pythons = name in ("ValueError", "TypeError", "AttributeError", "ImportError", "RuntimeError")
            if name.endswith(SAYS_A_MESSAGE) and not is_pythons and any(map(is_plain_string, node.args[:2])):
                yield node.lineno
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "cause":
            if is_plain_string(node.value):
                yield node.lineno
        elif isinstance(node, ast.Attribute) and node.attr == "en" and getattr(node.value, "attr", "") == "cause":
            yield node.lineno


if __name__ == "__main__":
    for given in map(Path, sys.argv[1:]):
        for path in [given] if given.is_file() else sorted(given.rglob("*.py")):
            for line in sorted(set(plain_messages(path))):
                print(f"{path}:{line}")
