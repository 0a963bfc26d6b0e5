"""Writes one variant as a question of Moodle XML: a cloze if Moodle can grade it, and otherwise an essay."""

import pickle
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil

from examsmith.documents.pages import WORDS, TeacherFiles, in_brackets, marks_text
from examsmith.exams.exam import Paper
from examsmith.lms import moodle_cloze, text_answers
from examsmith.lms.forms import missteps
from examsmith.lms.moodle_html import MoodleWriter, attached_files, guarded
from examsmith.lms.pools import Variant, variant
from generator import wording
from generator.problem import Problem
from generator.real import short
from generator.text import Language, Text
from generator.wording import Passage
from graders.facets.forms import Form

# The control characters, which XML forbids.
_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")
_writer = cache(MoodleWriter)

# Moodle's limits: the length of a name, and the places of a mark.
_LONGEST_NAME = 200
_PLACES_OF_A_MARK = 7


@dataclass(frozen=True)
class Job:
    """Some variants of one question, for one process to write."""

    question: str
    title: Text | None
    papers: Sequence[Paper]
    language: Language
    own: TeacherFiles


@dataclass(frozen=True)
class WrittenVariant:
    """One variant's XML, and what the teacher should know about it."""

    xml: bytes
    is_cloze: bool
    notes: tuple[Text, ...]


def text_element(text: str) -> str:
    """Write a <text> element. A ]]> in the text would end its CDATA section, so it is split over two."""
    return f"<text><![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]></text>"


def encoded(xml: str) -> bytes:
    """Encode XML, without the characters that XML forbids."""
    return xml.replace("\ufffe", "").replace("\uffff", "").encode(errors="replace").translate(None, _CONTROLS)


def as_name(text: str) -> str:
    """Make a text fit to be a name. Moodle strips what looks like a tag, and splits a category's name at a slash."""
    return " ".join(text.replace("<", "＜").replace(">", "＞").replace("/", "／").split())[:_LONGEST_NAME]


def _html_element(tag: str, html: str, attached: Mapping[str, bytes]) -> str:
    embedded = "".join(
        f'<file name="{name}" path="/" encoding="base64">{b64encode(data).decode()}</file>'
        for name, data in attached.items()
    )
    return f'<{tag} format="html">{text_element(html)}{embedded}</{tag}>\n'


@lru_cache(maxsize=1024)
def _ask(markdown: str, language: Language) -> str:
    return guarded(_writer(language).phrase(markdown))


@lru_cache(maxsize=256)
def _remark(text: str, language: Language) -> str:
    return f"<p><small>{guarded(_writer(language).text(text))}</small></p>" if text else ""


def _asks(problem: Problem, job: Job) -> dict[str, str]:
    """Return what each part asks for, as HTML, numbered if there are several."""
    language, asks = job.language, wording.asks(problem, job.language, job.own.overlay)
    if len(asks) == 1:
        return {part: _ask(ask, language) for part, ask in asks.items()}
    return {
        part: f"({number}) {_ask(ask, language)}{in_brackets(marks_text(problem.marks[part], language), language)}"
        for number, (part, ask) in enumerate(asks.items(), start=1)
    }


def _cloze(problem: Problem, forms: Mapping[str, Form], asks: Mapping[str, str], language: Language) -> str:
    """Write what each part asks, with its blanks. A note on how to fill them in is given only once."""
    wrong = missteps(problem, forms, language)
    weights = moodle_cloze.weights(tuple((problem.marks[part], len(form.fields)) for part, form in forms.items()))
    html, notes_given = [], set()
    for (part, form), weight in zip(forms.items(), weights, strict=True):
        blanks_say_it_all = form.replaces_ask and len(form.rows) > 1 and len(forms) == 1
        if not blanks_say_it_all:
            html.append(f"<p>{asks[part]}</p>")
        html.append("" if form.note in notes_given else _remark(form.note, language))
        html.append(moodle_cloze.blanks(form, weight, [misstep for misstep in wrong if misstep.part == part], language))
        notes_given.add(form.note)
    return "".join(html)


