"""The commands for after the exam: grade, regrade, feedback and report."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import click

from examsmith.cli.bilingual import command, option
from examsmith.cli.options import (
    PATH,
    exam_language_option,
    folder_argument,
    formats_option,
    message_language_option,
    say,
    usage_error,
)
from examsmith.running.language import said
from generator.errors import InputError, brief_list
from generator.text import Text, comma_separated

by_option = option(
    "--by",
    metavar="NAME",
    help=Text("Who to name in the log.  [default: your login name]", "日志中记录的操作人。  [默认：你的登录名]"),
)
_reason_option = option("--reason", default="", help=Text("Why, for the log.", "理由，记入日志。"))
_MARKING = Text("Marking", "正在批改")
_NOTHING_CHANGED = Text("Nothing was changed.", "未做任何改动。")
_STANDING_LABELS = {
    "absent": Text("Absent or with no answers, so not zero", "缺考或没有作答，不按零分计"),
    "deferred": Text("Deferred", "缓考"),
    "exempt": Text("Exempt", "免考"),
    "disqualified": Text("Disqualified, so zero", "取消资格，按零分计"),
}


def _say_who_gains(rows: list[dict[str, Any]], folder: Path, dry_run: bool) -> None:
    """Show the results that a regrade or an undo changes, and sum them up."""
    from examsmith.cli.display import show_differences
    from examsmith.grading.results import PASS_PERCENT

    show_differences(rows)
    gains = sum(row["percent_change"] > 0 for row in rows)
    losses = sum(row["percent_change"] < 0 for row in rows)
    now_pass = sum(row["pass_line"] == "now passes" for row in rows)
    now_fail = sum(row["pass_line"] == "now fails" for row in rows)
    changed = Text(f"{gains} student(s) gain and {losses} lose; ", f"{gains} 名学生成绩提高，{losses} 名降低；")
    passing = Text(
        f"{now_pass} now pass and {now_fail} now fail, with the line at {PASS_PERCENT}%. ",
        f"按 {PASS_PERCENT}% 的及格线，{now_pass} 名变为及格，{now_fail} 名变为不及格。",
    )
    written = Text(
        f"The gradebook is written, and {folder / 'changes.csv'}.", f"已更新成绩册，变动见 {folder / 'changes.csv'}。"
    )
    say(changed + passing + (_NOTHING_CHANGED if dry_run else written))


def say_what_was_graded(rows: list[dict[str, Any]], folder: Path) -> None:
    """Sum up the gradebook's rows: how many students have marks, who has none, and what awaits a person."""
    from examsmith.workflows.folder_store import FolderStore

    marked = sum(row["status"] in ("final", "provisional") for row in rows)
    say(
        Text(
            f"Marked {marked} of {len(rows)} students: {folder / 'gradebook.csv'}",
            f"共 {len(rows)} 名学生，已批改 {marked} 名：{folder / 'gradebook.csv'}",
        )
    )
    for path in sorted(folder.glob("gradebook-*.csv")):
        say(Text(f"To import into the LMS: {path}", f"可导入教学平台的成绩：{path}"))
    for status, label in _STANDING_LABELS.items():
        if students := [row["student"] for row in rows if row["status"] == status]:
            say(label + Text(": ", "：") + brief_list(students))
    waiting = sum(row["to_review"] for row in rows)
    if waiting and FolderStore(folder).has_pile():
        advice = Text(
            f"{waiting} answer(s) need a person. To confirm and mark them in the browser, run: ",
            f"有 {waiting} 个答案需要人工处理。要在浏览器中确认和评阅，请运行：",
        )
        say(advice + f"examsmith mark {folder}")
    elif waiting:
        review = folder / "review.xlsx"
        advice = Text(
            f"{waiting} answer(s) need a person. Fill in {review}, then run: ",
            f"有 {waiting} 个答案需要人工评阅。请填写 {review}，然后运行：",
        )
        say(advice + f"examsmith grade {folder}")


def _grade_files(folder: Path, files: tuple[Path, ...], choices: dict[str, Any]) -> None:
    """Grade these files or, with none, read the review workbook again; and say what came of it."""
    from examsmith import api
    from examsmith.cli.display import progress_bar
    from examsmith.grading.results import STATUS_NAMES
    from examsmith.grading.stamps import ForeignFileError

    try:
        with progress_bar(_MARKING) as progress:
            rows = api.grade(folder, files, progress=progress, **choices)
    except ForeignFileError as error:
        advice = Text(
            ". Nothing was changed. If it does belong here, add --anyway.",
            "。未做任何改动。如果确认它属于这场考试，请加上“--anyway”。",
        )
        raise InputError(error.text + advice) from None
    if choices["dry_run"]:
        counts = Counter(row["status"] for row in rows)
        statuses = comma_separated(
            Text(f"{count} {name}", f"{STATUS_NAMES[name].zh} {count} 人") for name, count in counts.items()
        )
        would_have = Text("The gradebook would have {statuses}. ", "成绩册中将有：{statuses}。")
        say(would_have.format(statuses=statuses) + _NOTHING_CHANGED)
        return
    say_what_was_graded(rows, folder)
    if files:
        say(
            Text(
                f"To list the imports, or take one back: examsmith grade {folder} --imports",
                f"查看或撤销已导入的文件：examsmith grade {folder} --imports",
            )
        )


