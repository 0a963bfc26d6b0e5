"""Exports an exam folder as a question bank for an LMS, with the writer for the format that is asked for."""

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
    write_together({output: export.data})
    return export
