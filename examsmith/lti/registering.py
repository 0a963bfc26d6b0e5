"""Registers a platform: from what the teacher types, or by LTI Dynamic Registration."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom.refusals import Refusal
from examsmith.lti import tickets
from examsmith.lti.claims import MEMBERS_SCOPE, SCORE_SCOPE, SPEC, origin, same_host
from examsmith.store.tables import Json, Platform

FIELDS = ("issuer", "client_id", "deployments", "login_url", "token_url", "keys_url")
SPENT = (
    "This registration address has been used, or is too old. Make a new one on the teacher's LMS page.",
    "这个登记地址已用过或已过期，请在教师的“教学平台”页面重新生成。",
)
_TOOL = f"{SPEC}lti-tool-configuration"


@dataclass(frozen=True)
class Addresses:
    """The tool's own."""

    login: str
    launch: str
    choose: str
    keys: str


def save_platform(db: Session, given: Mapping[str, str]) -> Platform:
    """One that is known already is brought up to date, and keeps its users and links."""
    values = {name: given.get(name, "").strip() for name in FIELDS}
    if not all(origin(values[name]) for name in ("issuer", "login_url", "token_url", "keys_url")):
        raise Refusal(
            "The platform ID and the three addresses should start with http:// or https://.",
            "平台 ID 和三个地址都应以 http:// 或 https:// 开头。",
        )
    if not 0 < len(values["client_id"]) <= 255:
        raise Refusal("Give the client ID.", "请填写客户端 ID。")
    values["deployments"] = " ".join(values["deployments"].replace(",", " ").split())
    known = select(Platform).filter_by(issuer=values["issuer"], client_id=values["client_id"])
    platform = db.scalar(known) or Platform()
    for name, value in values.items():
        setattr(platform, name, value)
    db.add(platform)
    db.flush()
    return platform


def _description(tool: Addresses) -> Json:
    choosing = {"type": "LtiDeepLinkingRequest", "target_link_uri": tool.choose, "label": "examsmith"}
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "initiate_login_uri": tool.login,
        "redirect_uris": [tool.launch, tool.choose],
        "client_name": "examsmith",
        "jwks_uri": tool.keys,
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": f"{SCORE_SCOPE} {MEMBERS_SCOPE}",
        _TOOL: {
            "domain": urlsplit(tool.launch).netloc,
            "target_link_uri": tool.launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "messages": [choosing | {"placements": ["assignment_selection"]}],
            "https://canvas.instructure.com/lti/privacy_level": "name_only",
        },
    }


def _may_register_at(endpoint: str, issuer: str, configuration_url: str) -> bool:
    """Whether the registration token may go to `endpoint`.

    Only the issuer itself may name another host: hosted Canvas answers for every school, and names the school's own.
    """
    if not origin(endpoint) or (configuration_url.startswith("https:") and not endpoint.startswith("https:")):
        return False
    return same_host(endpoint, configuration_url) or same_host(issuer, configuration_url)


def _register(db: Session, configuration_url: str, token: str, tool: Addresses) -> Platform:
    from examsmith.lti.connection import Http, cause_of

    try:
        with Http() as http:
            http.headers.update(
                {"Accept": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
            )
            (reply := http.get(configuration_url)).raise_for_status()
            offered = reply.json()
            if not _may_register_at(offered["registration_endpoint"], offered["issuer"], configuration_url):
                raise Refusal("The LMS named another host to register at.", "教学平台给出的登记地址属于另一台主机。")
            (reply := http.post(offered["registration_endpoint"], json=_description(tool))).raise_for_status()
            granted = reply.json()
        values = (
            offered["issuer"],
            granted["client_id"],
            # Canvas makes a deployment for each place that the tool is added to, later.
            "" if "canvas" in str(offered.get(f"{SPEC}lti-platform-configuration")) else _deployment(granted),
            *(offered[name] for name in ("authorization_endpoint", "token_endpoint", "jwks_uri")),
        )
    except Refusal:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"{origin(configuration_url)}: {cause_of(error)}"
        raise Refusal(f"The LMS did not register the tool ({cause}).", f"教学平台未能登记本工具（{cause}）。") from None
    given = dict(zip(FIELDS, map(str, values), strict=True))
    if db.scalar(select(Platform.id).filter_by(issuer=given["issuer"], client_id=given["client_id"])):
        raise Refusal("This LMS is registered already.", "这个教学平台已经登记过了。")
    platform = save_platform(db, given)
    # Canvas names a bare host here, and takes the token's address as the audience too.
    platform.audience = audience if origin(audience := str(offered.get("authorization_server"))) else ""
    db.commit()
    return platform


def _deployment(granted: Json) -> object:
    return granted.get(_TOOL, {}).get("deployment_id") or granted.get("deployment_id") or ""


def register(db: Session, invitation: str, configuration_url: str, token: str, tool: Addresses) -> Platform:
    """Nothing is fetched without the teacher's invitation, which a failure does not use up."""
    if not origin(configuration_url):
        raise Refusal("Paste this address into your LMS.", "请把这个地址粘贴到教学平台中。")
    if not (ticket := tickets.take(db, "invitation", invitation)):
        raise Refusal(*SPENT)
    try:
        return _register(db, configuration_url, token, tool)
    except Refusal:
        db.rollback()
        db.add(ticket)
        db.commit()
        raise