@command(
    "批改 DIR 中的考试，并生成成绩册。\n\n"
    "RESPONSES 可以是录入的答案、登分表（如 DIR/marks.xlsx），或从 Moodle、Canvas 下载的文件。"
    "每次都会读取 DIR/review.xlsx 中已填的内容，所以人工评阅之后只给出 DIR 即可。"
)
@folder_argument
@click.argument("responses", type=PATH, nargs=-1)
@option(
    "--add/--replace",
    default=True,
    help=Text(
        "Add to the earlier answers and marks (the default), or take their place.",
        "补充到已有的答案和分数中（默认），或替换它们。",
    ),
)
@option(
    "--imports",
    "list_imports",
    is_flag=True,
    help=Text("List the files that were graded, by number.", "按编号列出已导入的文件。"),
)
@option("--undo", type=int, metavar="N", help=Text("Take import N back.", "撤销第 N 次导入。"))
@option("--redo", type=int, metavar="N", help=Text("Put import N back.", "恢复第 N 次导入。"))
@option(
    "--anyway",
    is_flag=True,
    help=Text("Grade a file although it seems to be another exam's.", "即使文件看起来属于另一场考试，也照常批改。"),
)
@option(
    "--dry-run",
    is_flag=True,
    help=Text("List what would go or change, and change nothing.", "只列出将要删除或改变的内容，不做改动。"),
)
@by_option
@_reason_option
@exam_language_option
def grade(
    folder: Path, responses: tuple[Path, ...], list_imports: bool, undo: int | None, redo: int | None, **choices: Any
) -> None:
    """Mark the exam in DIR, and write its gradebook.

    RESPONSES are typed answers, marks sheets such as DIR/marks.xlsx, or downloads from Moodle or Canvas. What you have
    filled into DIR/review.xlsx is read every time, so after a review DIR alone will do.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar, show_imports

    actions_given = [len(responses) > 0, list_imports, undo is not None, redo is not None]
    if actions_given.count(True) > 1:
        raise usage_error(
            Text(
                "Give only one of files, --imports, --undo and --redo.",
                "文件、“--imports”“--undo”和“--redo”只能用一种。",
            )
        )
    if not choices["add"] and not responses:
        raise usage_error(
            Text(
                "--replace needs the files that take the earlier ones' place.",
                "使用“--replace”时，请给出用来替换原有内容的文件。",
            )
        )
    import_number = redo if undo is None else undo
    if list_imports:
        show_imports(api.imports(folder))
    elif import_number is not None:
        undo_choices = {name: choices[name] for name in ("dry_run", "by", "reason")}
        with progress_bar(_MARKING) as progress:
            rows = api.undo(folder, import_number, redo=redo is not None, progress=progress, **undo_choices)
        _say_who_gains(rows, folder, choices["dry_run"])
    else:
        _grade_files(folder, responses, choices)


def _split_pairs(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[tuple[str, str]]:
    """Split each NAME=VALUE of an option that may be given several times."""
    pairs = []
    for text in values:
        name, equals_sign, value = text.partition("=")
        if not equals_sign:
            raise click.BadParameter(
                said(Text(f"write it as {parameter.metavar}", f"应写成 {parameter.metavar} 的形式"))
            )
        pairs.append((name.strip(), value))
    return pairs


@command(
    "调整 DIR 中考试的评分。人工给的分数保持不变，每次调整都记入日志。\n\n"
    "QUESTION 是题目的 id 或卷面上的题号。来自题库的题，无论排在哪里都会一并调整，也可以用它在题库中的 id 来指定。"
)
@folder_argument
@option(
    "--void",
    multiple=True,
    metavar="QUESTION",
    help=Text("Count it for nobody; the total is out of less.", "这道题作废，满分相应减少。"),
)
@option(
    "--full",
    multiple=True,
    metavar="QUESTION",
    help=Text("Give full marks to everyone who sat.", "这道题给所有参加考试的学生满分。"),
)
@option(
    "--marks",
    multiple=True,
    metavar="QUESTION=N",
    callback=_split_pairs,
    help=Text("Make it worth N marks.", "把这道题的分值改为 N。"),
)
@option(
    "--accept",
    multiple=True,
    metavar="QUESTION.PART=ANSWER",
    callback=_split_pairs,
    help=Text("Count this as right too.", "这个答案也算正确。"),
)
@option(
    "--paper",
    metavar="CODE",
    help=Text(
        "The paper that you are reading, where papers differ; or 'all'.",
        "各卷不同时，指明你依据的是哪份试卷；“all”表示所有试卷。",
    ),
)
@option(
    "--restore",
    multiple=True,
    metavar="QUESTION",
    help=Text("Take back all of the above.", "撤销对这道题的以上各项调整。"),
)
@option(
    "--give",
    multiple=True,
    nargs=3,
    metavar="STUDENT QUESTION[.PART] MARK",
    help=Text("'auto' takes a mark back.", "人工给分；写“auto”则恢复自动评分。"),
)
@option(
    "--sat",
    multiple=True,
    metavar="STUDENT=CODE",
    callback=_split_pairs,
    help=Text("She had this paper, not her own.", "该生实际做的是这份试卷，而不是分配的那份。"),
)
@option(
    "--status",
    multiple=True,
    metavar="STUDENT=STATUS",
    callback=_split_pairs,
    help=Text(
        "absent, deferred, disqualified or exempt; 'auto' takes it back.",
        "absent（缺考）、deferred（缓考）、disqualified（取消资格）或 exempt（免考）；写“auto”则撤销。",
    ),
)
@option(
    "--again",
    is_flag=True,
    help=Text(
        "Mark again with today's graders what an earlier examsmith marked.",
        "用当前版本重新批改旧版 examsmith 批改过的答案。",
    ),
)
@option(
    "--dry-run",
    is_flag=True,
    help=Text("List who would gain and lose, and change nothing.", "只列出谁的成绩会提高或降低，不做改动。"),
)
@by_option
@_reason_option
@message_language_option
def regrade(folder: Path, **choices: Any) -> None:
    """Change how the exam in DIR is marked. A person's marks are kept, and the change is logged.

    A QUESTION is its id or its printed number. A question from a bank is changed wherever it stands, and may also be
    named by its id in the bank.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar

    changes = ("void", "full", "marks", "accept", "restore", "give", "sat", "status", "again")
    if not any(choices[name] for name in changes):
        raise usage_error(Text("Say what to change, such as --void 3.", "请指明要调整什么，例如“--void 3”。"))
    if not (choices["dry_run"] or choices["reason"].strip()):
        raise usage_error(
            Text(
                "Give a --reason for the log, or try it first with --dry-run.",
                "请用“--reason”写明理由，以便记入日志；也可以先用“--dry-run”试一试。",
            )
        )
    for name in ("marks", "sat", "status"):
        choices[name] = dict(choices[name])
    with progress_bar(_MARKING) as progress:
        rows = api.regrade(folder, progress=progress, **choices)
    _say_who_gains(rows, folder, choices["dry_run"])


