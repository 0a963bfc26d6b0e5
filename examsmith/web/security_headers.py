"""The headers that keep a page to itself."""

import re
from base64 import b64encode
from hashlib import sha256

from flask import Response, g, request, session

from examsmith.web.context import site

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
_NOT_FRAMED = "frame-ancestors 'none'"


def _framing() -> str:
    """An LMS may frame the pages of one whom it has sent here, but never the teacher's."""
    user = g.get("user")
    is_launched = request.blueprint == "lti_course" or (user is not None and user.role == "lms")
    return (
        f"frame-ancestors {' '.join(session['framed_by'])}" if is_launched and "framed_by" in session else _NOT_FRAMED
    )


def add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", f"{POLICY}; {_framing()}")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        # Flask marks a download as public, and a proxy would then hand the teacher's files to anyone.
        response.headers["Cache-Control"] = "no-store"
        del response.headers["Expires"]
    if (site().url or "").startswith("https:"):
        response.headers["Strict-Transport-Security"] = "max-age=15552000"
    return response


def standalone_response(page: str) -> Response:
    """A whole document of ours, such as the report: its own style sheet is allowed, and no script."""
    sheets = re.findall(r"(?s)<style>(.*?)</style>", page)
    hashes = " ".join(f"'sha256-{b64encode(sha256(sheet.encode()).digest()).decode()}'" for sheet in sheets)
    policy = f"default-src 'none'; img-src data:; style-src {hashes}; {_NOT_FRAMED}"
    return Response(page, headers={"Content-Security-Policy": policy})
