"""Turns downloads into one script for each student: the best finished attempt, on the variants that it drew."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Script, Sitter, Stray
from examsmith.lms.downloads.answers import NOT_GRADED_YET, RUN_TOGETHER, STRIPPED
from examsmith.lms.downloads.attempts import Attempt, Download
from examsmith.lms.downloads.finished_attempts import FinishedAttempt, best_of, read_attempt
from examsmith.lms.downloads.students import StudentMatcher, usable_ids
from examsmith.lms.downloads.variants import Variants
from examsmith.running.language import said
from examsmith.running.notices import warn, warn_of
from generator.errors import InputError, brief
from generator.text import Text

Downloads = Mapping[str, Sequence[Download]]
"""The tables of each file, by its name."""
SourcedAttempt = tuple[Download, Attempt]
"""An attempt, with the download that it is in."""


@dataclass
class Sitting:
    """What some downloads hold. Sitters and scripts are by student."""

    sitters: dict[str, Sitter] = field(default_factory=dict)
    scripts: dict[str, Script] = field(default_factory=dict)
    variants: dict[str, dict[str, Any]] = field(default_factory=dict)
    strays: list[Stray] = field(default_factory=list)


def _by_student(matcher: StudentMatcher, downloads: Downloads) -> tuple[dict[str, list[SourcedAttempt]], list[Stray]]:
    """Group the attempts by student, and list the rows that cannot be graded."""
    attempts: defaultdict[str, list[SourcedAttempt]] = defaultdict(list)
    strays = []
    named_downloads = [(source, download) for source, tables in downloads.items() for download in tables]
    for source, download in named_downloads:
        for attempt in download.attempts:
            who, row = brief(attempt.name) or Text("this row", "这一行"), attempt.row
            if not (ids := usable_ids(attempt)):
                cause = Text("{who} has no id", "{who}没有学号").format(who=who)
                strays.append(Stray(source, row.number, said(cause), row.cells))
                continue
            attempts[matcher.student(download.lms, ids, attempt.name)].append((download, attempt))
            if attempt.state == "unfinished":
                cause = Text("an attempt by {who} is not finished", "{who}有一次作答尚未提交").format(who=who)
                strays.append(Stray(source, row.number, said(cause), row.cells))
    return attempts, strays


def _latest_first(found: list[SourcedAttempt]) -> list[SourcedAttempt]:
    """Order one student's attempts. Where their times do not tell, Moodle lists the latest last, and Canvas first."""
    first_download, _ = found[0]
    rows = found[::-1] if first_download.lms == "moodle" else found
    if all(attempt.order for _, attempt in rows):
        return sorted(rows, key=lambda pair: pair[1].order, reverse=True)
    return rows


def _with_row(student: str, finished: FinishedAttempt) -> Text:
    """Name a student, and the row of her attempt."""
    row = finished.attempt.row.number
    return Text(f"{student} (row {row})", f"{student}（第 {row} 行）")


def _best_attempts(attempts: Mapping[str, list[SourcedAttempt]], variants: Variants) -> dict[str, FinishedAttempt]:
    """Pick the attempt that counts, for each student who has finished one."""
    chosen = {}
    with_several_attempts, with_a_rival = [], []
    for student, found in attempts.items():
        finished = [(download, attempt) for download, attempt in _latest_first(found) if attempt.state == "finished"]
        if not finished:
            continue
        chosen[student], rival = best_of([read_attempt(variants, download, attempt) for download, attempt in finished])
        if len(finished) > 1:
            with_several_attempts.append(_with_row(student, chosen[student]))
        if rival:
            with_a_rival.append(_with_row(student, rival))
    warn_of(
        with_several_attempts,
        Text("of several finished attempts, the best is graded", "以下学生提交了多次，按最好的一次计分"),
    )
    warn_of(
        with_a_rival,
        Text(
            "another attempt is better if the review goes against her; then grade a file with only that row",
            "以下学生若评阅结果不利，则另一次作答的成绩更好；届时请用只含那一行的文件重新批改",
        ),
    )
    return chosen


