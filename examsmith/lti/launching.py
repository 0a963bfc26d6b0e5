"""The exchange by which a platform sends a user here, and the reply to an instructor's choice of content.

The platform first calls our `login`. We send the browser back to it with a state and a nonce, and it then posts a
signed token to our `launch`. pylti1p3 does the work. The classes here fit it to our database in place of cookies,
and add the checks that it lacks.
"""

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

from examsmith.lti import tickets
from examsmith.lti.claims import SPEC, Claims
from examsmith.lti.connection import LEEWAY_SECONDS, Http, registration_of, signing_registration
from examsmith.store.tables import Activity, Platform
from generator.errors import InputError, brief
from generator.text import Text

_KEY_CACHE_SECONDS = 300
_key_sets: dict[str, tuple[TKeySet, float]] = {}
"""By address, a platform's public keys and the time until which we use them."""
_MOODLE_MOST_POINTS = 100


class _Parameters(Request):
    """A request's parameters, in the form that pylti1p3 reads."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self.values = values

    def is_secure(self) -> bool:
        return False

    def get_param(self, key: str) -> str:
        return self.values.get(key, "")


class _LoginState(SessionService, CookieService):
    """Holds one login's state and nonce, which pylti1p3 would keep in a session and in cookies."""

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
    def __init__(self, platform: Platform, sent: Mapping[str, str], login_state: _LoginState) -> None:
        super().__init__(_Parameters(sent), None, session_service=login_state, cookie_service=login_state)
        self.platform = platform

    def validate_oidc_login(self) -> Registration:
        return registration_of(self.platform)

    def _generate_nonce(self) -> str:
        # pylti1p3's own nonce would give away the machine's network address.
        return token_urlsafe(24)

    def get_redirect(self, url: str) -> Any:
        return url


class _Launch(MessageLaunch[Any, Any, Any, Any]):
    """Checks a token against the platform that the login went to, whichever platform the token names."""

    def __init__(self, platform: Platform, sent: Mapping[str, str], login_state: _LoginState, http: Http) -> None:
        super().__init__(
            _Parameters(sent), None, session_service=login_state, cookie_service=login_state, requests_session=http
        )
        self.platform = platform

    def _get_request_param(self, key: str) -> str:
        return str(self._request.get_param(key))

    def validate_registration(self) -> Self:
        self._registration = registration_of(self.platform)
        return self

    def fetch_public_key(self, key_set_url: str) -> TKeySet:
        """Return the platform's keys. They are fetched again when they are old, or lack the token's key."""
        key_set, expires = _key_sets.get(key_set_url, ({"keys": []}, 0))
        key_ids = [key.get("kid") for key in key_set["keys"]]
        if expires < time.time() or self._jwt["header"].get("kid") not in key_ids:
            try:
                key_set = {"keys": [cast(Any, dict(key)) for key in super().fetch_public_key(key_set_url)["keys"]]}
            except (LtiKeyException, LookupError, TypeError, ValueError):
                raise LtiKeyException(f"the platform's keys could not be fetched from {key_set_url}") from None
            _key_sets[key_set_url] = key_set, time.time() + _KEY_CACHE_SECONDS
        return key_set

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
        # A token for several audiences must name us as its authorised party.
        is_for_us = body["azp"] == client if "azp" in body else body["aud"] in (client, [client])
        if not is_for_us:
            raise LtiException("it was issued to another party")
        return self

    def save_launch_data(self) -> Self:
        """Save nothing: the caller keeps what it needs in a ticket."""
        return self

    def validate_deployment(self) -> Self:
        deployment, known = str(self._get_deployment_id()), self.platform.deployments.split()
        if known and deployment not in known:
            raise LtiException(f"deployment {deployment} is not registered")
        return self


def _refusal(cause: object) -> InputError:
    """Refuse a launch. The cause is in the words of the platform or a library, so the Chinese quotes it."""
    return InputError(
        Text(
            f"The launch was refused: {brief(cause, 200)}. Open the activity again from your course.",
            f"启动请求被拒绝，技术原因：“{brief(cause, 200)}”。请回到课程页面，重新打开这个活动。",
        )
    )


