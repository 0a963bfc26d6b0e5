"""The command that shows the way from scanned scripts to the gradebook, with a simulated class."""

from pathlib import Path

import click

from examsmith.cli.bilingual import command, option
from examsmith.cli.options import PATH, output_language_option, say
from examsmith.cli.scanning import say_what_was_scanned
from generator.text import Language, Text

_MOST_STUDENTS = 500


@command(
    "不用扫描仪，试一试扫描阅卷。\n\n"
    "在新文件夹 DIR（默认为 demo）中生成示例考试，由模拟的学生填写答题纸，再识别这些答题纸。"
)
@click.argument("folder", type=PATH, metavar="[DIR]", default="demo")
@option(
    "--students",
    type=click.IntRange(1, _MOST_STUDENTS),
    default=5,
    show_default=True,
    metavar="N",
    help=Text("The size of the simulated class.", "模拟的学生人数。"),
)
@output_language_option
def demo(folder: Path, students: int, lang: Language) -> None:
    """Try scanning with no scanner.

    Make the sample exam in the new folder DIR (demo), let a simulated class fill in its answer sheets, and read them.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar
    from examsmith.workflows.demonstration import make_demonstration

    with progress_bar(Text("Simulated students are writing", "模拟学生正在作答")) as progress:
        scans = make_demonstration(folder, students, lang, progress)
    say(
        Text(
            f"{students} simulated student(s) sat the sample exam. Their scripts, as from a copier: {scans}\n"
            "They are now read as yours would be, by: ",
            f"{students} 名模拟学生参加了示例考试。他们的答卷（模拟扫描件）：{scans}\n"
            "下面像识别真实答卷一样识别它们，相当于运行：",
        )
        + f"examsmith scan {folder} {scans}"
    )
    with progress_bar(Text("Reading pages", "正在识别")) as progress:
        summary = api.scan(folder, scans, progress=progress)
    say_what_was_scanned(summary, folder)
