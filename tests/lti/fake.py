"""A local LMS that behaves as Canvas or as Moodle does, and is as strict as either."""

import json
import secrets
import sys
import threading
import time
import traceback
from collections import Counter
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
LIS = "http://purl.imsglobal.org/vocab/lis/v2/"
SCOPES = {"scores": "score", "results": "result.readonly", "items": "lineitem.readonly"}

# The frame in which Canvas keeps data for tools, by their origin.
STORAGE = """<script>
const kept = {};
addEventListener("message", ({data, origin, source}) => {
  if (data.subject === "lti.put_data") kept[origin + data.key] = data.value;
  const reply = {...data, subject: data.subject + ".response", value: kept[origin + data.key] ?? null};
  source.postMessage(reply, origin);
});
</script>"""


@cache
def rsa(kid):
    return RSAKey.generate_key(2048, {"kid": kid, "alg": "RS256"})


class Refuse(Exception):
    def __init__(self, status, text="", headers=None):
        self.reply = status, text, headers or {}


def insist(condition, status, text):
    if not condition:
        raise Refuse(status, text)


class Lms:
    def __init__(self, kind):
        self.kind, self.canvas, self.client_id = kind, kind == "canvas", secrets.token_hex(6)
        self._servers = [self._listen(), self._listen()]
        self.url, sso = (f"http://127.0.0.1:{server.server_port}" for server in self._servers)
        self.sso = sso if self.canvas else self.url
        self.issuer = "https://canvas.instructure.com" if self.canvas else self.url
        self.site = secrets.token_hex(16)
        self.audience = f"{self.url}/token"
        self.published, self.signing = ["past", "present", "future"] if self.canvas else ["present"], "present"
        self.tool = None  # its login, launch and keys addresses
        self.key_set = lambda: httpx.get(self.tool["keys"], trust_env=False, verify=False).json()
        self.people, self.columns, self.links, self.cells = {}, {}, {}, {}
        self.hints, self.tokens, self.allowed = {}, {}, {*SCOPES.values(), "contextmembership.readonly"}
        self.attempts, self.most_attempts, self.unpublished = Counter(), None, set()
        self.storage, self.mute, self.anonymous, self.invitation = self.canvas, False, False, secrets.token_hex(8)
        self.calls, self.connections, self.posts, self.lock = Counter(), 0, [], threading.Lock()
        self.handling = set()
        self.before = lambda route, body: None  # a test's chance to refuse or to stall

    def _listen(self):
        lms = self

        class Handler(BaseHTTPRequestHandler):
            def setup(self):
                lms.connections += 1
                super().setup()

            def respond(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
                lms.handling.add(self)
                try:
                    status, content, headers = lms.answer(self.path, self.headers, body)
                except Refuse as refusal:
                    status, content, headers = refusal.reply
                finally:
                    lms.handling.remove(self)
                text = content if isinstance(content, str) else json.dumps(content)
                self.send_response(status)
                media = "text/html" if text.startswith("<") else "application/json"
                for name, value in ({"Content-Type": media, "Content-Length": len(text.encode())} | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(text.encode())

            do_GET = do_POST = respond

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.handle_error = lambda *_: isinstance(sys.exception(), ConnectionError) or traceback.print_exc()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return server

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    @property
    def registration(self):
        """The options of `exgen lti add`."""
        urls = ["--auth-url", f"{self.sso}/auth", "--token-url", f"{self.url}/token", "--keys-url", f"{self.url}/keys"]
        return ["--issuer", self.issuer, "--client-id", self.client_id, *urls, "--private"]

    def rebuild(self):
        """Install it anew at the same address."""
        self.client_id, self.site = secrets.token_hex(6), secrets.token_hex(16)
        self.people, self.cells, self.tokens = {}, {}, {}

    def join(self, number="", role="Learner", **told):
        """A new account's id."""
        account = secrets.token_hex(8) if self.canvas else str(len(self.people) + 3)
        self.people[account] = {"role": role, "number": number, "name": f"Person {number or account}"} | told
        return account

    def add_column(self, resource="", most=100):
        number = len(self.columns) + 1
        self.columns[number] = {"resourceId": resource, "scoreMaximum": most, "label": "A column"}
        return number

    def column_url(self, number=None):
        if self.canvas:
            return f"{self.url}/api/lti/courses/1/items" + (f"/{number}" if number else "")
        return f"{self.url}/services.php/items" + (f"/{number}/lineitem" if number else "") + "?type_id=1"

    def grade(self, column, account):
        return self.cells.get((column, account), {}).get("grade")

    def begin(self, account, assignment=None, *, picking=False, change=None, key=None):
        """The fields that the LMS's page sends to the tool's login. `change` edits the claims that follow."""
        self.hints[hint := secrets.token_hex(8)] = account, assignment, picking, change or {}, key
        fields = {"iss": self.issuer, "client_id": self.client_id, "login_hint": account, "lti_message_hint": hint}
        return fields | ({"lti_storage_target": "forwarding"} if self.storage else {})

    def page(self, *args, **options):
        """The address of a page that launches the tool in a frame."""
        return f"{self.url}/page?{urlencode(self.begin(*args, **options))}"

    def answer(self, target, headers, body):
        parts = urlsplit(target)
        steps, query = parts.path.strip("/").split("/"), dict(parse_qsl(parts.query))
        route = next((step for step in reversed(steps) if hasattr(self, f"on_{step}")), None)
        insist(route, 404, "no such page")
        self.calls[route] += 1
        self.before(route, body)
        bearer = headers.get("authorization", "").removeprefix("Bearer ")
        if route in (*SCOPES, "members"):
            insist(self.tokens.get(bearer) == SCOPES.get(route, "contextmembership.readonly"), 401, "wrong token")
            insist(self.canvas or route == "members" or query.get("type_id") == "1", 400, "no type_id")
        column = int(steps[steps.index("items") + 1]) if route in ("scores", "results") else None
        insist(column is None or self.columns.get(column), 404, "no such line item")
        reply = getattr(self, f"on_{route}")(query=query, body=body, bearer=bearer, column=column, headers=headers)
        return reply if isinstance(reply, tuple) else (200, reply, {})

    def on_keys(self, **_):
        return {"keys": [rsa(kid).as_dict(private=False) for kid in self.published]}

    def on_configuration(self, bearer, **_):
        insist(not self.canvas or bearer == self.invitation, 401, "no registration token")
        return {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.sso}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "registration_endpoint": f"{self.url}/registrations",
            "authorization_server": "sso.canvaslms.com" if self.canvas else None,
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {"product_family_code": self.kind},
        }

    def on_registrations(self, bearer, body, **_):
        insist(bearer == self.invitation, 401, "no registration token")
        tool = json.loads(body)
        about = tool["https://purl.imsglobal.org/spec/lti-tool-configuration"]
        insist(about["domain"] == urlsplit(about["target_link_uri"]).netloc, 400, "domain_targetlinkuri_mismatch")
        insist(tool["token_endpoint_auth_method"] == "private_key_jwt", 400, "invalid_token_endpoint_auth_method")
        placement = "assignment_selection" if self.canvas else "ContentArea"
        insist(about["messages"][0]["placements"] == [placement], 422, "unknown placement")
        self.tool = {"login": tool["initiate_login_uri"], "launch": tool["redirect_uris"][0], "keys": tool["jwks_uri"]}
        self.allowed = {scope.rpartition("/")[2] for scope in tool["scope"].split()}
        public = about.get("https://canvas.instructure.com/lti/privacy_level") == "public"
        self.anonymous = not (public if self.canvas else "name" in about["claims"])
        return tool | {"client_id": self.client_id}

    def on_page(self, query, **_):
        """The storage frame loads first, and then the tool's."""
        storage = f"{self.sso}/{'keys' if self.mute else 'storage'}"
        form = _form(query.pop("action", self.tool["login"]), query, 'target="tool"', send=False)
        frames = '<iframe name="tool" width="900" height="700"></iframe>'
        return f'{form}{frames}<iframe name="forwarding" src="{storage}" onload="document.forms[0].submit()"></iframe>'

    def on_storage(self, **_):
        return STORAGE

    def on_auth(self, query, **_):
        insist(query["lti_message_hint"] in self.hints, 400, "that hint is used up")
        hint = query["lti_message_hint"]
        account, assignment, picking, change, key = self.hints.pop(hint)
        asked = query["client_id"], query["redirect_uri"], query["login_hint"], query["response_mode"], query["scope"]
        insist(asked == (self.client_id, self.tool["launch"], account, "form_post", "openid"), 400, "bad request")
        claims = self._claims(account, assignment, picking) | {"nonce": query["nonce"]} | change
        claims = {name: value for name, value in claims.items() if value is not None}
        token = jwt.encode({"alg": "RS256", "kid": self.signing}, claims, key or rsa(self.signing))
        storage = {"lti_storage_target": "forwarding"} if self.storage else {}
        return _form(query["redirect_uri"], {"id_token": token, "state": query["state"]} | storage)

    def _told(self, account):
        person = self.people[account]
        return {} if self.anonymous else {name: person[name] for name in ("name", "email") if name in person}

    def _claims(self, account, assignment, picking):
        person, now = self.people[account], int(time.time())
        grades = {"lineitems": self.column_url()}
        if assignment in self.links:
            grades["lineitem"] = self.column_url(self.links[assignment])
        custom = {"login": person.get("login", "$User.username"), "lms_id": "$Canvas.user.id"}
        claims = self._told(account) | {
            "iss": self.issuer,
            "aud": [self.client_id] if self.canvas else self.client_id,
            "sub": account,
            "iat": now,
            "exp": now + (3600 if self.canvas else 60),
            CLAIM + "version": "1.3.0",
            CLAIM + "message_type": "LtiDeepLinkingRequest" if picking else "LtiResourceLinkRequest",
            CLAIM + "deployment_id": "1",
            CLAIM + "roles": [LIS + "institution/person#Instructor", LIS + "membership#" + person["role"]],
            CLAIM + "context": {"id": "2", "title": "Theory <101>"},
            CLAIM + "tool_platform": {"product_family_code": self.kind, "guid": self.site},
            CLAIM + "lis": {"person_sourcedid": "$Person.sourcedId" if self.anonymous else person["number"] or None},
            CLAIM + "custom": custom | ({"assignment": assignment} if assignment else {}),
            "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": grades,
        }
        if picking:
            claims[DEEP + "deep_linking_settings"] = {"deep_link_return_url": f"{self.url}/picked", "data": "opaque"}
        if self.canvas or not picking:
            roster = {"context_memberships_url": f"{self.url}/members"}
            claims["https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"] = roster
        return claims

    def _from_tool(self, token, audience):
        try:
            claims = jwt.decode(token, KeySet.import_key_set(self.key_set()), ["RS256"]).claims
        except Exception as error:
            raise Refuse(400, f"invalid_client: {error}") from None
        insist(
            (claims["iss"], claims["sub"], claims["aud"]) == (self.client_id, self.client_id, audience), 400, "whose?"
        )
        insist(claims["iat"] <= time.time() < min(claims["exp"], claims["iat"] + 300), 400, "out of date")
        return claims

    def on_picked(self, body, **_):
        claims = self._from_tool(dict(parse_qsl(body))["JWT"], self.issuer)
        insist((claims[DEEP + "data"], claims[CLAIM + "deployment_id"]) == ("opaque", "1"), 400, "not our request")
        for item in claims[DEEP + "content_items"]:
            most = item["lineItem"]["scoreMaximum"]
            insist(self.canvas or most == int(most), 400, "Invalid grade value")
            self.links[item["custom"]["assignment"]] = self.add_column(item["lineItem"]["resourceId"], most)
        return "<h1>Saved</h1>"

    def on_token(self, body, **_):
        form = dict(parse_qsl(body))
        self._from_tool(form["client_assertion"], self.audience)
        scope = form["scope"].rpartition("/")[2]
        insist(scope in self.allowed, 400, "invalid_scope")
        self.tokens[token := secrets.token_hex(8)] = scope
        return {"access_token": token, "expires_in": 3600}

    def _paged(self, everything, query, url, wrap=list):
        size = min(int(query.get("limit", 50)), 50) if self.canvas else int(query.get("limit", len(everything) + 1))
        start = int(query["Page"].removeprefix("At")) if "Page" in query else int(query.get("from", 0))
        onward = query | ({"Page": f"At{start + size}"} if self.canvas else {"from": start + size})
        link = f'<{url}>; rel="first", <{url.partition("?")[0]}?{urlencode(onward)}>; rel="next"'
        return 200, wrap(everything[start : start + size]), {"Link": link} if everything[start + size :] else {}

    def on_members(self, query, headers, **_):
        insist(headers["accept"] == "application/vnd.ims.lti-nrps.v2.membershipcontainer+json", 406, "")
        members = [
            self._told(account)
            | {"user_id": account, "roles": [(LIS + "membership#") * self.canvas + person["role"]]}
            | {"status": person.get("status", "Active")}
            | ({} if self.anonymous else {"lis_person_sourcedid": person["number"] or None})
            | ({} if self.canvas or "login" not in person else {"ext_user_username": person["login"]})
            for account, person in self.people.items()
        ]
        return self._paged(members, query, f"{self.url}/members", lambda page: {"members": page})

    def on_items(self, query, **_):
        items = [column | {"id": self.column_url(number)} for number, column in self.columns.items() if column]
        return self._paged(items, query, self.column_url())

    def on_results(self, query, column, **_):
        grade, most = self.grade(column, query["user_id"]), self.columns[column]["scoreMaximum"]
        return [] if grade is None else [{"userId": query["user_id"], "resultScore": grade, "resultMaximum": most}]

    def on_scores(self, body, column, headers, **_):
        insist(headers["content-type"] == "application/vnd.ims.lis.v1.score+json", 400, "wrong type")
        score = json.loads(body)
        account, stamp = score["userId"], datetime.fromisoformat(score["timestamp"]).timestamp()
        insist(score["activityProgress"] and ("scoreGiven" not in score or score["scoreMaximum"]), 400, "incomplete")
        insist(self.people.get(account, {}).get("role") == "Learner", 422 if self.canvas else 400, "not a student")
        with self.lock:
            last = self.cells.get((column, account), {}).get("stamp", 0)
            if self.canvas:
                insist(stamp >= last, 400, "timestamp before last updated timestamp")
                insist(column not in self.unpublished, 422, "This assignment is still unpublished")
                if score.get("https://canvas.instructure.com/lti/submission", {}).get("new_submission", True):
                    insist(self.attempts[column, account] != self.most_attempts, 422, "no attempts are left")
                    self.attempts[column, account] += 1
            else:  # whole seconds, and it keeps the time of delivery
                insist(int(stamp) > int(last), 409, "Refusing score with an earlier timestamp")
                stamp = time.time()
            grade = None
            if "scoreGiven" in score and score["gradingProgress"] in ("FullyGraded", *["PendingManual"] * self.canvas):
                share = score["scoreGiven"] / score["scoreMaximum"]
                grade = round((share if self.canvas else min(share, 1)) * self.columns[column]["scoreMaximum"], 5)
            self.cells[column, account] = {"grade": grade, "stamp": stamp}
            self.posts.append(score)
        return {}


def _form(action, fields, more="", send=True):
    inputs = "".join(f'<input type="hidden" name="{name}" value="{escape(value)}">' for name, value in fields.items())
    script = "<script>document.forms[0].submit()</script>" * send
    return f'<form method="post" action="{escape(action)}" {more}>{inputs}</form>{script}'
