"""What a launch says, once its signature has been checked."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Final
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

SPEC = "https://purl.imsglobal.org/spec/"
SCORE_SCOPE: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
MEMBERS_SCOPE = f"{SPEC}lti-nrps/scope/contextmembership.readonly"
_ROLES = "http://purl.imsglobal.org/vocab/lis/v2/"
_STAFF = {"Instructor", "ContentDeveloper", "Administrator", "Instructor#TeachingAssistant"}
_ADMINISTRATORS = {f"{_ROLES}{where}/person#Administrator" for where in ("system", "institution")}


def origin(url: str) -> str | None:
    """None unless it is a web address whose host is safe to name in a header."""
    found = re.fullmatch(r"(https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?)([/?][!-~]{0,2000})?", url, re.ASCII)
    return found[1] if found else None


def same_host(one: str, other: str) -> bool:
    return origin(one) is not None and origin(other) is not None and urlsplit(one).hostname == urlsplit(other).hostname


def login_of(platform_id: int, sub: str) -> str:
    return f"lms{platform_id}-{sub}"


def sub_of(login: str) -> str:
    return login.partition("-")[2]


def _web_address(url: str) -> str:
    if not origin(url):
        raise ValueError("it should start with http:// or https://")
    return url


def _in_course(roles: Iterable[str]) -> set[str]:
    """A role at the institution keeps its prefix: to teach one course is not to teach this one."""
    return {re.sub(f"^{re.escape(_ROLES)}membership[#/]", "", role) for role in roles}


def learns(roles: Iterable[str]) -> bool:
    return "Learner" in (held := _in_course(roles)) and not held & _STAFF


def teaches(roles: Iterable[str]) -> bool:
    held = _in_course(roles)
    return bool(held & _STAFF or (held & _ADMINISTRATORS and "Learner" not in held))


Url = Annotated[str, AfterValidator(_web_address)]
UrlIfAny = Annotated[str | None, BeforeValidator(lambda url: url if origin(str(url)) else None)]
Id = Annotated[str, Field(min_length=1, max_length=255)]
Words = Annotated[str, BeforeValidator(lambda text: text[:200] if isinstance(text, str) else "")]
# PHP writes an empty object as [].
_OR_EMPTY = BeforeValidator(lambda value: value or {})


class Message(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Place(Message):
    id: str = Field("", max_length=255)
    title: Words = ""


class Services(Message):
    lineitem: UrlIfAny = None
    context_memberships_url: UrlIfAny = None


class DeepLinking(Message):
    deep_link_return_url: Url
    data: Any = None


class Claims(Message):
    sub: Id
    name: Words = ""
    kind: str = Field(alias=f"{SPEC}lti/claim/message_type")
    deployment: Id = Field(alias=f"{SPEC}lti/claim/deployment_id")
    roles: list[str] = Field(alias=f"{SPEC}lti/claim/roles")
    course: Annotated[Place, _OR_EMPTY] = Field(Place(), alias=f"{SPEC}lti/claim/context")
    resource: Annotated[Place, _OR_EMPTY] = Field(Place(), alias=f"{SPEC}lti/claim/resource_link")
    custom: Annotated[dict[str, Any], _OR_EMPTY] = Field({}, alias=f"{SPEC}lti/claim/custom")
    shown: Annotated[dict[str, Any], _OR_EMPTY] = Field({}, alias=f"{SPEC}lti/claim/launch_presentation")
    platform: Annotated[dict[str, Any], _OR_EMPTY] = Field({}, alias=f"{SPEC}lti/claim/tool_platform")
    grades: Annotated[Services, _OR_EMPTY] = Field(Services(), alias=f"{SPEC}lti-ags/claim/endpoint")
    members: Annotated[Services, _OR_EMPTY] = Field(Services(), alias=f"{SPEC}lti-nrps/claim/namesroleservice")
    deep_linking: DeepLinking | None = Field(None, alias=f"{SPEC}lti-dl/claim/deep_linking_settings")

    def origins(self, issuer: str) -> list[str]:
        """Where the course's pages are. Every hosted Canvas has the same issuer, so that is not enough."""
        urls = (issuer, str(self.shown.get("return_url")), self.grades.lineitem or "")
        return sorted(set(filter(None, map(origin, urls))))
