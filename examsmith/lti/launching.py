"""Login, launch and the deep-linking response, on pylti1p3 with its gaps closed."""

import time
from collections.abc import Mapping
from secrets import token_urlsafe
from typing import Any, Self, cast

import jwt
from pydantic import ValidationError
from pylti1p3.cookie import CookieService
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.exception import LtiException, LtiKeyException
from pylti1p3.lineitem import LineItem
from pylti1p3.message_launch import MessageLaunch
from pylti1p3.oidc_login import OIDCLogin
from pylti1p3.registration import Registration, TKeySet
from pylti1p3.request import Request
from pylti1p3.session import SessionService
from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom.refusals import Refusal
from examsmith.lti import tickets
from examsmith.lti.claims import SPEC, Claims
from examsmith.lti.connection import LEEWAY_SECONDS, Http, registration_of, signing
from examsmith.store.tables import Activity, Platform
from generator.errors import brief

_KEY_SECONDS = 300
_key_sets: dict[str, tuple[TKeySet, float]] = {}


class _Sent(Request):
    def __init__(self, values: Mapping[str, str]) -> None:
        self.values = values

    def is_secure(self) -> bool:
        return False

    def get_param(self, key: str) -> str:
        return self.values.get(key, "")


class _Exchange(SessionService, CookieService):
    """Stands in for the library's session and cookies: a ticket keeps the state and the nonce."""

    def __init__(self, state: str = "", nonce: str = "") -> None:
        self.state, self.nonce = state, nonce

    def set_cookie(self, name: str, value: str | int, exp: int | None = None) -> None:
        self.state = name

    def get_cookie(self, name: str) -> str:
        return self.state

    def save_nonce(self, nonce: str) -> None:
        self.nonce = nonce

    def check_nonce(self, nonce: str) -> bool:
        return nonce == self.nonce

    def check_state_is_valid(self, state: str, id_token_hash: str) -> bool:
        return state == self.state


class _Login(OIDCLogin[Any, Any, Any, Any, str]):
    def __init__(self, platform: Platform, sent: Mapping[str, str], exchange: _Exchange) -> None:
        super().__init__(_Sent(sent), None, session_service=exchange, cookie_service=exchange)
        self.platform = platform

    def validate_oidc_login(self) -> Registration:
        return registration_of(self.platform)

    def _generate_nonce(self) -> str:
        # The library's holds the machine's network address.
        return token_urlsafe(24)

    def get_redirect(self, url: str) -> Any:
        return url


class _Launch(MessageLaunch[Any, Any, Any, Any]):
    """It is checked against the platform that the login went to, whatever the token says."""

    def __init__(self, platform: Platform, sent: Mapping[str, str], exchange: _Exchange, http: Http) -> None:
        super().__init__(_Sent(sent), None, session_service=exchange, cookie_service=exchange, requests_session=http)
        self.platform = platform

    def _get_request_param(self, key: str) -> str:
        return str(self._request.get_param(key))

    def validate_registration(self) -> Self:
        self._registration = registration_of(self.platform)
        return self

    def fetch_public_key(self, key_set_url: str) -> TKeySet:
        found, expires = _key_sets.get(key_set_url, ({"keys": []}, 0))
        if expires < time.time() or self._jwt["header"].get("kid") not in [key.get("kid") for key in found["keys"]]:
            try:
                found = {"keys": [cast(Any, dict(key)) for key in super().fetch_public_key(key_set_url)["keys"]]}
            except (LtiKeyException, LookupError, TypeError, ValueError):
                raise LtiKeyException(f"the platform's keys could not be fetched from {key_set_url}") from None
            _key_sets[key_set_url] = found, time.time() + _KEY_SECONDS
        return found

    def validate_jwt_signature(self) -> Self:
        client = self.platform.client_id
        body = jwt.decode(
            self._get_id_token(),
            self.get_public_key()[0],
            algorithms=["RS256"],
            audience=client,
            issuer=self.platform.issuer,
            leeway=LEEWAY_SECONDS,
            options={"require": ["exp", "iat", "sub"], "verify_sub": False},
        )
        if body.get("azp", client if body["aud"] in (client, [client]) else None) != client:
            raise LtiException("it was issued to another party")
        return self

    def save_launch_data(self) -> Self:
        """The caller keeps what it needs."""
        return self

    def validate_deployment(self) -> Self:
        deployment, known = str(self._get_deployment_id()), self.platform.deployments.split()
        if known and deployment not in known:
            raise LtiException(f"deployment {deployment} is not registered")
        return self