@command("为每名学生生成反馈单，列出作答、得分、错因和解答。")
@folder_argument
@option("--student", "students", multiple=True, metavar="ID", help=Text("Only for her.", "只为这名学生生成。"))
@formats_option
@exam_language_option
def feedback(folder: Path, **choices: Any) -> None:
    """Print a sheet for each student: answers, marks, mistakes and solutions."""
    from examsmith import api
    from examsmith.cli.display import progress_bar

    with progress_bar(Text("Printing", "正在排版")) as progress:
        files = api.feedback(folder, progress=progress, **choices)
    sheets, returned, archive = folder / "feedback", folder / "returned", folder / "returned.pdf"
    counts = Counter(file.parent for file in files)
    say(Text(f"Wrote {counts[sheets]} file(s) to {sheets}.", f"已在 {sheets} 中生成 {counts[sheets]} 个文件。"))
    if scripts := counts[returned]:
        say(
            Text(
                f"Wrote {scripts} marked script(s) to {returned}.", f"已在 {returned} 中生成 {scripts} 份批阅后的答卷。"
            )
        )
    if archive in files:
        say(Text(f"All of them in one file, for the archive: {archive}", f"全部答卷的合订本，供存档：{archive}"))


@command("对 DIR 中已批改的考试做试卷分析：成绩、各题情况、错因和课程目标达成度。")
@folder_argument
@option("--class", "group", metavar="NAME", help=Text("Report on this class alone.", "只分析这个班级。"))
@option(
    "--format",
    "formats",
    multiple=True,
    help=Text("Any of html,docx,xlsx.  [default: all]", "输出格式，可从 html,docx,xlsx 中选几种。  [默认：全部]"),
)
@option(
    "--json",
    "as_json",
    is_flag=True,
    help=Text("Also give the figures on standard output.", "同时把各项数据以 JSON 写到标准输出。"),
)
@exam_language_option
def report(folder: Path, as_json: bool, **choices: Any) -> None:
    """Analyse the graded exam in DIR: marks, questions, mistakes and objectives."""
    from examsmith import api

    figures = api.report(folder, **choices)
    if as_json:
        click.echo(json.dumps(figures, ensure_ascii=False))
    written = Text("Wrote {files} to {folder}.", "已在 {folder} 中生成 {files}。")
    say(written.format(files=comma_separated(figures["files"]), folder=folder))
