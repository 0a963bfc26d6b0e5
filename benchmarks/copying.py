"""Measure the check for copying: how many honest students it flags, and how many copied questions it finds.

The students are simulated by tests/copying.py. This measures accuracy, and not time.
"""

import argparse
import sys
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from examsmith.running.collector import collect_seldom
from tests.copying import WORKED_KINDS, Hall, Question
from tests.helpers import LEVELS

CLASSES = [(30, 30), (60, 60), (120, 120), (200, 200), (60, 2), (90, 3), (120, 4), (120, 8)]
"""How many students and how many papers each class has. The classes are taken in turn."""
IN_STOCK = 200
"""How many problems are drawn for each kind and level, for the papers to choose from."""
QUESTIONS = 10
COPIES_A_QUESTION = 2


def choose_questions(rng: Random) -> list[Question]:
    """Choose an exam's kinds and levels. Two of its questions ask for one part only."""
    parts = [0, -1] + [None] * (QUESTIONS - 2)
    kinds = rng.sample(WORKED_KINDS, QUESTIONS)
    return [Question(kind, rng.choice(LEVELS), part) for kind, part in zip(kinds, parts, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    collect_seldom()
    rng, classes = Random(options.seed), cycle(CLASSES)
    honest, flagged, flags_by_kind = 0, 0, Counter[str]()
    copied, missed = Counter[str](), Counter[str]()
    while honest < options.students:
        size, papers = next(classes)
        hall = Hall(choose_questions(rng), papers, rng, IN_STOCK)
        for code in islice(cycle(hall.papers), min(size, options.students - honest)):
            found = hall.flagged(code, hall.honest_script(code, rng))
            honest += 1
            if found:
                flagged += 1
            flags_by_kind.update(hall.questions[name].kind for name in found)
        for name, question in hall.questions.items():
            group = question.kind if question.only_part is None else "one part alone"
            for code in rng.choices(list(hall.papers), k=COPIES_A_QUESTION):
                if copy := hall.copy(code, name, rng):
                    copied[group] += 1
                    if not hall.flagged(code, {name: copy}):
                        missed[group] += 1
    print(f"honest students flagged: {flagged} of {honest:,}", dict(flags_by_kind))
    total = sum(copied[kind] for kind in WORKED_KINDS)
    print(f"whole copied questions found: {total - sum(missed[kind] for kind in WORKED_KINDS):,} of {total:,}")
    for group in sorted(missed):
        print(f"  {group}: {copied[group] - missed[group]} of {copied[group]}")


if __name__ == "__main__":
    main()
