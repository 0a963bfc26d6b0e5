import gc

from examsmith.documents.typst_writer import TypstWriter
from generator.wording import Passage


def test_a_written_passage_leaves_nothing_for_the_garbage_collector():
    """The commands run the collector seldom, so what only it can free would grow with the number of papers."""
    gc.collect()
    gc.disable()
    try:
        # More than any cache holds.
        for number in range(600):
            TypstWriter("en").passage(Passage(f"| a | b |\n|---|---|\n| *{number}* | 1 |", {}))
        assert gc.collect() < 100
    finally:
        gc.enable()
