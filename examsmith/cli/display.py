"""Shows problems, solutions and verdicts in a terminal."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn
from rich.progress import Progress as Bar
from rich.table import Table
from rich.text import Text as Styled

from examsmith.documents import pages
from examsmith.documents.text_writer import TextWriter
from examsmith.grading.results import STATUS_NAMES
from examsmith.running.progress import Progress
from generator.errors import brief
from generator.registry import find_kind, read_problem
from generator.text import Language, Text
from generator.wording import Passage

Data = dict[str, Any]

_COLOURS = {
    "correct": "green",
    "carried": "cyan",
    "partial": "yellow",
    "wrong": "red",
    "blank": "dim",
    "review": "magenta",
}


def _console(stderr: bool = False) -> Console:
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False, show_header=any(headings))
    for heading in headings:
        table.add_column(heading, overflow="fold")
    return table


def show_kinds(kinds: list[Data]) -> None:
    table = _table("kind", "title", "options")
    for kind in kinds:
        table.add_row(kind["name"], kind["title"], ", ".join(kind["options"]))
    _console().print(table)


def show_kind(kind: Data) -> None:
    options, mistakes = _table("option", *kind["levels"], "meaning"), _table("mistake", "advice")
    for name, meaning in kind["options"].items():
        values = (str(level.get(name, "")) for level in kind["levels"].values())
        options.add_row(name, *(value.lower() if value in ("True", "False") else value for value in values), meaning)
    for name, advice in kind["mistakes"].items():
        mistakes.add_row(name, advice)
    _console().print(Styled(kind["title"], "bold"), options, "", mistakes)


def show_lint(report: Data) -> None:
    table, console = (
        _table("question" if report["file"] == "blueprint" else "topic", "", "different problems"),
        _console(),
    )
    for entry in report["entries"]:
        # A sample with no repeat gives the largest estimate that it can, which is then a floor.
        hedge = "" if entry["exact"] else "about " if entry["problems"] < 5000 else "over "
        table.add_row(
            brief(entry["name"], 60),
            entry["about"],
            f"{hedge}{min(entry['problems'], 5000) if hedge else entry['problems']:,}",
        )
    console.print(table)
    for note in report["notes"]:
        console.print(f"Note: {note}.", style="yellow")
    console.print(
        f"The {report['file']} is sound" + (f", and is worth {report['marks']:g} marks." if "marks" in report else ".")
    )


def _result_in(row: Data, when: str, status: str) -> str:
    if row[f"percent_{when}"] is None or status == "disqualified":
        return status
    return f"{row[when]}/{row[f'max_{when}']} ({row[f'percent_{when}']}%)"


def show_differences(rows: list[Data]) -> None:
    table = _table("student", "name", "before", "after", "change", "")
    for row in rows:
        results = _result_in(row, "before", row["status_before"]), _result_in(row, "after", row["status"])
        has_both = None not in (row["percent_before"], row["percent_after"])
        notes = [row["pass_line"], f"{row['to_review']} to review" if row["to_review"] else ""]
        table.add_row(
            brief(row["student"], 100),
            brief(row["name"]),
            *results,
            f"{row['percent_change']:+g}%" if has_both else "",
            ", ".join(filter(None, notes)),
        )
    _console().print(table if rows else "No result changes.")


def show_imports(rows: list[Data]) -> None:
    table = _table("N", "file", "when", "by", "students", "answers", "marks", "")
    for row in rows:
        name = row["file"] if len(row["file"]) <= 40 else "…" + row["file"][-39:]
        counts = (str(row[name] or "") for name in ("students", "answers", "marks"))
        when, state = row["when"][:16].replace("T", " "), "" if row["state"] == "in force" else row["state"]
        table.add_row(str(row["number"]), brief(name, 41), when, brief(row["who"]), *counts, state)
    # Each import keeps to one line, however narrow the window.
    console = _console()
    console.width = 200
    console.print(table if rows else "Nothing has been graded yet.")


def _show_passage(console: Console, passage: Passage, language: Language) -> None:
    text = re.sub(r"\n{3,}", "\n\n", TextWriter(language).passage(passage))
    for line in [*text.splitlines(), ""]:
        # Wrapping would tear the rows of a matrix apart.
        console.print(line, soft_wrap=line.startswith("    "))


def _show_question(data: Data, edition: pages.Edition, language: Language) -> None:
    problem, console = read_problem(data), _console()
    question = pages.lay_out_question(problem, problem.kind.title_of(problem.given)[language], 0, edition, language)
    console.print(question.heading, style="bold", end="\n\n")
    for passage in filter(None, (question.statement, question.solution)):
        _show_passage(console, passage, language)
    for (part, answer), box in zip(problem.answers.items(), question.boxes, strict=True):
        console.print(Styled.assemble((f"{part}: ", "bold"), TextWriter(language).phrase(box.label)))
        for line in answer.key(language).splitlines() if box.key else ():
            console.print(f"    {line}", style="green", soft_wrap=True)
    console.print()


def show_problem(problem: Data, language: Language) -> None:
    _show_question(problem, "papers", language)


def show_solution(problem: Data, language: Language) -> None:
    _show_question(problem, "solutions", language)


def show_verdict(problem: Data, verdict: Data, language: Language) -> None:
    provisional = Text(" (provisional)", "（暂定）")[language] * verdict["provisional"]
    title = " ".join([find_kind(problem["kind"]).title[language], *([brief(problem["id"])] if "id" in problem else [])])
    table = _table("", "", "", "")
    for name, part in verdict["parts"].items():
        status, colour = STATUS_NAMES[part["status"]], _COLOURS[part["status"]]
        score = "?" if part["score"] is None else part["score"]
        feedback = Styled.assemble((f"[{part['mistake']}] " if part["mistake"] else "", "bold"), part["feedback"])
        table.add_row(name, Styled(status[language], colour), f"{score}/{part['max']}", feedback)
    for column in table.columns[:3]:
        column.no_wrap = True
    _console().print(Styled(f"{title}: {verdict['score']}/{verdict['max']}{provisional}", "bold"), table, "")


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, as in a log, a line for each tenth of a long job."""
    console = _console(stderr=True)
    columns = *Bar.get_default_columns(), MofNCompleteColumn()
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(description, total=None)

        def report(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and total >= 30 and done * 10 // total > (done - 1) * 10 // total:
                console.print(f"{description}: {done}/{total}")

        yield report
