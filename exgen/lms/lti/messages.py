"""What an LMS says, as far as exgen listens."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from exgen.course.students import Student

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"

SCORE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
RESULTS = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
COLUMNS = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"

RESOURCE = "exgen:"  # starts the resource id of an assignment's column
CUSTOM = {"login": "$User.username", "lms_id": "$Canvas.user.id"}  # ids that a roster file may have


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it has a control character")
    return text


Id = Annotated[str, Field(min_length=1, max_length=255), AfterValidator(_printable)]
Address = Annotated[str, Field(max_length=2000), AfterValidator(_printable)]
Text = Annotated[str, AfterValidator(lambda text: " ".join(text.replace("\0", "").split())[:255])]
Role = Literal["student", "staff"]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        """For what is absent some send null, and PHP an empty list."""
        return (
            {key: value for key, value in data.items() if value not in (None, [])} if isinstance(data, dict) else data
        )


def role_in_course(roles: Iterable[str]) -> Role | None:
    """Roles in the institution say nothing of this course. Open edX calls students who moderate its forum assistants.

    >>> lis = "http://purl.imsglobal.org/vocab/lis/v2/"
    >>> role_in_course([lis + "institution/person#Instructor", "Learner"])
    'student'
    >>> role_in_course([lis + "membership#Learner", lis + "membership/Instructor#TeachingAssistant"])
    'student'
    """
    names = {re.sub(r"^https?://purl\.imsglobal\.org/vocab/lis/v2/membership[#/]", "", role) for role in roles}
    kinds = {name.partition("#")[0] for name in names}
    if "Instructor" in names:
        return "staff"
    if "Learner" in kinds:
        return "student"
    return "staff" if kinds & {"Instructor", "Administrator"} else None


class Person(Message):
    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""
    email: Text = ""

    def as_student(self, number: str, login: str, lms_id: str = "") -> Student:
        # A variable that the LMS does not know comes back as it was written.
        number, login, lms_id = ("" if id.startswith("$") else id for id in (number, login, lms_id))
        name = self.name or f"{self.given_name} {self.family_name}".strip()
        return Student("", name, self.given_name, self.family_name, number, login, self.email, lms_id)


class Enrolled(Person):
    user_id: Id
    roles: tuple[str, ...] = ()
    status: str = "Active"
    lis_person_sourcedid: Text = ""
    ext_user_username: Text = ""  # Moodle's

    @property
    def student(self) -> Student:
        return self.as_student(self.lis_person_sourcedid, self.ext_user_username)


class Roster(Message):
    members: tuple[Enrolled, ...] = ()


class Column(Message):
    id: Address
    resource: Text = Field("", alias="resourceId")


class Result(Message):
    account: str = Field(alias="userId")
    score: float | None = Field(None, alias="resultScore")
    out_of: float = Field(1, alias="resultMaximum")


class LmsCourse(Message):
    id: Id
    title: Text = ""
    label: Text = ""


class Details(Message):
    """The lesser claims of a launch, each of which has some of these."""

    person_sourcedid: Text = ""
    user_username: Text = ""
    return_url: str = ""
    product_family_code: str = ""
    guid: Text = ""
    lineitem: Address = ""
    lineitems: Address = ""
    context_memberships_url: Address = ""


class Custom(Message):
    assignment: Annotated[str, AfterValidator(_printable)] = ""
    login: Text = ""
    lms_id: Text = ""


class Picking(Message):
    deep_link_return_url: Address
    data: str | None = None


class Launch(Person):
    iss: str
    aud: str | tuple[str, ...]
    azp: str = ""
    exp: float = Field(allow_inf_nan=False)
    iat: float = Field(allow_inf_nan=False)
    nbf: float = 0
    nonce: str
    sub: Id
    version: Literal["1.3.0"] = Field(alias="https://purl.imsglobal.org/spec/lti/claim/version")
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(
        alias="https://purl.imsglobal.org/spec/lti/claim/message_type"
    )
    deployment: Id = Field(alias="https://purl.imsglobal.org/spec/lti/claim/deployment_id")
    roles: tuple[str, ...] = Field((), alias="https://purl.imsglobal.org/spec/lti/claim/roles")
    context: LmsCourse = Field(alias="https://purl.imsglobal.org/spec/lti/claim/context")
    custom: Custom = Field(Custom(), alias="https://purl.imsglobal.org/spec/lti/claim/custom")
    lis: Details = Field(Details(), alias="https://purl.imsglobal.org/spec/lti/claim/lis")
    ext: Details = Field(Details(), alias="https://purl.imsglobal.org/spec/lti/claim/ext")
    presentation: Details = Field(Details(), alias="https://purl.imsglobal.org/spec/lti/claim/launch_presentation")
    lms: Details = Field(Details(), alias="https://purl.imsglobal.org/spec/lti/claim/tool_platform")
    grades: Details = Field(Details(), alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint")
    roster: Details = Field(Details(), alias="https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice")
    picking: Picking | None = Field(None, alias="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings")

    @property
    def role(self) -> Role | None:
        return role_in_course(self.roles)

    @property
    def student(self) -> Student:
        return self.as_student(
            self.lis.person_sourcedid, self.custom.login or self.ext.user_username, self.custom.lms_id
        )
