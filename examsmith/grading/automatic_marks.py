"""The program's own marks for a class, worked out on every core."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from examsmith.exams.exam import Paper
from examsmith.grading.copying import Signatures, key_signatures
from examsmith.grading.entries import Column, Script
from examsmith.grading.spreadsheet_damage import spoilt
from examsmith.running.collector import collect_seldom
from generator.problem import Problem
from generator.text import Language
from graders.marking import mark
from graders.verdict import Verdict

# Starting the workers takes as long as marking about so many scripts.
_WORTH_WORKERS = 150
_MOST_CORES = 4
_SCRIPTS_A_JOB = 20
# Enough that a worker does not run dry while this process is busy with a job of its own.
_JOBS_AHEAD = 3


@dataclass(frozen=True)
class Marked:
    verdicts: dict[str, dict[str, Verdict]]
    """By student and question."""
    keys: dict[str, dict[str, Signatures]]
    """By paper and question."""


Job = list[tuple[Paper, dict[str, Script]]]


def answers_to_question(question: str, problem: Problem, cells: Mapping[Column, str]) -> dict[str, str]:
    return {part: cells[name] for part in problem.marks if (name := f"{question}.{part}") in cells}


def mark_question(question: str, problem: Problem, script: Script) -> Verdict:
    answers = answers_to_question(question, problem, script.answers)
    doubts = {part: script.doubts[name] for part in problem.marks if (name := f"{question}.{part}") in script.doubts}
    verdict = mark(problem, answers, doubts)
    # What is right as it stands was not spoilt.
    wrong = (part for part in answers if verdict.parts[part].score != verdict.parts[part].max)
    causes = {part: cause for part in wrong if (cause := spoilt(answers[part], problem.answers[part]))}
    return mark(problem, answers, causes | doubts) if causes else verdict


def _work(job: Job, language: Language) -> Marked:
    """Question by question, since like work done together runs quicker."""
    marked = Marked({student: {} for _, scripts in job for student in scripts}, {paper.code: {} for paper, _ in job})
    for name in dict.fromkeys(data["question"] for paper, _ in job for data in paper.problems):
        posed = [(paper.code, paper.pose(name), scripts) for paper, scripts in job]
        for code, problem, _ in posed:
            marked.keys[code][name] = key_signatures(problem, language)
        for _, problem, scripts in posed:
            for student, script in scripts.items():
                marked.verdicts[student][name] = mark_question(name, problem, script)
    return marked


def _jobs(papers: Sequence[Paper], scripts: Mapping[str, Mapping[str, Script]]) -> Iterator[Job]:
    """A paper that nobody sat is solved too: her neighbour may have seen it."""
    job: Job = []
    for paper in papers:
        sitters = list(scripts.get(paper.code, {}).items())
        for start in range(0, len(sitters) or 1, _SCRIPTS_A_JOB):
            job.append((paper, dict(sitters[start : start + _SCRIPTS_A_JOB])))
            if sum(len(some) or 1 for _, some in job) >= _SCRIPTS_A_JOB:
                yield job
                job = []
    yield job


def mark_class(
    papers: Sequence[Paper], scripts: Mapping[str, Mapping[str, Script]], language: Language
) -> Iterator[Marked]:
    """`scripts` go by paper and student. The marks come in no fixed order."""
    jobs = deque(_jobs(papers, scripts))
    if len(jobs) * _SCRIPTS_A_JOB >= _WORTH_WORKERS:
        yield from _with_workers(jobs, language)
    yield from (_work(job, language) for job in jobs)


def _with_workers(jobs: deque[Job], language: Language) -> Iterator[Marked]:
    """This process takes one core itself: it needs no starting, and its marks need no sending."""
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    # It needs psutil, or it stops each worker every second to collect garbage.
    from loky import ProcessPoolExecutor, cpu_count

    if not (workers := min(_MOST_CORES, cpu_count()) - 1):
        return
    with ProcessPoolExecutor(workers, timeout=5, initializer=collect_seldom) as pool:
        sent: deque[Future[Marked]] = deque()
        while jobs:
            while len(sent) < min(_JOBS_AHEAD * workers, len(jobs) - 1):
                sent.append(pool.submit(_work, jobs.popleft(), language))
            yield _work(jobs.popleft(), language)
            while sent and sent[0].done():
                yield sent.popleft().result()
        yield from (future.result() for future in sent)
