"""Tells one installation of examsmith from another.

The server draws and typesets papers ahead of an exam. After an upgrade, that work must be done again.
"""

from functools import cache
from hashlib import sha256

from generator.folders import INSTALLED_IN


@cache
def program_digest() -> str:
    """Return a digest of the code, the templates and the built-in banks."""
    digest = sha256()
    for package in ("examsmith", "generator", "templates", "problem_banks"):
        for path in sorted((INSTALLED_IN / package).rglob("*")):
            if path.suffix in (".py", ".j2", ".yaml"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
