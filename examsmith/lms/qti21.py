"""Exports an exam as a QTI 2.1 package.

Each question becomes a section of the test, which selects one of its variants. `qti_item` writes the variants.
"""

import re

from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.lms.export_summary import Export, Pool
from examsmith.lms.qti_item import QTI, STYLESHEET, assessment_item, outcome
from examsmith.lms.qti_mathml import XhtmlWriter
from examsmith.lms.qti_package import document, tag, zipped
from examsmith.lms.qti_text import Item, groups, identifier, pool_notes
from generator.text import Text

_MANIFEST = "http://www.imsglobal.org/xsd/imscp_v1p1"
_TEST = "test.xml"
_PICTURE = re.compile(r'<img src="([^"]+)"')
_STYLE = b"""\
.examsmith table { border-collapse: collapse; margin: 0.5em 0; }
.examsmith th, .examsmith td { border: 1px solid #bbb; padding: 0.2em 0.5em; }
.examsmith math[display="block"] { margin: 0.5em 0; }
.examsmith img { max-width: 100%; }
"""

_GRADING_NOTE = Text(
    "The LMS grades with no follow-through and works out no fractions. A part's blanks share its marks equally.",
    "教学平台不承前给分，也不计算分数形式的答案。同一小问的各空平分该小问的分值。",
)
_TEXT_QUESTIONS_NOTE = Text(
    "Text questions score 0 until you mark them in the LMS, by the key in their feedback: "
    "examsmith reads no download of a QTI 2.1 system.",
    "问答题在人工批改之前均为 0 分，请按反馈中的答案在教学平台上批改；examsmith 不读取 QTI 2.1 平台的下载文件。",
)
_SOLUTIONS_NOTE = Text(
    "The worked solutions are feedback: have the LMS show it only after the test has closed.",
    "解答放在反馈中：请在教学平台上设置为测验关闭后才显示反馈。",
)


def _section(number: int, items: list[Item]) -> str:
    """Write one question's section, from which one variant is drawn."""
    references = (
        tag("assessmentItemRef", identifier=item.variant.token, href=f"{item.variant.token}.xml") for item in items
    )
    names = {"identifier": f"question{number}", "title": items[0].title, "visible": "false"}
    return tag("assessmentSection", tag("selection", select=1), *references, **names)


def _assessment_test(name: str, style: Style, sections: list[str], writer: XhtmlWriter) -> str:
    """Write the test: the instructions, the sections, and the rule that adds up their scores."""
    title, instructions = style.blueprint.title[style.language], style.blueprint.instructions[style.language]
    rubric = tag("rubricBlock", writer.paragraph(writer.lines(instructions)), view="candidate") if instructions else ""
    whole = tag("assessmentSection", rubric, *sections, identifier="questions", title=title, visible="true")
    # Nothing is scored, and so no solution shown, until all is handed in.
    control = tag("itemSessionControl", maxAttempts=1, showFeedback="true", allowReview="true")
    part = tag("testPart", control, whole, identifier="part", navigationMode="nonlinear", submissionMode="simultaneous")
    total = tag("setOutcomeValue", tag("sum", tag("testVariables", variableIdentifier="SCORE")), identifier="SCORE")
    processing = tag("outcomeProcessing", total)
    return tag("assessmentTest", outcome("SCORE"), part, processing, xmlns=QTI, identifier=name, title=title)


def _resource(name: str, kind: str, files: list[str], needs: list[str]) -> str:
    """Write the manifest's entry for an item or the test, with its files and the entries that it depends on."""
    inside = [tag("file", href=path) for path in files] + [tag("dependency", identifierref=needed) for needed in needs]
    return tag("resource", *inside, identifier=name, type=f"imsqti_{kind}_xmlv2p1", href=files[0])


def export(exam: Exam, style: Style) -> Export:
    name, writer = identifier(exam), XhtmlWriter(style.language)
    files, resources, sections, pools = {STYLESHEET: _STYLE}, {}, [], []
    for number, items in enumerate(groups(exam, style, "qti21"), start=1):
        for item in items:
            token, written = item.variant.token, assessment_item(item, writer)
            files[f"{token}.xml"] = document(written)
            used = [f"{token}.xml", STYLESHEET, *dict.fromkeys(_PICTURE.findall(written))]
            resources[token] = _resource(token, "item", used, [])
        sections.append(_section(number, items))
        graded = sum(item.variant.forms is not None for item in items)
        remarks = pool_notes(items)
        if graded < len(items):
            remarks.append(Text("text question", "问答题"))
        pools.append(Pool(items[0].variant.question, len(items), graded, tuple(remarks)))
    listed = tag("resources", _resource(name, "test", [_TEST], list(resources)), *resources.values())
    metadata = tag("metadata", tag("schema", "QTIv2.1 Package"), tag("schemaversion", "1.0.0"))
    manifest = tag("manifest", metadata, tag("organizations"), listed, xmlns=_MANIFEST, identifier=f"{name}_manifest")
    main_files = {
        "imsmanifest.xml": document(manifest),
        _TEST: document(_assessment_test(name, style, sections, writer)),
    }
    notes = []
    if any(pool.graded_by_the_lms for pool in pools):
        notes.append(_GRADING_NOTE)
    if any(pool.graded_by_the_lms < pool.variants for pool in pools):
        notes.append(_TEXT_QUESTIONS_NOTE)
    return Export(zipped(main_files | files | writer.pictures), pools, [*notes, _SOLUTIONS_NOTE])