def platform_for(db: Session, sent: Mapping[str, str]) -> Platform:
    """Return the registered platform that a login request comes from, or refuse the request."""
    query = select(Platform).filter_by(issuer=sent.get("iss", ""))
    if sent.get("client_id"):
        query = query.filter_by(client_id=sent["client_id"])
    found = db.scalars(query).all()
    if len(found) != 1 or not sent.get("login_hint"):
        raise InputError(Text("This request is not from a registered LMS.", "这个请求不是来自已登记的教学平台。"))
    return found[0]


def login(db: Session, sent: Mapping[str, str], launch_url: str, browser_secret: str) -> str:
    """Begin a launch, and return the address on the platform to send the browser to.

    `browser_secret` is what this browser must show again at the end, to be signed in.
    """
    platform, login_state = platform_for(db, sent), _LoginState()
    platform_url = _Login(platform, sent, login_state).get_redirect_object(launch_url)
    tickets.issue(
        db, "login", {"platform": platform.id, "nonce": login_state.nonce, "browser": browser_secret}, login_state.state
    )
    return str(platform_url)


def launch(db: Session, sent: Mapping[str, str]) -> tuple[Platform, Claims, str]:
    """Check a launch's token, and return its platform, its claims and the secret of the browser that logged in.

    The login's state and nonce are used up, even if the launch is refused.
    """
    ticket = tickets.take(db, "login", sent.get("state", ""))
    platform = db.get(Platform, ticket.data["platform"]) if ticket else None
    if not ticket or not platform:
        raise InputError(
            Text(
                "This launch has been used, or is too old. Open the activity again from your course.",
                "这次启动请求已用过或已过期。请回到课程页面，重新打开这个活动。",
            )
        )
    if sent.get("error"):
        raise _refusal(sent.get("error_description") or sent["error"])
    db.commit()
    try:
        with Http() as http:
            message = _Launch(platform, sent, _LoginState(sent["state"], ticket.data["nonce"]), http)
            return platform, Claims.model_validate(message.get_launch_data()), ticket.data["browser"]
    except ValidationError as error:
        raise _refusal(f"{error.errors()[0]['loc'][-1]}: {error.errors()[0]['msg']}") from None
    except (LtiException, jwt.PyJWTError) as error:
        raise _refusal(error) from None
    # The library reads the token before it knows that it is an object.
    except (AttributeError, TypeError):
        raise _refusal("the token is malformed") from None


def deep_link_response(db: Session, platform: Platform, claims: Claims, activity: Activity, launch_url: str) -> str:
    """Return the signed message that tells the platform which activity the instructor chose."""
    # Moodle's form takes a whole number up to 100. Platforms scale a score to it.
    fits_moodle = activity.maximum.is_integer() and 0 < activity.maximum <= _MOODLE_MOST_POINTS
    points = int(activity.maximum) if fits_moodle else _MOODLE_MOST_POINTS
    item = DeepLinkResource().set_title(activity.title).set_url(launch_url)
    item.set_custom_params({"activity": activity.key}).set_lineitem(LineItem().set_score_maximum(points))
    settings = claims.deep_linking.model_dump() if claims.deep_linking else {}
    link = DeepLink(signing_registration(db, platform), claims.deployment, cast(Any, settings))
    message = link.get_message_jwt([item]) | {"aud": platform.issuer, "nonce": token_urlsafe(24)}
    message["iat"] = int(time.time()) - LEEWAY_SECONDS
    # Given an address, Moodle forgets which tool was asked, and guesses from the domain.
    if claims.platform.get("product_family_code") == "moodle":
        del cast(Any, message[f"{SPEC}lti-dl/claim/content_items"])[0]["url"]
    if settings.get("data") is None:
        del message[f"{SPEC}lti-dl/claim/data"]
    return str(cast(Any, link).encode_jwt(message))
