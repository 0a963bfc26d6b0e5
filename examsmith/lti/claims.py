"""The claims of a launch: what the platform says of the user, the course and its own services.

They come in a signed token. `launching` checks the signature, and the models here check the content.
"""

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
# Such as https://lms.example.edu:8443/course?id=2. The first group is all that comes before the path.
_WEB_ADDRESS = re.compile(r"(https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?)([/?][!-~]{0,2000})?", re.ASCII)
_LONGEST_NAME = 200


def origin(url: str) -> str | None:
    """Return a web address's scheme, host and port, or None if they would not be safe to write in a header."""
    found = _WEB_ADDRESS.fullmatch(url)
    return found[1] if found else None


def same_host(url: str, other: str) -> bool:
    return origin(url) is not None and origin(other) is not None and urlsplit(url).hostname == urlsplit(other).hostname


def login_of(platform_id: int, sub: str) -> str:
    """Return our login for a platform's user. `sub` is LTI's word for the platform's own id of that user."""
    return f"lms{platform_id}-{sub}"


def sub_of(login: str) -> str:
    """Return the platform's id of a user, from a login that `login_of` made."""
    return login.partition("-")[2]


def _require_web_address(url: str) -> str:
    if not origin(url):
        raise ValueError("it should start with http:// or https://")
    return url


def _course_roles(roles: Iterable[str]) -> set[str]:
    """Return the short names of the roles in this course, such as Learner.

    A role at the institution keeps its long name, since to teach one course is not to teach this one.
    """
    return {re.sub(f"^{re.escape(_ROLES)}membership[#/]", "", role) for role in roles}


def is_learner(roles: Iterable[str]) -> bool:
    """Tell whether these are the roles of a student in the course who is not also on its staff."""
    names = _course_roles(roles)
    return "Learner" in names and names.isdisjoint(_STAFF)


def is_instructor(roles: Iterable[str]) -> bool:
    """Tell whether these are the roles of the course's staff, or of an administrator who is not a student in it."""
    names = _course_roles(roles)
    if names & _STAFF:
        return True
    return bool(names & _ADMINISTRATORS) and "Learner" not in names


Url = Annotated[str, AfterValidator(_require_web_address)]
UrlIfAny = Annotated[str | None, BeforeValidator(lambda url: url if origin(str(url)) else None)]
Id = Annotated[str, Field(min_length=1, max_length=255)]
Name = Annotated[str, BeforeValidator(lambda text: text[:_LONGEST_NAME] if isinstance(text, str) else "")]
# PHP writes an empty object as [].
_OR_EMPTY = BeforeValidator(lambda value: value or {})


class Message(BaseModel):
    """Any JSON object from a platform. Some platforms write ids as numbers."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


class Place(Message):
    """A course, or the place in it where an activity stands."""

    id: str = Field("", max_length=255)
    title: Name = ""


class Services(Message):
    """The addresses of a gradebook column (in LTI, a line item) and of the course's roster."""

    lineitem: UrlIfAny = None
    context_memberships_url: UrlIfAny = None


class DeepLinking(Message):
    """Where to send an instructor's choice of content, and the `data` that the platform wants back with it."""

    deep_link_return_url: Url
    data: Any = None


class Claims(Message):
    """The claims that we use, under short names."""

    sub: Id
    name: Name = ""
    message_type: str = Field(alias=f"{SPEC}lti/claim/message_type")
    deployment: Id = Field(alias=f"{SPEC}lti/claim/deployment_id")
    roles: list[str] = Field(alias=f"{SPEC}lti/claim/roles")
    course: Annotated[Place, _OR_EMPTY] = Field(Place(), alias=f"{SPEC}lti/claim/context")
    resource: Annotated[Place, _OR_EMPTY] = Field(Place(), alias=f"{SPEC}lti/claim/resource_link")
    custom: Annotated[dict[str, Any], _OR_EMPTY] = Field({}, alias=f"{SPEC}lti/claim/custom")
    presentation: Annotated[dict[str, Any], _OR_EMPTY] = Field({}, alias=f"{SPEC}lti/claim/launch_presentation")
    platform: Annotated[dict[str, Any], _OR_EMPTY] = Field({}, alias=f"{SPEC}lti/claim/tool_platform")
    grades: Annotated[Services, _OR_EMPTY] = Field(Services(), alias=f"{SPEC}lti-ags/claim/endpoint")
    members: Annotated[Services, _OR_EMPTY] = Field(Services(), alias=f"{SPEC}lti-nrps/claim/namesroleservice")
    deep_linking: DeepLinking | None = Field(None, alias=f"{SPEC}lti-dl/claim/deep_linking_settings")

    def origins(self, issuer: str) -> list[str]:
        """Return the origins of the course's pages, which may show ours in a frame.

        The issuer alone is not enough, since every hosted Canvas has the same one.
        """
        urls = (issuer, str(self.presentation.get("return_url")), self.grades.lineitem or "")
        return sorted(set(filter(None, map(origin, urls))))
