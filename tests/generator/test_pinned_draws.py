"""A seed gives the same problem and the same key on every machine and in every version of Python.

pinned_draws.json holds digests of the problems that each kind draws at each level, and of their keys. When you add a
kind, or change on purpose how one draws (a built-in bank counts), renew its digests from the repository's root:

    python -m tests.generator.test_pinned_draws KIND [KIND ...]
"""

import json
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from generator.drawing import draw_problem, seed_of
from generator.registry import all_kinds, find_kind

PINS = Path(__file__).with_name("pinned_draws.json")
BUILT_IN_KINDS = [kind.name for kind in all_kinds() if kind.module.__name__.startswith("generator.")]


def digest(data):
    return sha256(json.dumps(data).encode()).hexdigest()[:12]


def digests_of(name):
    """Return the digests of three problems and of their keys, for each level of a kind."""
    kind, digests = find_kind(name), {}
    for level in kind.levels:
        problems = [draw_problem(kind, kind.options_at(level), Random(seed_of("pinned", n))) for n in range(3)]
        with_every_part = [problem.asking(list(problem.work.parts)) for problem in problems]
        digests[f"{level} problems"] = digest([problem.data() for problem in problems])
        digests[f"{level} keys"] = digest([[problem.key("en"), problem.key("zh")] for problem in with_every_part])
    return digests


def read_pins():
    return json.loads(PINS.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", BUILT_IN_KINDS)
def test_a_seed_draws_the_pinned_problems_and_keys(name):
    advice = f"{name} draws differently. If it is meant, run python -m tests.generator.test_pinned_draws {name}"
    assert digests_of(name) == read_pins().get(name), advice


def test_every_pinned_kind_still_loads():
    assert sorted(read_pins()) == sorted(BUILT_IN_KINDS)


if __name__ == "__main__":
    pins = read_pins() | {name: digests_of(name) for name in sys.argv[1:]}
    PINS.write_text(json.dumps(dict(sorted(pins.items())), indent=1) + "\n", encoding="utf-8", newline="\n")
