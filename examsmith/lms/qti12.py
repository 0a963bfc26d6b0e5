"""An exam as a QTI 1.2 package for Canvas's Classic Quizzes: one question group a question."""

from fractions import Fraction
from pathlib import Path

from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.lms.exporting import Export, Pool
from examsmith.lms.qti_canvas_item import CanvasItem, CanvasWriter, canvas_item
from examsmith.lms.qti_package import decimal, document, tag, xml, zipped
from examsmith.lms.qti_text import Item, groups, identifier, pool_notes

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_LONGEST = 16 * 1024

_ITS_GRADING = (
    "Canvas grades with no follow-through and works out no fractions. Several blanks in one question match exact text "
    "and weigh the same. To mark as examsmith does, grade the Student Analysis with `examsmith grade`."
)
_ESSAYS = "Canvas leaves essays ungraded: download the Student Analysis and run `examsmith grade` on it."
_SOLUTIONS = "The worked solutions are hidden. When the quiz has closed, tick 'Let Students See Their Quiz Responses'."


def _has_unequal_blanks(item: Item) -> bool:
    marks = item.variant.problem.marks
    return len({marks[part] / len(fields) for part, fields in item.fields.items()}) > 1


def _pool(items: list[Item], written: list[CanvasItem]) -> Pool:
    notes = [*dict.fromkeys(one.type.replace("_", " ") for one in written), *pool_notes(items)]
    if any(map(_has_unequal_blanks, items)):
        notes.append("the blanks weigh the same, whatever their parts' marks")
    if too_long := sum(one.longest > _LONGEST for one in written):
        notes.append(f"{too_long} with a text or comment past Canvas's {_LONGEST:,} characters: check after importing")
    return Pool(items[0].variant.question, len(items), sum(one.type != "essay" for one in written), tuple(notes))


def _group(name: str, first: Item, written: list[CanvasItem]) -> str:
    points = tag("selection_extension", tag("points_per_item", decimal(first.variant.problem.total)))
    selection = tag("selection_ordering", tag("selection", tag("selection_number", "1"), points))
    return tag("section", selection, *(one.xml for one in written), ident=name, title=first.title)


def _settings(name: str, style: Style, total: Fraction, write: CanvasWriter) -> str:
    settings = {
        "title": style.blueprint.title[style.language],
        "description": write.paragraph(write.lines(style.blueprint.instructions[style.language])),
        "shuffle_answers": "false",
        "quiz_type": "assignment",
        "points_possible": decimal(total),
        "allowed_attempts": "1",
        # Else the first to finish has the worked solutions while the others still write.
        "hide_results": "always",
    }
    return tag("quiz", *(tag(key, xml(value)) for key, value in settings.items()), identifier=name, xmlns=_CANVAS)


def _manifest(name: str, quiz: str, settings: str, pictures: list[str]) -> str:
    needs = tag("dependency", identifierref=f"{name}_meta")
    resources = [
        tag("resource", tag("file", href=quiz), needs, identifier=name, type="imsqti_xmlv1p2"),
        tag("resource", tag("file", href=settings), identifier=f"{name}_meta", type=_SETTINGS, href=settings),
        *(
            tag("resource", tag("file", href=path), identifier=f"i{Path(path).stem}", type="webcontent", href=path)
            for path in pictures
        ),
    ]
    metadata = tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3"))
    parts = (metadata, tag("organizations"), tag("resources", *resources))
    return tag("manifest", *parts, identifier=f"{name}_manifest", xmlns=_MANIFEST)


def export(exam: Exam, style: Style, template: Path | None = None) -> Export:
    name, write = identifier(exam), CanvasWriter(style.language)
    sections, pools, total = [], [], Fraction(0)
    for number, items in enumerate(groups(exam, style, "qti12"), start=1):
        written = [canvas_item(item, write) for item in items]
        sections.append(_group(f"{name}_{number}", items[0], written))
        pools.append(_pool(items, written))
        total += items[0].variant.problem.total
    root = tag("section", *sections, ident="root_section")
    assessment = tag("assessment", root, ident=name, title=style.blueprint.title[style.language])
    quiz, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    files = {
        "imsmanifest.xml": document(_manifest(name, quiz, settings, list(write.pictures))),
        quiz: document(tag("questestinterop", assessment, xmlns=_QTI)),
        settings: document(_settings(name, style, total, write)),
    }
    notes = {
        _ITS_GRADING: any(pool.graded_by_the_lms for pool in pools),
        _ESSAYS: any(pool.graded_by_the_lms < pool.variants for pool in pools),
        _SOLUTIONS: True,
    }
    return Export(zipped(files | write.pictures), pools, [note for note, holds in notes.items() if holds])
