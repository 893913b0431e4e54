"""Dynamic registration: an LMS's administrator pastes one address, which works once."""

import json
import secrets
import time
from hashlib import sha256
from typing import Any

from pydantic import Field

from exgen.course.folder import Course
from exgen.course.schema import lti_tickets
from exgen.course.store import StoreError
from exgen.errors import ExgenError
from exgen.lms.lti import messages, web
from exgen.lms.lti.messages import Address, Id, Message
from exgen.lms.lti.platforms import Platform, check_name, platforms, register, tool_urls

DAYS = 14


class _Product(Message):
    product_family_code: str = ""


class _Configuration(Message):
    issuer: Id
    authorization_endpoint: Address
    token_endpoint: Address
    jwks_uri: Address
    registration_endpoint: Address
    authorization_server: Address = ""
    product: _Product = Field(_Product(), alias="https://purl.imsglobal.org/spec/lti-platform-configuration")


class _Client(Message):
    client_id: Id


def _digest(secret: str) -> str:
    return "invitation:" + sha256(secret.encode(errors="replace")).hexdigest()


def invite(course: Course, origin: str, name: str, *, private: bool = False) -> str:
    """The address to paste. It replaces any earlier one for this name."""
    check_name(name)
    if name in platforms(course):
        raise ExgenError(f"An LMS named `{name}` is already registered. Choose another name, or remove it first.")
    secret, terms = secrets.token_urlsafe(24), {each: json.dumps([name, each]) for each in (False, True)}
    row = {"digest": _digest(secret), "data": terms[private], "expires": time.time() + DAYS * 24 * 3600}
    with course.store.writing() as connection:
        connection.execute(lti_tickets.delete().where(lti_tickets.c.data.in_(terms.values())))
        connection.execute(lti_tickets.insert(), row)
    return f"{origin}/lti/register/{secret}"


def accept(course: Course, origin: str, secret: str, configuration_url: str, token: str) -> Platform:
    """Take up an invitation. One that fails can be tried again."""
    take = lti_tickets.delete().where(lti_tickets.c.digest == _digest(secret), lti_tickets.c.expires > time.time())
    with course.store.writing() as connection:
        ticket = connection.execute(take.returning(lti_tickets)).first()
    if ticket is None:
        raise web.LmsError("This invitation is mistyped, used up or expired. Ask the course's staff for another.")
    try:
        name, private = json.loads(ticket.data)
        return _register(course, origin, name, private, configuration_url, token)
    except StoreError:
        raise
    except ExgenError as error:
        course.store.commit(lambda connection: connection.execute(lti_tickets.insert(), ticket._asdict()))
        raise web.LmsError(str(error)) from None


def _register(course: Course, origin: str, name: str, private: bool, configuration_url: str, token: str) -> Platform:
    if not (token.isascii() and token.isprintable()):
        raise web.LmsError("The LMS's registration token cannot be read.")
    # Canvas wants the token for its configuration too. Its issuer need not be on that host, so this is not asked.
    headers = {"Accept": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    lms = web.read(web.request("GET", configuration_url, private=private, headers=headers), _Configuration)
    addresses = lms.authorization_endpoint, lms.token_endpoint, lms.jwks_uri
    for address in addresses:  # before the LMS is left with a tool that we then refuse
        web.check_address(address, private=private)
    canvas = lms.product.product_family_code == "canvas"
    tool = _description(course, origin, name, "assignment_selection" if canvas else "ContentArea")
    client = web.read(
        web.request("POST", lms.registration_endpoint, private=private, headers=headers, json=tool), _Client
    )
    audience = "" if canvas else lms.authorization_server  # older Canvases refuse the one that they name
    platform = Platform(name, lms.issuer, client.client_id, *addresses, audience, private)
    register(course, platform)
    return platform


def _description(course: Course, origin: str, name: str, placement: str) -> dict[str, Any]:
    urls = tool_urls(origin, name)
    link = {"target_link_uri": urls["launch"], "label": course.title}
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["client_credentials", "implicit"],
        "initiate_login_uri": urls["login"],
        "redirect_uris": [urls["launch"]],
        "client_name": f"exgen: {course.title}",
        "jwks_uri": urls["keys"],
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": f"{messages.SCORE} {messages.RESULTS} {messages.COLUMNS} {messages.MEMBERS}",
        messages.TOOL: {
            "domain": origin.partition("://")[2],
            "target_link_uri": urls["launch"],
            "custom_parameters": messages.CUSTOM,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [
                {"type": "LtiDeepLinkingRequest", **link, "placements": [placement]},
            ],
            "https://canvas.instructure.com/lti/privacy_level": "public",  # or it sends no id that a roster has
        },
    }
