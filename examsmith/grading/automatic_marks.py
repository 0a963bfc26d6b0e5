"""Runs the graders over the typed answers of a whole class. A large class is shared among several cores.

These are the program's own verdicts. `scoring` lays the regrades and the markers' decisions over them.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

from examsmith.exams.exam import Paper
from examsmith.grading.copying import Signatures, key_signatures
from examsmith.grading.entries import Script
from examsmith.grading.results import Column
from examsmith.grading.spreadsheet_damage import suspected_damage
from examsmith.running.collector import collect_seldom
from generator.problem import Problem
from generator.text import Language
from graders.marking import mark
from graders.verdict import Verdict

T = TypeVar("T")

# Starting the worker processes takes about as long as marking so many scripts.
_MIN_SCRIPTS_FOR_WORKERS = 150
_MAX_CORES = 4
_SCRIPTS_PER_JOB = 20
# Enough that a worker does not run out of work while this process is busy with a job of its own.
_JOBS_QUEUED_PER_WORKER = 3

Job = list[tuple[Paper, dict[str, Script]]]
"""A batch of work: some papers, each with some of the scripts that answer it, by student."""


@dataclass(frozen=True)
class MarkedJob:
    """What one job gives back."""

    verdicts: dict[str, dict[str, Verdict]]
    """By student and question."""
    keys: dict[str, dict[str, Signatures]]
    """The signatures of the keys, by paper and question, for the check on copying."""


def answers_to_question(question: str, problem: Problem, cells: Mapping[Column, T]) -> dict[str, T]:
    """Pick one question's cells from those of a whole script, and name them by part: "fnn.z1" becomes "z1"."""
    columns = {part: f"{question}.{part}" for part in problem.marks}
    return {part: cells[column] for part, column in columns.items() if column in cells}


def mark_question(question: str, problem: Problem, script: Script) -> Verdict:
    """Mark one question of a script. An answer that a spreadsheet may have damaged goes to review, unless right."""
    answers = answers_to_question(question, problem, script.answers)
    doubts = answers_to_question(question, problem, script.doubts)
    verdict = mark(problem, answers, doubts)
    not_right = (part for part in answers if verdict.parts[part].score != verdict.parts[part].max)
    causes = {part: cause for part in not_right if (cause := suspected_damage(answers[part], problem.answers[part]))}
    return mark(problem, answers, causes | doubts) if causes else verdict


def _mark_job(job: Job, language: Language) -> MarkedJob:
    """Mark a job question by question, which is quicker than script by script."""
    verdicts: dict[str, dict[str, Verdict]] = {student: {} for _, scripts in job for student in scripts}
    keys: dict[str, dict[str, Signatures]] = {paper.code: {} for paper, _ in job}
    questions = dict.fromkeys(stored["question"] for paper, _ in job for stored in paper.problems)
    for question in questions:
        problems = [(paper.code, paper.pose(question), scripts) for paper, scripts in job]
        for code, problem, _ in problems:
            keys[code][question] = key_signatures(problem, language)
        for _, problem, scripts in problems:
            for student, script in scripts.items():
                verdicts[student][question] = mark_question(question, problem, script)
    return MarkedJob(verdicts, keys)


def _split_into_jobs(papers: Sequence[Paper], scripts: Mapping[str, Mapping[str, Script]]) -> Iterator[Job]:
    """Split the scripts into jobs of about equal size.

    A paper that nobody sat is included, because the check on copying needs its key. It counts as one script.
    """
    job: Job = []
    size = 0
    for paper in papers:
        its_scripts = list(scripts.get(paper.code, {}).items())
        for start in range(0, max(1, len(its_scripts)), _SCRIPTS_PER_JOB):
            batch = dict(its_scripts[start : start + _SCRIPTS_PER_JOB])
            job.append((paper, batch))
            size += max(1, len(batch))
            if size >= _SCRIPTS_PER_JOB:
                yield job
                job, size = [], 0
    yield job


def mark_class(
    papers: Sequence[Paper], scripts: Mapping[str, Mapping[str, Script]], language: Language
) -> Iterator[MarkedJob]:
    """Mark the scripts, which are given by paper and student. Yield each job when it is done, in no fixed order."""
    jobs = deque(_split_into_jobs(papers, scripts))
    if len(jobs) * _SCRIPTS_PER_JOB >= _MIN_SCRIPTS_FOR_WORKERS:
        yield from _mark_with_workers(jobs, language)
    for job in jobs:
        yield _mark_job(job, language)


def _mark_with_workers(jobs: deque[Job], language: Language) -> Iterator[MarkedJob]:
    """Take the jobs off the queue, and share them between worker processes and this one.

    On a machine with one core, the jobs are left in the queue.
    """
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    # It needs psutil, or it stops each worker every second to collect garbage.
    from loky import ProcessPoolExecutor, cpu_count

    # This process takes one core itself: it needs no starting, and its verdicts need no sending.
    workers = min(_MAX_CORES, cpu_count()) - 1
    if workers == 0:
        return
    with ProcessPoolExecutor(workers, timeout=5, initializer=collect_seldom) as pool:
        sent: deque[Future[MarkedJob]] = deque()
        while jobs:
            while len(sent) < min(_JOBS_QUEUED_PER_WORKER * workers, len(jobs) - 1):
                sent.append(pool.submit(_mark_job, jobs.popleft(), language))
            yield _mark_job(jobs.popleft(), language)
            while sent and sent[0].done():
                yield sent.popleft().result()
        for future in sent:
            yield future.result()
