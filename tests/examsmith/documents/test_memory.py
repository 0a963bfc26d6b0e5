import gc

from examsmith.documents.typst_writer import TypstWriter
from generator.wording import Passage


def test_a_written_passage_leaves_nothing_for_the_garbage_collector():
    """The commands run the collector seldom, so what only it can free would grow with the number of papers."""
    table = "| a | b |\n|---|---|\n" + "".join(f"| *{n}* | {n + 1} |\n" for n in range(200))
    gc.collect()
    gc.disable()
    try:
        TypstWriter("en").passage(Passage(table, {}))
        assert gc.collect() < 100
    finally:
        gc.enable()
