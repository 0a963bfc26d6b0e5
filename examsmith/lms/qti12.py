"""Exports an exam as a QTI 1.2 package, for Canvas's Classic Quizzes.

Each question becomes a question group, from which Canvas draws one variant. `qti_canvas_item` writes the variants.
"""

from fractions import Fraction
from pathlib import Path

from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.lms.export_summary import Export, Pool
from examsmith.lms.qti_canvas_item import CanvasItem, CanvasWriter, canvas_item
from examsmith.lms.qti_package import decimal, document, tag, xml, zipped
from examsmith.lms.qti_text import Item, groups, identifier, pool_notes
from generator.text import Text

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_LONGEST_TEXT = 16 * 1024
_TYPES_IN_CHINESE = {
    "essay": "问答题",
    "numerical": "数值题",
    "multiple_choice": "单项选择题",
    "multiple_answers": "多项选择题",
    "short_answer": "填空题",
    "fill_in_multiple_blanks": "多空填空题",
}

_GRADING_NOTE = Text(
    "Canvas grades with no follow-through and works out no fractions. Several blanks in one question match exact text "
    "and weigh the same. To mark as examsmith does, grade the Student Analysis with `examsmith grade`.",
    "Canvas 不承前给分，也不计算分数形式的答案。一题多空时，按文字完全一致判分，且各空分值相同。"
    "如需按 examsmith 的规则评分，请下载学生分析报告，再运行“examsmith grade”。",
)
_ESSAYS_NOTE = Text(
    "Canvas leaves essays ungraded: download the Student Analysis and run `examsmith grade` on it.",
    "Canvas 不批改问答题：请下载学生分析报告，再运行“examsmith grade”。",
)
_SOLUTIONS_NOTE = Text(
    "The worked solutions are hidden. When the quiz has closed, tick 'Let Students See Their Quiz Responses'.",
    "解答已隐藏。测验关闭后，请勾选“Let Students See Their Quiz Responses”（允许学生查看作答）。",
)


def _has_unequal_blanks(item: Item) -> bool:
    """Tell whether some of a variant's blanks are worth more marks than others, which Canvas cannot do."""
    marks = item.variant.problem.marks
    return len({marks[part] / len(fields) for part, fields in item.fields.items()}) > 1


def _pool_summary(items: list[Item], written: list[CanvasItem]) -> Pool:
    types = dict.fromkeys(question.type for question in written)
    notes = [*(Text(name.replace("_", " "), _TYPES_IN_CHINESE[name]) for name in types), *pool_notes(items)]
    if any(map(_has_unequal_blanks, items)):
        notes.append(
            Text("the blanks weigh the same, whatever their parts' marks", "各空分值相同，与各小问原有的分值无关")
        )
    if too_long := sum(question.longest > _LONGEST_TEXT for question in written):
        notes.append(
            Text(
                f"{too_long} with a text or comment past Canvas's {_LONGEST_TEXT:,} characters: check after importing",
                f"有 {too_long} 个的题干或评语超过了 Canvas 的 {_LONGEST_TEXT:,} 字符上限，导入后请检查",
            )
        )
    return Pool(
        items[0].variant.question, len(items), sum(question.type != "essay" for question in written), tuple(notes)
    )


def _question_group(name: str, first: Item, written: list[CanvasItem]) -> str:
    """Write one question's group, from which one variant is drawn."""
    points = tag("selection_extension", tag("points_per_item", decimal(first.variant.problem.total)))
    selection = tag("selection_ordering", tag("selection", tag("selection_number", "1"), points))
    return tag("section", selection, *(question.xml for question in written), ident=name, title=first.title)


def _quiz_settings(name: str, style: Style, total: Fraction, writer: CanvasWriter) -> str:
    """Write the quiz's settings, which Canvas keeps in a file of its own."""
    settings = {
        "title": style.blueprint.title[style.language],
        "description": writer.paragraph(writer.lines(style.blueprint.instructions[style.language])),
        "shuffle_answers": "false",
        "quiz_type": "assignment",
        "points_possible": decimal(total),
        "allowed_attempts": "1",
        # Else the first to finish has the worked solutions while the others still write.
        "hide_results": "always",
    }
    return tag("quiz", *(tag(key, xml(value)) for key, value in settings.items()), identifier=name, xmlns=_CANVAS)


def _manifest(name: str, quiz: str, settings: str, pictures: list[str]) -> str:
    """Write the list of the package's files. `quiz`, `settings` and `pictures` are their paths."""
    needs = tag("dependency", identifierref=f"{name}_meta")
    resources = [
        tag("resource", tag("file", href=quiz), needs, identifier=name, type="imsqti_xmlv1p2"),
        tag("resource", tag("file", href=settings), identifier=f"{name}_meta", type=_SETTINGS_TYPE, href=settings),
        *(
            tag("resource", tag("file", href=path), identifier=f"i{Path(path).stem}", type="webcontent", href=path)
            for path in pictures
        ),
    ]
    metadata = tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3"))
    parts = (metadata, tag("organizations"), tag("resources", *resources))
    return tag("manifest", *parts, identifier=f"{name}_manifest", xmlns=_MANIFEST)


def export(exam: Exam, style: Style) -> Export:
    name, writer = identifier(exam), CanvasWriter(style.language)
    sections, pools, total = [], [], Fraction(0)
    for number, items in enumerate(groups(exam, style, "qti12"), start=1):
        written = [canvas_item(item, writer) for item in items]
        sections.append(_question_group(f"{name}_{number}", items[0], written))
        pools.append(_pool_summary(items, written))
        total += items[0].variant.problem.total
    root = tag("section", *sections, ident="root_section")
    assessment = tag("assessment", root, ident=name, title=style.blueprint.title[style.language])
    quiz, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    files = {
        "imsmanifest.xml": document(_manifest(name, quiz, settings, list(writer.pictures))),
        quiz: document(tag("questestinterop", assessment, xmlns=_QTI)),
        settings: document(_quiz_settings(name, style, total, writer)),
    }
    notes = []
    if any(pool.graded_by_the_lms for pool in pools):
        notes.append(_GRADING_NOTE)
    if any(pool.graded_by_the_lms < pool.variants for pool in pools):
        notes.append(_ESSAYS_NOTE)
    return Export(zipped(files | writer.pictures), pools, [*notes, _SOLUTIONS_NOTE])