def _refused(cause: object) -> Refusal:
    return Refusal(
        f"The launch was refused: {brief(cause, 200)}. Open the activity again from your course.",
        f"启动请求被拒绝：{brief(cause, 200)}。请回到课程页面，重新打开这个活动。",
    )


def platform_for(db: Session, sent: Mapping[str, str]) -> Platform:
    named = {"client_id": sent["client_id"]} if sent.get("client_id") else {}
    found = db.scalars(select(Platform).filter_by(issuer=sent.get("iss", ""), **named)).all()
    if len(found) != 1 or not sent.get("login_hint"):
        raise Refusal("This request is not from a registered LMS.", "这个请求不是来自已登记的教学平台。")
    return found[0]


def login(db: Session, sent: Mapping[str, str], launch_url: str, browser: str) -> str:
    """Where to send the browser. `browser` is a secret that it must show again to be signed in."""
    platform, exchange = platform_for(db, sent), _Exchange()
    onward = _Login(platform, sent, exchange).get_redirect_object(launch_url)
    tickets.issue(db, "login", {"platform": platform.id, "nonce": exchange.nonce, "browser": browser}, exchange.state)
    return str(onward)


def launch(db: Session, sent: Mapping[str, str]) -> tuple[Platform, Claims, str]:
    """With the secret of the browser that logged in. The state and its nonce are spent, even if it is refused."""
    ticket = tickets.take(db, "login", sent.get("state", ""))
    platform = db.get(Platform, ticket.data["platform"]) if ticket else None
    if not ticket or not platform:
        raise Refusal(
            "This launch has been used, or is too old. Open the activity again from your course.",
            "这次启动请求已用过或已过期。请回到课程页面，重新打开这个活动。",
        )
    if sent.get("error"):
        raise _refused(sent.get("error_description") or sent["error"])
    db.commit()
    try:
        with Http() as http:
            message = _Launch(platform, sent, _Exchange(sent["state"], ticket.data["nonce"]), http)
            return platform, Claims.model_validate(message.get_launch_data()), ticket.data["browser"]
    except ValidationError as error:
        raise _refused(f"{error.errors()[0]['loc'][-1]}: {error.errors()[0]['msg']}") from None
    except (LtiException, jwt.PyJWTError) as error:
        raise _refused(error) from None
    # The library reads the token before it knows that it is an object.
    except (AttributeError, TypeError):
        raise _refused("the token is malformed") from None


def deep_link_response(db: Session, platform: Platform, claims: Claims, activity: Activity, launch_url: str) -> str:
    # Moodle's form takes a whole number up to 100. Platforms scale a score to it.
    points = int(activity.maximum) if activity.maximum.is_integer() and 0 < activity.maximum <= 100 else 100
    item = DeepLinkResource().set_title(activity.title).set_url(launch_url)
    item.set_custom_params({"activity": activity.key}).set_lineitem(LineItem().set_score_maximum(points))
    settings = claims.deep_linking.model_dump() if claims.deep_linking else {}
    link = DeepLink(signing(db, platform), claims.deployment, cast(Any, settings))
    message = link.get_message_jwt([item]) | {"aud": platform.issuer, "nonce": token_urlsafe(24)}
    message["iat"] = int(time.time()) - LEEWAY_SECONDS
    # Given an address, Moodle forgets which tool was asked, and guesses from the domain.
    if claims.platform.get("product_family_code") == "moodle":
        del cast(Any, message[f"{SPEC}lti-dl/claim/content_items"])[0]["url"]
    if settings.get("data") is None:
        del message[f"{SPEC}lti-dl/claim/data"]
    return str(cast(Any, link).encode_jwt(message))
