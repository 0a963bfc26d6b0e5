"""What a request has at hand: the database, who is asking, and her language."""

from dataclasses import dataclass, field
from typing import cast

from flask import current_app, g, request
from sqlalchemy import Engine
from sqlalchemy.orm import Session

from examsmith.classroom.limits import Tally
from examsmith.store.database import session
from examsmith.store.tables import User
from generator.text import Language


@dataclass(frozen=True)
class Site:
    engine: Engine
    private: bool
    """Whether only this machine can reach it."""
    url: str | None
    """Its address, if it is behind a proxy."""
    language: Language | None
    requests: Tally = field(default_factory=Tally)
    """By user."""


def site() -> Site:
    return cast(Site, current_app.extensions["examsmith"])


def db() -> Session:
    """Nothing is committed for the caller."""
    if "db" not in g:
        g.db = session(site().engine)
    return cast(Session, g.db)


def me() -> User:
    """Only in a view that strangers cannot reach."""
    return cast(User, g.user)


def language() -> Language:
    """Return her language. A page asks for it at every phrase, so it is worked out once a request."""
    if "language" not in g:
        g.language = _chosen_language()
    return cast(Language, g.language)


def _chosen_language() -> Language:
    chosen = request.cookies.get("language") or site().language
    if chosen in ("en", "zh"):
        return cast(Language, chosen)
    return "zh" if request.accept_languages.best_match(["en", "zh"]) == "zh" else "en"


def t(english: str, chinese: str) -> str:
    return chinese if language() == "zh" else english
