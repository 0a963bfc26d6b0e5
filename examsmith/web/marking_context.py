"""What the marking pages have at hand. They are the same for an exam on the server and for a folder."""

from typing import cast

from flask import abort, g

from examsmith.pile.pile import Pile
from examsmith.web.context import db, site
from examsmith.web.rendering import page
from examsmith.web.teacher_forms import exam_store, stored_exam
from examsmith.workflows.exam_store import ExamStore

PREFIX = "/marking/<int:exam_id>"


def store_of(exam_id: int) -> ExamStore:
    """Return where the exam is kept, or answer 404."""
    if folder := site().folder:
        return folder.store if exam_id == folder.exam_id else abort(404)
    return exam_store(exam_id)


def pile_of(exam_id: int) -> Pile:
    """Return the exam's pile on this request's database session, or answer 404."""
    piles = cast(dict[int, Pile], g.setdefault("piles", {}))
    if exam_id not in piles:
        store = store_of(exam_id)
        if folder := site().folder:
            piles[exam_id] = folder.pile(db())
        else:
            # The server's pile has nothing to close: the request closes its session.
            with store.pile() as pile:
                piles[exam_id] = pile
    return piles[exam_id]


def title_of(exam_id: int) -> str:
    folder = site().folder
    return folder.exam().title if folder else stored_exam(exam_id).title


def marking_page(name: str, exam_id: int, **values: object) -> str:
    """Render templates/web/marking/NAME.html.j2, which extends the base there."""
    return page(f"marking/{name}", exam_id=exam_id, exam_title=title_of(exam_id), **values)
