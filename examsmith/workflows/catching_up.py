"""Brings an exam's marks up to date with its scanned scripts, for any job that is about to use those marks."""

from examsmith.running.notices import warn
from examsmith.workflows import grading_runs
from examsmith.workflows.exam_store import ExamStore, Run
from generator.text import Text


def collect_if_behind(store: ExamStore, run: Run) -> bool:
    """Bring the marks up to date with what has been confirmed or marked on screen. Return whether they were behind."""
    with store.pile() as pile:
        is_behind = pile.is_ahead_of_record()
    if is_behind:
        grading_runs.grade(store, {}, run)
    return is_behind


def count_pages_of_nobody(store: ExamStore) -> int:
    """Count the scanned pages whose student is not known yet. Any student who seems absent may have written them."""
    if not store.has_pile():
        return 0
    from examsmith.pile.problems import pages_in

    with store.pile() as pile:
        return sum(page.student is None for page in pages_in(pile, ["nameless", "unreadable"]))


def describe_pages_of_nobody(count: int, place: str) -> Text:
    return Text(
        f"{count} scanned page(s) have no student yet, so someone who seems absent may have sat the exam; "
        f"sort them out with: examsmith mark {place}",
        f"有 {count} 页扫描件尚未确定属于哪名学生，显示缺考的学生可能参加了考试；"
        f"请运行以下命令处理：examsmith mark {place}",
    )


def warn_of_pages_of_nobody(store: ExamStore) -> None:
    if count := count_pages_of_nobody(store):
        warn(describe_pages_of_nobody(count, store.place))


def catch_up_with_scans(store: ExamStore) -> None:
    """Collect what has been done on screen, if the exam has scans, and warn of pages that count for nobody yet."""
    if store.has_pile():
        collect_if_behind(store, Run())
        warn_of_pages_of_nobody(store)
