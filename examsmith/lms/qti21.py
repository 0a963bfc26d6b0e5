"""An exam as a QTI 2.1 package: a test with one section a question, which selects one of its items."""

import re
from pathlib import Path

from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.lms.exporting import Export, Pool
from examsmith.lms.qti_item import QTI, STYLESHEET, assessment_item, outcome
from examsmith.lms.qti_mathml import XhtmlWriter
from examsmith.lms.qti_package import document, tag, zipped
from examsmith.lms.qti_text import Item, groups, identifier, pool_notes

_MANIFEST = "http://www.imsglobal.org/xsd/imscp_v1p1"
_TEST = "test.xml"
_PICTURE = re.compile(r'<img src="([^"]+)"')
_STYLE = b"""\
.examsmith table { border-collapse: collapse; margin: 0.5em 0; }
.examsmith th, .examsmith td { border: 1px solid #bbb; padding: 0.2em 0.5em; }
.examsmith math[display="block"] { margin: 0.5em 0; }
.examsmith img { max-width: 100%; }
"""

_ITS_GRADING = (
    "The LMS grades with no follow-through and works out no fractions. A part's blanks share its marks equally."
)
_TEXTS = (
    "Text questions score 0 until you mark them in the LMS, by the key in their feedback: "
    "examsmith reads no download of a QTI 2.1 system."
)
_SOLUTIONS = "The worked solutions are feedback: have the LMS show it only after the test has closed."


def _section(number: int, items: list[Item]) -> str:
    references = (
        tag("assessmentItemRef", identifier=item.variant.token, href=f"{item.variant.token}.xml") for item in items
    )
    names = {"identifier": f"question{number}", "title": items[0].title, "visible": "false"}
    return tag("assessmentSection", tag("selection", select=1), *references, **names)


def _test(name: str, style: Style, sections: list[str], write: XhtmlWriter) -> str:
    title, instructions = style.blueprint.title[style.language], style.blueprint.instructions[style.language]
    rubric = tag("rubricBlock", write.paragraph(write.lines(instructions)), view="candidate") * bool(instructions)
    whole = tag("assessmentSection", rubric, *sections, identifier="questions", title=title, visible="true")
    # Nothing is scored, and so no solution shown, until all is handed in.
    control = tag("itemSessionControl", maxAttempts=1, showFeedback="true", allowReview="true")
    part = tag("testPart", control, whole, identifier="part", navigationMode="nonlinear", submissionMode="simultaneous")
    total = tag("setOutcomeValue", tag("sum", tag("testVariables", variableIdentifier="SCORE")), identifier="SCORE")
    processing = tag("outcomeProcessing", total)
    return tag("assessmentTest", outcome("SCORE"), part, processing, xmlns=QTI, identifier=name, title=title)


def _resource(name: str, kind: str, files: list[str], needs: list[str]) -> str:
    inside = [tag("file", href=path) for path in files] + [tag("dependency", identifierref=one) for one in needs]
    return tag("resource", *inside, identifier=name, type=f"imsqti_{kind}_xmlv2p1", href=files[0])


def export(exam: Exam, style: Style, template: Path | None = None) -> Export:
    name, write = identifier(exam), XhtmlWriter(style.language)
    files, resources, sections, pools = {STYLESHEET: _STYLE}, {}, [], []
    for number, items in enumerate(groups(exam, style, "qti21"), start=1):
        for item in items:
            token, written = item.variant.token, assessment_item(item, write)
            files[f"{token}.xml"] = document(written)
            used = [f"{token}.xml", STYLESHEET, *dict.fromkeys(_PICTURE.findall(written))]
            resources[token] = _resource(token, "item", used, [])
        sections.append(_section(number, items))
        graded = sum(item.variant.forms is not None for item in items)
        remarks = pool_notes(items) + ["text question"] * (graded < len(items))
        pools.append(Pool(items[0].variant.question, len(items), graded, tuple(remarks)))
    listed = tag("resources", _resource(name, "test", [_TEST], list(resources)), *resources.values())
    metadata = tag("metadata", tag("schema", "QTIv2.1 Package"), tag("schemaversion", "1.0.0"))
    manifest = tag("manifest", metadata, tag("organizations"), listed, xmlns=_MANIFEST, identifier=f"{name}_manifest")
    first = {"imsmanifest.xml": document(manifest), _TEST: document(_test(name, style, sections, write))}
    notes = {
        _ITS_GRADING: any(pool.graded_by_the_lms for pool in pools),
        _TEXTS: any(pool.graded_by_the_lms < pool.variants for pool in pools),
        _SOLUTIONS: True,
    }
    return Export(zipped(first | files | write.pictures), pools, [note for note, holds in notes.items() if holds])
