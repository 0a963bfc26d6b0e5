"""Turns each error into a response that says what went wrong, as a page or as JSON."""

from flask import Flask, jsonify, make_response
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import IntegrityError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, SecurityError

from examsmith.web.access import wants_json
from examsmith.web.context import db, language
from examsmith.web.rendering import page
from generator.errors import InputError
from generator.text import Text

_CAUSES = {
    400: Text("The request could not be understood.", "无法理解这个请求。"),
    401: Text("You are signed out. Sign in again.", "你已退出登录，请重新登录。"),
    403: Text("This is not open to you.", "你无权访问这里。"),
    404: Text("There is no such page.", "没有这个页面。"),
    405: Text("This address is not for opening directly.", "这个地址不能直接打开。"),
    413: Text("That is larger than the limit.", "内容超过了大小上限。"),
    429: Text("Too many requests. Wait a minute, and try again.", "请求过于频繁，请等一分钟再试。"),
    500: Text("Something went wrong on the server.", "服务器出错了。"),
}
_CONFLICT = Text(
    "Another request changed this at the same moment. Reload, and look.", "另一个请求同时改动了这里，请刷新查看。"
)
_WRONG_HOST = Text(
    "This server answers to another name. Behind a proxy, start it with --url and the address that users type.",
    "这台服务器不接受这个地址。如果前面有代理，请在启动时用 --url 指定用户访问的地址。",
)
_STALE_PAGE = Text("This page is out of date. Reload it, and try again.", "页面已过期，请刷新后再试。")


def error_response(cause: str, status: int) -> Response:
    """Return the cause as an error page, or as JSON for a program or a script."""
    return make_response(jsonify(error=cause) if wants_json() else page("error", cause=cause), status)


def _on_http_error(error: HTTPException) -> Response:
    """Word an HTTP error. A view can give its own words, as in `abort(403, Text(...))`."""
    if isinstance(error, SecurityError):
        return Response(_WRONG_HOST[language()], 400, mimetype="text/plain")
    status = error.code or 500
    description: object = error.description
    if isinstance(description, Text):
        cause = description
    elif isinstance(error, CSRFError):
        cause = _STALE_PAGE
    else:
        cause = _CAUSES.get(status, _CAUSES[400])
    response = error_response(cause[language()], status)
    for name, value in error.get_headers():
        if name in ("Allow", "Retry-After", "WWW-Authenticate"):
            response.headers.add(name, value)
    return response


def _on_conflict(error: IntegrityError) -> Response:
    db().rollback()
    return error_response(_CONFLICT[language()], 409)


def handle_errors(app: Flask) -> None:
    app.register_error_handler(HTTPException, _on_http_error)
    app.register_error_handler(IntegrityError, _on_conflict)
    app.register_error_handler(InputError, lambda error: error_response(error.text[language()], 400))
