"""The program's own marks for a class, worked out on every core."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from examsmith.collector import collect_seldom
from examsmith.exams.exam import Paper
from examsmith.grading.neighbours import Signatures, signatures
from examsmith.grading.record import Column, Script
from examsmith.grading.spoilt_cells import spoilt
from generator.problem import Problem
from generator.text import Language
from graders.marking import mark
from graders.verdict import Verdict

# Starting the workers takes as long as marking about so many scripts.
_WORTH_WORKERS = 150
_MOST_WORKERS = 4
_SCRIPTS_A_JOB = 20


@dataclass(frozen=True)
class Marked:
    verdicts: dict[str, dict[str, Verdict]]
    """By student and question."""
    keys: dict[str, dict[str, Signatures]]
    """By paper and question."""


Job = list[tuple[Paper, dict[str, Script]]]


def of_question(question: str, problem: Problem, cells: Mapping[Column, str]) -> dict[str, str]:
    return {part: cells[name] for part in problem.marks if (name := f"{question}.{part}") in cells}


def mark_question(question: str, problem: Problem, script: Script) -> Verdict:
    answers = of_question(question, problem, script.answers)
    doubts = {part: script.doubts[name] for part in problem.marks if (name := f"{question}.{part}") in script.doubts}
    verdict = mark(problem, answers, doubts)
    # What is right as it stands was not spoilt.
    wrong = (part for part in answers if verdict.parts[part].score != verdict.parts[part].max)
    causes = {part: cause for part in wrong if (cause := spoilt(answers[part], problem.answers[part]))}
    return mark(problem, answers, causes | doubts) if causes else verdict


def _work(job: Job, language: Language) -> Marked:
    marked = Marked({}, {})
    for paper, scripts in job:
        problems = paper.posed()
        marked.keys[paper.code] = {name: signatures(problem, language) for name, problem in problems.items()}
        for student, script in scripts.items():
            marked.verdicts[student] = {name: mark_question(name, one, script) for name, one in problems.items()}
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
    """`scripts` go by paper and student."""
    jobs = list(_jobs(papers, scripts))
    if len(jobs) * _SCRIPTS_A_JOB < _WORTH_WORKERS:
        yield from (_work(job, language) for job in jobs)
        return
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    from loky import ProcessPoolExecutor, cpu_count

    with ProcessPoolExecutor(min(_MOST_WORKERS, cpu_count()), timeout=5, initializer=collect_seldom) as pool:
        yield from pool.map(_work, jobs, [language] * len(jobs))