def _warn_of_gaps(chosen: Mapping[str, FinishedAttempt]) -> None:
    """Warn of what could not be read."""
    finished_attempts = chosen.values()
    foreign = (response.column for best in finished_attempts for response in best.foreign)
    warn_of(
        foreign,
        Text(
            "these have no examsmith token in their text, and are not graded",
            "以下各题的题干中没有 examsmith 的标识码，不予批改",
        ),
    )
    lacking = (question for best in finished_attempts for question in best.lacking)
    warn_of(
        lacking,
        Text(
            "not in every attempt, so in review (regrade --void takes a question out)",
            "以下各题并非每次作答都有，已转人工评阅（可用“regrade --void”将题目作废）",
        ),
    )
    early = (student for student, best in chosen.items() if NOT_GRADED_YET in best.script.doubts.values())
    warn_of(
        early,
        Text(
            "Moodle shows no answers while an attempt is Submitted; when it is Finished, download again. In review",
            "作答处于“Submitted”状态时 Moodle 不显示答案，请等它变为“Finished”后重新下载。以下学生已转人工评阅",
        ),
    )
    doubts = [why for best in finished_attempts if best.lms == "moodle" for why in best.script.doubts.values()]
    if damaged := sum(why in (STRIPPED, RUN_TOGETHER) for why in doubts):
        cause = Text(
            f"this format drops <...>, so {damaged} answer(s) that it may have destroyed go to review",
            f"这种格式会丢失 <...> 中的内容，有 {damaged} 个答案可能受损，已转人工评阅",
        )
        warn(
            cause
            + Text(
                "; download the report as an HTML table instead, and grade that",
                "；请改用 HTML 表格格式下载报告，再批改",
            )
        )


def _sitter(best: FinishedAttempt, variants: Variants) -> Sitter:
    """Return what the record keeps of a student's account and variants, for the gradebook and for a regrade."""
    attempt = best.attempt
    names = {question: variants.name(variant) for question, variant in best.variants.items()}
    other_points = sum((response.points for response in best.foreign), Fraction(0))
    return Sitter(best.lms, usable_ids(attempt), attempt.name, attempt.group, names, best.worth, other_points)


def read_sitting(exam: Exam, earlier: Mapping[str, Sitter], downloads: Downloads) -> Sitting:
    """Read who sat and what they answered. `earlier` says who is known from other downloads."""
    matcher, variants, place = StudentMatcher(exam, earlier), Variants(exam), ", ".join(downloads)
    attempts, strays = _by_student(matcher, downloads)
    chosen = _best_attempts(attempts, variants)
    if not chosen:
        raise InputError(
            Text(
                "the download has no finished attempt by a student with an id", "下载的文件中找不到带学号且已提交的作答"
            ),
            place=place,
        )
    if all(len(best.lacking) == len(best.variants) for best in chosen.values()):
        cause = Text(
            "no question's text has a token such as ESABC234DEFG, which tells each student's variant",
            "题干中都没有 ESABC234DEFG 这样的标识码，无法判断每名学生做的是哪个变式",
        )
        raise InputError(
            cause
            + Text(
                "; the quiz must be made of what examsmith export wrote", "；测验必须使用“examsmith export”导出的题目"
            ),
            place=place,
        )
    _warn_of_gaps(chosen)
    if matcher.roster:
        added = (student for student in attempts if student not in matcher.roster)
        warn_of(added, Text("not on the roster by any id, and added", "以下学生不在名单中，已补入"))
    sitting = Sitting(strays=strays)
    for student, found in attempts.items():
        if best := chosen.get(student):
            sitting.sitters[student], sitting.scripts[student] = _sitter(best, variants), best.script
        else:
            download, attempt = found[0]
            sitting.sitters[student] = Sitter(download.lms, usable_ids(attempt), attempt.name, attempt.group, {})
    sitting.variants = variants.stored
    return sitting
