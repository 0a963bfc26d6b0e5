"""Calls from this server to a platform: with time-outs, and with an access token that is kept until it runs out."""

import time
from collections.abc import Iterable
from typing import Any

import requests
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector
from sqlalchemy.orm import Session

from examsmith.lti import keys
from examsmith.store.tables import Platform

TIMEOUTS = (5, 15)
"""Seconds to connect, and to wait for a reply."""
LEEWAY_SECONDS = 60
"""How far apart the clocks may be. Moodle allows for none, so what is signed here is dated back."""
_tokens: dict[str, tuple[str, float]] = {}
"""By platform and scope, the access token and the time until which we use it."""


class Http(requests.Session):
    """An HTTP session that always has time-outs, and takes a redirect for a failure."""

    def request(self, *arguments: Any, **options: Any) -> requests.Response:
        options.update(timeout=TIMEOUTS, allow_redirects=False)
        reply = super().request(*arguments, **options)
        # To follow a redirect would turn a POST into a GET that seems to succeed.
        if 300 <= reply.status_code < 400:
            raise requests.HTTPError(f"HTTP {reply.status_code}: redirected", response=reply)
        return reply


def registration_of(platform: Platform) -> Registration:
    """Describe a platform in pylti1p3's terms."""
    registration = Registration().set_issuer(platform.issuer).set_client_id(platform.client_id)
    registration.set_auth_login_url(platform.login_url).set_auth_token_url(platform.token_url)
    return registration.set_key_set_url(platform.keys_url).set_auth_audience(platform.audience)


def signing_registration(db: Session, platform: Platform) -> Registration:
    """Describe a platform in pylti1p3's terms, with the keys that sign our messages to it."""
    return registration_of(platform).set_tool_private_key(keys.private_key(db)).set_tool_public_key(keys.public_key(db))


class Connector(ServiceConnector):
    """pylti1p3's client for a platform's services, with its access tokens kept for the whole process."""

    def _scope_key(self, scopes: Iterable[str]) -> str:
        registration = self._registration
        return f"{registration.get_auth_token_url()} {registration.get_client_id()} {super()._scope_key(scopes)}"

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expires = _tokens.get(scope_key, (None, 0))
        return token if time.time() < expires else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        _tokens[scope_key] = access_token, time.time() + float(expires_in) - LEEWAY_SECONDS

    def encode_jwt(self, message: dict[str, str | int], private_key: str, headers: dict[str, str]) -> str:
        now = int(time.time())
        times = {"iat": now - LEEWAY_SECONDS, "exp": now + 2 * LEEWAY_SECONDS}
        return super().encode_jwt({**message, **times}, private_key, headers)

    def forget_token(self, scope: str) -> None:
        _tokens.pop(self._scope_key([scope]), None)


def cause_of(error: Exception) -> str:
    """Say for the teacher why a call failed. Moodle gives its reason in the status line or in the body."""
    reply: requests.Response | None = getattr(error, "response", None)
    if reply is None:
        return type(error).__name__
    body = "" if "html" in reply.headers.get("Content-Type", "") else " ".join(reply.text[:200].split())
    return f"HTTP {reply.status_code} {reply.reason} {body}".strip()
