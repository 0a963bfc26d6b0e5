"""The command that exports an exam to a learning management system (LMS), such as Moodle or Canvas."""

from contextlib import suppress
from pathlib import Path

import click

from examsmith.cli.bilingual import command, option
from examsmith.cli.options import (
    PATH,
    folder_argument,
    message_language_option,
    say,
)
from examsmith.running.language import said
from generator.text import Text, joined

# An exam.json of this size has enough problems to make a second process worth starting.
_LARGE_EXAM_BYTES = 100_000


@command("把 DIR 中的考试导出为教学平台的题库，每道题对应一组变式。")
@folder_argument
@option(
    "--to",
    type=click.Choice(["moodle", "qti12", "qti21", "chaoxing"]),
    required=True,
    help=Text("qti12 is for Canvas.", "导出格式。Canvas 请选 qti12。"),
)
@option(
    "-o",
    "--output",
    type=PATH,
    required=True,
    metavar="FILE",
    help=Text("The file to import.", "生成的文件，供教学平台导入。"),
)
@option(
    "--template",
    type=PATH,
    metavar="FILE",
    help=Text("For chaoxing: the workbook that you downloaded from it.", "仅用于超星：从超星下载的导入模板。"),
)
@message_language_option
def export(folder: Path, to: str, output: Path, template: Path | None) -> None:
    """Write the exam in DIR as question banks: one pool of variants a question."""
    # The second process starts before the slow imports below, so that the two processes import at the same time.
    with suppress(OSError):
        if to == "moodle" and (folder / "exam.json").stat().st_size > _LARGE_EXAM_BYTES:
            from examsmith.running.second_core import start_loading

            start_loading("examsmith.lms.moodle_questions")
    from examsmith import api

    summary = api.export(folder, to, output, template=template)
    for pool in summary["pools"]:
        variants, graded_by_lms = pool["variants"], pool["graded_by_the_lms"]
        facts = [Text(f"{variants} variant(s)", f"{variants} 个变式")]
        if graded_by_lms > 0:
            facts.append(Text(f"{graded_by_lms} graded by the LMS", f"{graded_by_lms} 个由平台自动批改"))
        if graded_by_lms < variants:
            facts.append(
                Text(f"{variants - graded_by_lms} graded afterwards", f"{variants - graded_by_lms} 个需下载后批改")
            )
        about = joined([*facts, *pool["notes"]], Text("; ", "；"))
        click.echo(pool["question"] + said(Text(": ", "：") + about))
    for note in summary["notes"]:
        click.echo(said(Text("Note: ", "注意：") + note))
    say(Text(f"Wrote {output}.", f"已生成 {output}。"))
