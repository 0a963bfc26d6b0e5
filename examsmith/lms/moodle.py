"""Exports an exam as Moodle XML. Each question becomes a category, which holds its variants.

`moodle_questions` writes the variants, in batches that a second process can share.
"""

import pickle
import zlib
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from hashlib import sha256

from examsmith.documents.pages import in_brackets, marks_text
from examsmith.exams.exam import Exam, marks_of
from examsmith.exams.style import Style
from examsmith.lms.choosing_variants import papers_to_export
from examsmith.lms.export_summary import Export, Pool
from examsmith.lms.moodle_questions import Job, WrittenVariant, as_name, encoded, text_element, write, write_packed
from examsmith.lms.pools import pools
from examsmith.running.second_core import second_core
from generator.text import Text

# Starting a second process takes as long as writing about half as many variants.
_WORTH_A_WORKER = 400
_VARIANTS_A_JOB = 12
_JOBS_AHEAD = 3

_SETTING_UP = Text(
    "In the quiz, add one random question from each category, and set its maximum mark to that in the category's name.",
    "请在测验中从每个类别各添加一道随机题，并把它的满分设为类别名称中的分值。",
)
_SOLUTIONS = Text(
    "The feedback holds the solutions: in Review options, show it and the right answer only after closing.",
    "反馈中含有解答：请在回顾选项中设置为测验关闭后才显示反馈和正确答案。",
)
_OF_CLOZES = (
    Text(
        "Moodle marks each blank by itself: it gives no follow-through, and pays for a guess such as all zeros.",
        "Moodle 对每个空单独判分：不承前给分，全填 0 之类的猜测也可能得分。",
    ),
    Text(
        "Moodle reads 1/3 as 1, cannot read − or full-width digits, and marks a synonym wrong unless it is listed.",
        "Moodle 会把 1/3 读成 1，不识别 − 和全角数字，未列出的同义词也会判错。",
    ),
)
_OF_ESSAYS = Text("Moodle does not mark an essay question.", "Moodle 不自动批改问答题。")
_GRADING = Text(
    "For examsmith's marks, download the Responses as HTML, with the question text, and run examsmith grade.",
    "如需按 examsmith 的规则评分，请以 HTML 格式下载含题干的作答报告，再运行“examsmith grade”。",
)


def _write_on_two_cores(jobs: Sequence[Job]) -> list[list[WrittenVariant]]:
    """Do the jobs in this process and a second one, and return the results in order.

    The second works from the end, so that each kind's templates are compiled in only one of the two.
    """
    if not (pool := second_core()):
        return list(map(write, jobs))
    left = deque(jobs)
    done: list[list[WrittenVariant]] = []
    sent: list[Future[bytes]] = []
    while left:
        # Keep the other process supplied, but never with more than half of what is left.
        while sum(not future.done() for future in sent[-_JOBS_AHEAD:]) < min(_JOBS_AHEAD, len(left) // 2):
            sent.append(pool.submit(write_packed, left.pop()))
        done.append(write(left.popleft()))
    return done + [pickle.loads(zlib.decompress(future.result())) for future in reversed(sent)]


def _pool_summary(question: str, variants: Sequence[WrittenVariant]) -> Pool:
    clozes = sum(variant.is_cloze for variant in variants)
    if clozes == len(variants):
        form = Text("cloze", "完形填空题")
    elif clozes:
        form = Text(f"{clozes} cloze, the rest essay", f"{clozes} 个为完形填空题，其余为问答题")
    else:
        form = Text("essay", "问答题")
    notes = dict.fromkeys(note for variant in variants for note in variant.notes)
    return Pool(question, len(variants), clozes, (form, *notes))


def export(exam: Exam, style: Style) -> Export:
    language, slots, papers = style.language, style.blueprint.slots(), papers_to_export(exam)
    jobs = []
    for slot in slots:
        for start in range(0, len(papers[slot.id]), _VARIANTS_A_JOB):
            batch = papers[slot.id][start : start + _VARIANTS_A_JOB]
            jobs.append(Job(slot.id, slot.question.title, batch, language, style.own))
    is_large = sum(map(len, papers.values())) >= _WORTH_A_WORKER
    written: dict[str, list[WrittenVariant]] = {slot.id: [] for slot in slots}
    results = _write_on_two_cores(jobs) if is_large else map(write, jobs)
    for job, variants in zip(jobs, results, strict=True):
        written[job.question] += variants

    # Moodle merges categories of one name, and would then draw another exam's variants.
    digest = sha256("".join(token for pool in pools(exam).values() for token in pool).encode()).hexdigest()[:6]
    top = f"{as_name(style.blueprint.title[language])} {digest}".strip()
    xml = [b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n']
    for slot in slots:
        marks = in_brackets(marks_text(marks_of(exam.papers[0].problem(slot.id)), language), language)
        # With leading zeros, so that the categories sort in the exam's order.
        number = str(slot.number).zfill(len(str(len(slots))))
        # This element puts the questions after it into the category.
        path = f"$course$/top/{top}/{number} {as_name(slot.id)}{marks}"
        xml.append(encoded(f'<question type="category"><category>{text_element(path)}</category></question>\n'))
        xml += (variant.xml for variant in written[slot.id])
    summaries = [_pool_summary(question, variants) for question, variants in written.items()]
    notes = [_SETTING_UP, _SOLUTIONS]
    if any(pool.graded_by_the_lms for pool in summaries):
        notes += _OF_CLOZES
    if any(pool.graded_by_the_lms < pool.variants for pool in summaries):
        notes.append(_OF_ESSAYS)
    return Export(b"".join([*xml, b"</quiz>\n"]), summaries, [*notes, _GRADING])
