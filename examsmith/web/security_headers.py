"""The headers that tell a browser what a page may load, who may frame it, and that it must not be cached."""

import re
from base64 import b64encode
from hashlib import sha256

from flask import Response, g, request, session

from examsmith.web.context import site

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
_NOT_FRAMED = "frame-ancestors 'none'"
_HTTPS_ONLY_SECONDS = 180 * 24 * 3600


def _frame_policy() -> str:
    """Say who may frame this page. An LMS may frame the pages of those whom it sent here, but never the teacher's."""
    user = g.get("user")
    came_from_an_lms = request.blueprint == "lti_course" or (user is not None and user.role == "lms")
    if came_from_an_lms and "framed_by" in session:
        return f"frame-ancestors {' '.join(session['framed_by'])}"
    return _NOT_FRAMED


def add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", f"{POLICY}; {_frame_policy()}")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        # Flask marks a download as public, and a proxy would then hand the teacher's files to anyone.
        response.headers["Cache-Control"] = "no-store"
        del response.headers["Expires"]
    if (site().url or "").startswith("https:"):
        response.headers["Strict-Transport-Security"] = f"max-age={_HTTPS_ONLY_SECONDS}"
    return response


def standalone_response(page: str) -> Response:
    """Serve a whole HTML document of ours, such as the report. It may use its own style sheets, and no script."""
    sheets = re.findall(r"(?s)<style>(.*?)</style>", page)
    hashes = " ".join(f"'sha256-{b64encode(sha256(sheet.encode()).digest()).decode()}'" for sheet in sheets)
    policy = f"default-src 'none'; img-src data:; style-src {hashes}; {_NOT_FRAMED}"
    return Response(page, headers={"Content-Security-Policy": policy})
