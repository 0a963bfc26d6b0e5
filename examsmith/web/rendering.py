"""Makes a view's response, a page or a download, and sets up the filters that every template can use."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from fractions import Fraction

from flask import Flask, Response, flash, render_template, send_file
from jinja2 import FileSystemLoader, StrictUndefined, pass_context
from markupsafe import Markup
from pathvalidate import sanitize_filename

from examsmith.classroom.library import Pictures
from examsmith.documents.html_writer import HtmlWriter
from examsmith.documents.pages import TeacherFiles
from examsmith.grading.results import STATUS_NAMES
from examsmith.running.notices import collect_notices
from examsmith.web.context import db, language, site, t
from generator.errors import brief
from generator.folders import TEMPLATES
from generator.text import Text
from generator.wording import Passage
from graders.verdict import round_marks

# Messages for the next page travel in the session's cookie, which holds 4 kB.
_MOST_NOTICES = 5
_LONGEST_NOTICE = 400


def page(name: str, **values: object) -> str:
    """Render templates/web/NAME.html.j2."""
    return render_template(f"web/{name}.html.j2", **values)


def download(name: str, data: bytes) -> Response:
    """Send bytes for the browser to save as a file of this name."""
    return send_file(io.BytesIO(data), as_attachment=True, download_name=sanitize_filename(name, "_") or "download")


@contextmanager
def flashing() -> Iterator[None]:
    """Show on the next page what the command line would warn of."""
    with collect_notices() as notices:
        yield
    for notice in notices[:_MOST_NOTICES]:
        flash(brief(notice, _LONGEST_NOTICE), "warning")
    more = len(notices) - _MOST_NOTICES
    if more > 0:
        flash(t(f"And {more} more. The log has every change.", f"另有 {more} 条提示。全部改动见日志。"), "warning")


def passage(text: Passage) -> Markup:
    """Return a statement or a solution as HTML, with its figures and the teacher's pictures."""
    return Markup(HtmlWriter(language()).passage(TeacherFiles(Pictures(db())).with_pictures(text)))


def phrase(markdown: str) -> Markup:
    """Return one line of Markdown with TeX math as HTML."""
    return Markup(HtmlWriter(language()).phrase(markdown))


def marks(value: Fraction | None) -> str:
    """Write a mark to two places at most, or a dash for one that is not settled."""
    return "–" if value is None else str(round_marks(value, 2))


def moment(seconds: float) -> Markup:
    """Return a time as a <time> element, which site.js shows in the reader's own time zone."""
    local = datetime.fromtimestamp(seconds).astimezone()
    return Markup('<time datetime="{}">{}</time>').format(
        local.isoformat(timespec="seconds"), f"{local:%Y-%m-%d %H:%M %z}"
    )


@pass_context
def _translate(context: object, value: object) -> object:
    """Let a template print a Text in the user's language. Taking the context stops Jinja from doing so just once."""
    return value[language()] if isinstance(value, Text) else value


def set_up_templates(app: Flask) -> None:
    app.jinja_options = {
        "loader": FileSystemLoader(TEMPLATES),
        "autoescape": True,
        "undefined": StrictUndefined,
        "finalize": _translate,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "block_start_string": "<%",
        "block_end_string": "%>",
        "variable_start_string": "<<",
        "variable_end_string": ">>",
        "comment_start_string": "<#",
        "comment_end_string": "#>",
    }
    app.jinja_env.globals.update(t=t, language=language, site=site, STATUS_NAMES=STATUS_NAMES)
    app.jinja_env.filters.update(passage=passage, phrase=phrase, marks=marks, moment=moment)
