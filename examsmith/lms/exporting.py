"""Exports an exam folder as a question bank for an LMS, with the writer for the format that is asked for."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

from examsmith.exams.exam import Exam, read_exam
from examsmith.exams.folder import locked
from examsmith.exams.style import Style, stored_style
from examsmith.files.disk import write_together
from examsmith.lms.export_summary import Export
from examsmith.lms.pools import Target
from generator.errors import InputError, unknown
from generator.text import Text

_OWN_SHARES = Text(
    "The LMS shares a part's marks among its blanks in its own way, so a partly right answer may not get the marking"
    " scheme's mark, which comes in steps of {step:g}.",
    "平台按自己的方式把小问的分值分给各个空，因此部分正确的作答，得分可能与评分标准（以 {step:g} 分为单位）不同。",
)


def _export(exam: Exam, style: Style, target: str, template: Path | None) -> Export:
    """Call the target's writer. Only that one is imported, which keeps the command quick to start."""
    if target == "moodle":
        from examsmith.lms import moodle

        return moodle.export(exam, style)
    if target == "qti12":
        from examsmith.lms import qti12

        return qti12.export(exam, style)
    if target == "qti21":
        from examsmith.lms import qti21

        return qti21.export(exam, style)
    from examsmith.lms import chaoxing

    assert template
    return chaoxing.export(exam, style, template)


def export_folder(folder: Path, target: str, output: Path, template: Path | None) -> Export:
    """Write the exam's question bank to `output`. `template` is the workbook that Chaoxing, and only it, needs."""
    if target not in get_args(Target):
        raise InputError(unknown("target", target, get_args(Target)))
    if (template is None) == (target == "chaoxing"):
        raise InputError(
            Text(
                "chaoxing needs the template that you have downloaded from it, and no other target takes one",
                "导出到超星时须提供从超星下载的模板；其他格式不使用模板",
            )
        )
    if template and output.resolve() == template.resolve():
        raise InputError(
            Text("this is your template; choose another name", "这是你的模板文件；请换一个名称"), place=str(output)
        )
    with locked(folder):
        exam = read_exam(folder)
        style = stored_style(folder, exam)
    export = _export(exam, style, target, template)
    if exam.mark_step and any(pool.graded_by_the_lms for pool in export.pools):
        export = replace(export, notes=[*export.notes, _OWN_SHARES.format(step=exam.mark_step)])
    write_together({output: export.data})
    return export
