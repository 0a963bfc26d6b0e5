"""Registers a platform, so that it and this server know each other's addresses and keys.

The teacher types the details (`save_platform`), or pastes an invitation into the LMS, which then sends them by LTI
Dynamic Registration (`register`).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.lti import tickets
from examsmith.lti.claims import MEMBERS_SCOPE, SCORE_SCOPE, SPEC, origin, same_host
from examsmith.store.tables import Json, Platform
from generator.errors import InputError
from generator.text import Text

FIELDS = ("issuer", "client_id", "deployments", "login_url", "token_url", "keys_url")
INVITATION_SPENT = Text(
    "This registration address has been used, or is too old. Make a new one on the teacher's LMS page.",
    "这个登记地址已用过或已过期，请在教师的“教学平台”页面重新生成。",
)
_TOOL = f"{SPEC}lti-tool-configuration"


@dataclass(frozen=True)
class Addresses:
    """The addresses on this server that a platform must know."""

    login: str
    launch: str
    choose: str
    keys: str


def save_platform(db: Session, given: Mapping[str, str]) -> Platform:
    """Check and store a platform's `FIELDS`. A known platform is brought up to date, and keeps its users and links."""
    values = {name: given.get(name, "").strip() for name in FIELDS}
    if not all(origin(values[name]) for name in ("issuer", "login_url", "token_url", "keys_url")):
        raise InputError(
            Text(
                "The platform ID and the three addresses should start with http:// or https://.",
                "平台 ID 和三个地址都应以 http:// 或 https:// 开头。",
            )
        )
    if not 0 < len(values["client_id"]) <= 255:
        raise InputError(Text("Give the client ID.", "请填写客户端 ID。"))
    values["deployments"] = " ".join(values["deployments"].replace(",", " ").split())
    known = select(Platform).filter_by(issuer=values["issuer"], client_id=values["client_id"])
    platform = db.scalar(known) or Platform()
    for name, value in values.items():
        setattr(platform, name, value)
    db.add(platform)
    db.flush()
    return platform


def _tool_configuration(tool: Addresses) -> Json:
    """Describe this tool, as a registration request does."""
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
    """Tell whether the registration token may go to `endpoint`.

    Only the issuer itself may name another host: hosted Canvas answers for every school, and names the school's own.
    """
    if not origin(endpoint) or (configuration_url.startswith("https:") and not endpoint.startswith("https:")):
        return False
    return same_host(endpoint, configuration_url) or same_host(issuer, configuration_url)


def _register_with_platform(db: Session, configuration_url: str, token: str, tool: Addresses) -> Platform:
    """Fetch the platform's configuration, send it ours, and store what it grants."""
    from examsmith.lti.connection import Http, cause_of

    try:
        with Http() as http:
            http.headers["Accept"] = "application/json"
            if token:
                http.headers["Authorization"] = f"Bearer {token}"
            reply = http.get(configuration_url)
            reply.raise_for_status()
            offered = reply.json()
            if not _may_register_at(offered["registration_endpoint"], offered["issuer"], configuration_url):
                raise InputError(
                    Text("The LMS named another host to register at.", "教学平台给出的登记地址属于另一台主机。")
                )
            reply = http.post(offered["registration_endpoint"], json=_tool_configuration(tool))
            reply.raise_for_status()
            fields = _platform_fields(offered, granted=reply.json())
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"{origin(configuration_url)}: {cause_of(error)}"
        raise InputError(
            Text(f"The LMS did not register the tool ({cause}).", f"教学平台未能登记本工具（“{cause}”）。")
        ) from None
    if db.scalar(select(Platform.id).filter_by(issuer=fields["issuer"], client_id=fields["client_id"])):
        raise InputError(Text("This LMS is registered already.", "这个教学平台已经登记过了。"))
    platform = save_platform(db, fields)
    # Canvas names a bare host here, and takes the token's address as the audience too.
    audience = str(offered.get("authorization_server"))
    platform.audience = audience if origin(audience) else ""
    db.commit()
    return platform


def _platform_fields(offered: Json, granted: Json) -> dict[str, str]:
    """Pick the `FIELDS` out of a platform's configuration and its reply to our registration."""
    fields = {
        "issuer": offered["issuer"],
        "client_id": granted["client_id"],
        "login_url": offered["authorization_endpoint"],
        "token_url": offered["token_endpoint"],
        "keys_url": offered["jwks_uri"],
    }
    # Canvas makes its deployments later, one for each place that the tool is added to.
    if "canvas" not in str(offered.get(f"{SPEC}lti-platform-configuration")):
        fields["deployments"] = granted.get(_TOOL, {}).get("deployment_id") or granted.get("deployment_id") or ""
    return {name: str(value) for name, value in fields.items()}


def register(db: Session, invitation: str, configuration_url: str, token: str, tool: Addresses) -> Platform:
    """Register the platform whose configuration is at this address.

    Nothing is fetched without the teacher's invitation, and a failure does not use the invitation up.
    """
    if not origin(configuration_url):
        raise InputError(Text("Paste this address into your LMS.", "请把这个地址粘贴到教学平台中。"))
    if not (ticket := tickets.take(db, "invitation", invitation)):
        raise InputError(INVITATION_SPENT)
    try:
        return _register_with_platform(db, configuration_url, token, tool)
    except InputError:
        db.rollback()
        db.add(ticket)
        db.commit()
        raise
