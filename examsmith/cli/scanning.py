"""The command that reads scanned answer sheets."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from examsmith.cli.bilingual import command, option
from examsmith.cli.marking import by_option, say_what_was_graded
from examsmith.cli.options import PATH, exam_language_option, folder_argument, say
from generator.errors import brief, brief_list
from generator.text import Text, comma_separated

model_option = option(
    "--model",
    type=PATH,
    metavar="DIR",
    help=Text(
        "A folder with the second reader, PP-OCRv6, if it cannot be downloaded.",
        "存放第二个识别模型 PP-OCRv6 的文件夹，无法下载时使用。",
    ),
)
_MOST_LISTED = 20
_PROBLEM_HEADINGS = {
    "nameless": Text("Nameless pages, whose student is to be confirmed", "没有印姓名的页，需要确认是哪名学生的"),
    "repeat": Text("Repeated pages that differ from the one in use", "重复的页，内容与正在使用的那一页不同"),
    "unreadable": Text("Unreadable pages", "无法识别的页"),
    "foreign": Text("Foreign pages, which are not this exam's answer sheets", "不属于本场考试答题纸的页"),
}
_WHERE = Text("  {file}, page {place}", "  {file} 第 {place} 页")
_PERHAPS = Text("perhaps {student}", "可能是 {student}")


def _problem_line(problem: dict[str, Any]) -> Text:
    from examsmith.pile.problems import CAUSES, PAGE_OF

    notes = [CAUSES[problem["cause"]]] if problem["cause"] else []
    if problem["student"] and problem["page"]:
        notes.append(PAGE_OF.format(page=problem["page"], student=problem["student"]))
    elif problem["suggested"]:
        notes.append(_PERHAPS.format(student=problem["suggested"]))
    where = _WHERE.format(file=brief(problem["file"], 100), place=problem["place"])
    if notes:
        where += Text(" ({notes})", "（{notes}）").format(notes=comma_separated(notes))
    return where + Text(": {picture}", "：{picture}").format(picture=problem["picture"])


def _say_problems(summary: dict[str, Any], folder: Path) -> None:
    from examsmith.pile.problems import PAGE_OF

    if summary["missing"]:
        scripts = (
            PAGE_OF.format(page="+".join(map(str, numbers)), student=student)
            for student, numbers in summary["missing"].items()
        )
        heading = Text("Missing pages, whose scripts stay provisional: ", "缺页，这些答卷的成绩为暂定：")
        say(heading + brief_list(scripts, 4000))
    for state, heading in _PROBLEM_HEADINGS.items():
        if problems := [problem for problem in summary["problems"] if problem["state"] == state]:
            say(heading + Text(f" ({len(problems)}):", f"（{len(problems)} 页）："))
            for problem in problems[:_MOST_LISTED]:
                say(_problem_line(problem))
            if len(problems) > _MOST_LISTED:
                pictures = problems[0]["picture"].parent
                say(Text(f"  The rest are in {pictures}.", f"  其余见 {pictures}。"))
    if summary["missing"] or summary["problems"]:
        advice = Text("Scan a page again, or sort these out in the browser: ", "可以重新扫描，或在浏览器中处理：")
        say(advice + f"examsmith mark {folder}")


def say_what_was_scanned(summary: dict[str, Any], folder: Path) -> None:
    """Sum up what `examsmith.scan` has returned, and say what to do next."""
    pages, boxes, readings = Counter(summary["pages"]), Counter(summary["boxes"]), folder / "readings.csv"
    say(
        Text(
            f"{pages['used']} page(s) are in scripts. Passed over: {pages['blank']} blank, "
            f"and {pages['copy']} repeated with the same writing.",
            f"已有 {pages['used']} 页归入答卷。略过空白页 {pages['blank']} 页，内容相同的重复页 {pages['copy']} 页。",
        )
    )
    say(
        Text(
            f"Boxes: {boxes['accepted']} accepted, {boxes['blank']} blank, {boxes['confirmed']} confirmed, "
            f"{boxes['to-confirm']} to confirm: {readings}",
            f"答案格：自动认定 {boxes['accepted']} 个，空白 {boxes['blank']} 个，已确认 {boxes['confirmed']} 个，"
            f"待确认 {boxes['to-confirm']} 个：{readings}",
        )
    )
    _say_problems(summary, folder)
    say_what_was_graded(summary["gradebook"], folder)


@command(
    "识别 DIR 中考试的答题纸扫描件，并批改能够确定的部分。\n\n"
    "FILE 可以是 PDF、JPEG、PNG、TIFF 文件，或存放这些文件的文件夹；页面的顺序和方向不限。"
    "如果中途停止，再次运行同样的命令即可继续。"
)
@folder_argument
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
@model_option
@by_option
@exam_language_option
def scan(folder: Path, files: tuple[Path, ...], **choices: Any) -> None:
    """Read the scanned answer sheets of the exam in DIR, and grade what is certain.

    A FILE is a PDF, JPEG, PNG or TIFF, or a folder of them. The pages may come in any order and any way up. If it is
    stopped, the same command goes on where it was.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar

    with progress_bar(Text("Reading pages", "正在识别")) as progress:
        summary = api.scan(folder, files, progress=progress, **choices)
    say_what_was_scanned(summary, folder)