def _essay(problem: Problem, asks: Mapping[str, str], language: Language) -> str:
    """Write what each part asks, with the heading under which its answer is to be typed."""
    if len(asks) == 1:
        return f"<p>{''.join(asks.values())}</p>"
    headings = {part: text_answers.heading(part) for part in asks}
    lines = (f"<p><code>{_writer(language).text(headings[part])}</code> {ask}</p>" for part, ask in asks.items())
    return "".join(lines) + _remark(text_answers.HOW.format(first=next(iter(headings.values())))[language], language)


def _keys(problem: Problem, asks: Mapping[str, str], language: Language) -> str:
    """Write the key to each part, as HTML."""
    html = []
    for part, answer in problem.answers.items():
        if len(asks) > 1:
            html.append(f"<p>{asks[part]}</p>")
        html.append(guarded(_writer(language).cached_passage(Passage(answer.markdown(language), {}))))
    return "".join(html)


def _essay_box(problem: Problem, keys: str) -> str:
    """Write the settings of an essay question. Its box is plain text, since the HTML editor would rewrite formulas."""
    answers = problem.answers.values()
    lines = sum(answer.lines() + 2 for answer in answers)
    # Moodle offers boxes of 5, 10, ... 40 lines.
    height = min(40, 5 * ceil(lines / 5))
    style = "plain" if all(answer.is_prose for answer in answers) else "monospaced"
    return (
        f"<responseformat>{style}</responseformat><responserequired>1</responserequired>"
        f"<responsefieldlines>{height}</responsefieldlines>"
        "<attachments>0</attachments><attachmentsrequired>0</attachmentsrequired>\n"
        f"{_html_element('graderinfo', keys, {})}"
        f'<responsetemplate format="plain_text">{text_element(text_answers.template(problem))}</responsetemplate>\n'
    )


def _question(asked: Variant, job: Job) -> str:
    """Write the whole <question> element."""
    problem, language, own, writer = asked.problem, job.language, job.own, _writer(job.language)
    statement = own.with_pictures(wording.statement(problem, language, own.overlay))
    solution = own.with_pictures(wording.solution(problem, language, own.overlay))
    title, asks = (job.title or problem.kind.title_of(problem.given))[language], _asks(problem, job)
    # The token stands first, since Moodle cuts a long text short in its reports.
    heading = f'<p><small class="text-muted">{asked.token}</small> <strong>{writer.text(title)}</strong></p>'
    text = guarded(heading + writer.cached_passage(statement))
    text += _cloze(problem, asked.forms, asks, language) if asked.forms else _essay(problem, asks, language)
    keys = _keys(problem, asks, language)
    feedback = f"{guarded(writer.cached_passage(solution))}<p><strong>{WORDS['answers'][language]}</strong></p>{keys}"
    return (
        f'<question type="{"cloze" if asked.forms else "essay"}">\n'
        f"<name>{text_element(f'{as_name(asked.question)} {asked.token}')}</name><idnumber>{asked.token}</idnumber>\n"
        f"{_html_element('questiontext', text, attached_files(statement))}"
        f"{_html_element('generalfeedback', feedback, attached_files(solution))}"
        f"<defaultgrade>{short(problem.total, _PLACES_OF_A_MARK)}</defaultgrade>\n"
        f"{'' if asked.forms else _essay_box(problem, keys)}</question>\n"
    )


def _write_variant(paper: Paper, job: Job) -> WrittenVariant:
    asked = variant(job.question, paper, "moodle", job.language)
    dropped = [part for part in paper.problem(job.question)["parts"] if part not in asked.problem.marks]
    notes = [
        Text(
            f"'{part}' is not asked, since the blanks would give it away; the rest take its marks",
            f"小问“{part}”的答案会被空格泄露，所以不考，其分值由其余小问分担",
        )
        for part in dropped
    ]
    if not all(answer.has_key() for answer in asked.problem.answers.values()):
        notes.append(Text("some answers are for you to mark", "部分答案需要你人工批改"))
    notes += moodle_cloze.warnings(asked.forms or {})
    return WrittenVariant(encoded(_question(asked, job)), bool(asked.forms), tuple(notes))


def write(job: Job) -> list[WrittenVariant]:
    """Write each of the job's variants."""
    return [_write_variant(paper, job) for paper in job.papers]


def write_packed(job: Job) -> bytes:
    """Write the variants and compress them, so that they fit into a pipe and a worker need not wait for its reader."""
    return zlib.compress(pickle.dumps(write(job)), 1)
