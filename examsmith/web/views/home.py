"""Where a student chooses what to practise, and sees how she is getting on."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from examsmith.classroom.library import practice_bank
from examsmith.practice.catalogue import LEVELS, by_area, catalogue
from examsmith.practice.choosing import next_exercise
from examsmith.practice.history import habits, history, mastery
from examsmith.web import access
from examsmith.web.context import db, me
from examsmith.web.rendering import page

views = Blueprint("home", __name__)

_RECENT = 20


@views.get("/")
@access.learner
def index() -> str:
    topics, goes = catalogue(practice_bank(db())), history(db(), me())
    return page("home", areas=by_area(topics), known=mastery(goes), habits=habits(goes, topics), LEVELS=LEVELS)


@views.get("/next")
@access.learner
def next_problem() -> Response:
    """Of any `topic`s and at any `level` that are named."""
    topics, level, bank = request.args.getlist("topic"), request.args.get("level"), practice_bank(db())
    if not catalogue(bank).keys() >= set(topics) or (level and level not in LEVELS):
        abort(404)
    return redirect(url_for("problem.show", slug=next_exercise(db(), me(), topics, level, bank=bank)), 303)


@views.get("/progress")
@access.learner
def progress() -> str:
    topics = catalogue(practice_bank(db()))
    goes = [go for go in history(db(), me()) if go.topic in topics]
    known = sorted(mastery(goes).items(), key=lambda entry: entry[1].value)
    return page(
        "progress", topics=topics, known=known, habits=habits(goes, topics), recent=goes[:_RECENT], LEVELS=LEVELS
    )
