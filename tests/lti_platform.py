"""A platform that keeps Moodle's rules, or Canvas's for scores. It is `localhost`, and the tool is 127.0.0.1."""

import json
import time
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from secrets import token_hex
from threading import Event, Thread

import jwt
import requests
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, make_response, render_template_string, request
from werkzeug.serving import make_server

SPEC = "https://purl.imsglobal.org/spec/"
LTI, SCORE = f"{SPEC}lti/claim/", f"{SPEC}lti-ags/scope/score"
MEMBERS, TOOL = f"{SPEC}lti-nrps/scope/contextmembership.readonly", f"{SPEC}lti-tool-configuration"
CANVAS = "https://canvas.instructure.com/lti/submission"
PEOPLE = {"2": ("Teacher", "Instructor"), "3": ("林晓", "Learner"), "4": ("<b>Bo", "Learner"), "5": ("=1+1", "Learner")}
_FORM = """<form method="post" action="{{ to }}">{% for name, value in fields.items() %}
<input type="hidden" name="{{ name }}" value="{{ value }}">{% endfor %}</form>
<script>document.forms[0].submit()</script>"""


@cache
def rsa_key(name):
    return rsa.generate_private_key(65537, 2048)


def posting(to, fields):
    return render_template_string(_FORM, to=to, fields=fields)


class Platform:
    def __init__(self):
        self.client_id, self.tool, self.canvas = token_hex(8), None, False
        self.items, self.hints, self.tokens, self.assertions = [], {}, {}, set()
        self.grades, self.posts, self.fetched = {}, [], 0
        self.submissions, self.attempts_allowed = {}, None
        """Canvas's: when each of a user's submissions was made, and how many she may make."""
        self.configured = {}
        """What its OpenID configuration says otherwise."""
        self.troubles = []
        """What the next posts of a score meet: a reply, or a function that is called first."""
        self.changed = Event()
        self.app = app = Flask(__name__)
        app.get("/configuration")(self.configuration)
        app.post("/registration")(self.registration)
        app.get("/certs")(self.certs)
        app.get("/course")(self.course)
        app.get("/start")(self.start)
        app.route("/auth", methods=["GET", "POST"])(self.auth)
        app.post("/return")(self.content_returned)
        app.post("/token")(self.token)
        app.post("/lineitems/<item>/lineitem/scores")(self.scores)
        app.get("/members")(self.members)

    @contextmanager
    def serving(self, port=0):
        server = make_server("127.0.0.1", port, self.app, threaded=True)
        self.port, self.url = server.port, f"http://localhost:{server.port}"
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield self
        finally:
            server.shutdown()
            server.server_close()

    def configuration(self):
        self.fetched += 1
        paths = {"authorization_endpoint": "auth", "token_endpoint": "token", "registration_endpoint": "registration"}
        addresses = {name: f"{self.url}/{path}" for name, path in (paths | {"jwks_uri": "certs"}).items()}
        return {"issuer": self.url} | addresses | self.configured

    def registration(self):
        if request.headers.get("Authorization") != "Bearer granted":
            return "missing_registration_token", 401
        tool = request.json
        assert "id_token" in tool["response_types"] and tool["token_endpoint_auth_method"] == "private_key_jwt"
        assert tool[TOOL]["domain"] == tool[TOOL]["target_link_uri"].split("/")[2] and tool["client_name"]
        self.tool = tool
        return tool | {"client_id": self.client_id, TOOL: tool[TOOL] | {"deployment_id": "7"}}

    def certs(self):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(rsa_key("platform").public_key(), as_dict=True)
        return {"keys": [key | {"kid": "one", "alg": "RS256", "use": "sig"}]}

    def from_tool(self, token, audience):
        if not hasattr(self, "tool_keys"):
            self.tool_keys = jwt.PyJWKSet.from_dict(requests.get(self.tool["jwks_uri"], timeout=10).json())
        key = self.tool_keys[jwt.get_unverified_header(token)["kid"]]
        return jwt.decode(token, key, ["RS256"], audience=audience, issuer=self.client_id)

    def course(self):
        """A page of the course, with the tool in a frame."""
        page = '<iframe title="tool" width="1000" height="700" src="/start?{{ query }}"></iframe>'
        response = make_response(render_template_string(page, query=request.query_string.decode()))
        response.set_cookie("moodle", request.args["user"], samesite="Lax")
        return response

    def login_fields(self, user, item=None, link="1", course="1"):
        """With no item, it is for deep linking."""
        self.hints[hint := token_hex(4)] = user, item, link, course
        target = (
            self.tool[TOOL]["messages"][0]["target_link_uri"] if item is None else self.tool[TOOL]["target_link_uri"]
        )
        named = {"iss": self.url, "client_id": self.client_id, "lti_deployment_id": "7"}
        return named | {"target_link_uri": target, "login_hint": user, "lti_message_hint": json.dumps({"id": hint})}

    def start(self):
        return posting(self.tool["initiate_login_uri"], self.login_fields(**request.args))

    def claims(self, asked):
        """A hint is good for one launch."""
        user, item, link, course = self.hints.pop(json.loads(asked["lti_message_hint"])["id"], None) or abort(400)
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        assert (fixed | {"client_id": self.client_id, "login_hint": user}).items() <= dict(asked).items()
        assert asked["redirect_uri"] in self.tool["redirect_uris"]
        now, (name, role) = int(time.time()), PEOPLE[user]
        claims = {"iss": self.url, "aud": self.client_id, "sub": user, "name": name, "nonce": asked["nonce"]}
        claims |= {"iat": now, "exp": now + 60, f"{LTI}deployment_id": "7", f"{LTI}version": "1.3.0"}
        claims[f"{LTI}roles"] = [f"http://purl.imsglobal.org/vocab/lis/v2/membership#{role}"]
        claims[f"{LTI}context"] = {"id": course, "title": f"Course {course}"}
        claims[f"{LTI}tool_platform"] = {"product_family_code": "canvas" if self.canvas else "moodle"}
        if item is None:
            settings = {"accept_types": ["ltiResourceLink"], "accept_presentation_document_targets": ["iframe"]}
            settings |= {"deep_link_return_url": f"{self.url}/return?course=1&sesskey=a", "data": "echo"}
            kind = {f"{LTI}message_type": "LtiDeepLinkingRequest"}
            return claims | kind | {f"{SPEC}lti-dl/claim/deep_linking_settings": settings}
        line_item = f"{self.url}/lineitems/{course}-{link}/lineitem?type_id=7"
        return claims | {
            f"{LTI}message_type": "LtiResourceLinkRequest",
            f"{LTI}resource_link": {"id": link, "title": self.items[int(item)]["title"]},
            f"{LTI}custom": self.items[int(item)]["custom"],
            f"{SPEC}lti-ags/claim/endpoint": {"scope": [SCORE], "lineitem": line_item},
            f"{SPEC}lti-nrps/claim/namesroleservice": {"context_memberships_url": f"{self.url}/members"},
        }

    def sign(self, claims, key="platform"):
        return jwt.encode(claims, rsa_key(key), "RS256", {"kid": "one"})

    def auth(self):
        if "moodle" not in request.cookies:
            return abort(403) if "repost" in request.form else posting(request.full_path, {"repost": 1})
        asked = request.args
        return posting(asked["redirect_uri"], {"id_token": self.sign(self.claims(asked)), "state": asked["state"]})

    def content_returned(self):
        answer = self.from_tool(request.form["JWT"], self.url)
        assert (answer[f"{LTI}message_type"], answer[f"{LTI}deployment_id"]) == ("LtiDeepLinkingResponse", "7")
        assert (answer[f"{SPEC}lti-dl/claim/data"], request.args["sesskey"]) == ("echo", "a")
        (item,) = answer[f"{SPEC}lti-dl/claim/content_items"]
        assert item["type"] == "ltiResourceLink" and item["lineItem"]["scoreMaximum"] in range(1, 101)
        assert item.get("url") == (self.tool[TOOL]["target_link_uri"] if self.canvas else None)
        self.items.append(item)
        return "<h1>Added</h1>"

    def token(self):
        assertion = self.from_tool(request.form["client_assertion"], f"{self.url}/token")
        assert request.form["grant_type"] == "client_credentials" and assertion["sub"] == self.client_id
        assert assertion["jti"] not in self.assertions and request.form["scope"] in self.tool["scope"].split()
        self.assertions.add(assertion["jti"])
        self.tokens[token := token_hex(8)] = request.form["scope"]
        return {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def needs(self, scope):
        if self.tokens.get(request.headers.get("Authorization", "").removeprefix("Bearer ")) != scope:
            abort(401)

    def scores(self, item):
        self.needs(SCORE)
        assert (request.content_type, request.args["type_id"]) == ("application/vnd.ims.lis.v1.score+json", "7")
        self.posts.append(score := json.loads(request.data))
        trouble = self.troubles.pop(0) if self.troubles else None
        if reply := (trouble() if callable(trouble) else trouble):
            return reply
        if PEOPLE[score["userId"]][1] != "Learner":
            abort(422 if self.canvas else 400)
        stamp, (_, last) = datetime.fromisoformat(score["timestamp"]), self.grades.get((item, score["userId"]), (0, 0))
        if self.canvas and stamp.timestamp() < last:
            return {"errors": {"message": "Provided timestamp is before last updated timestamp"}}, 400
        if not self.canvas and int(stamp.timestamp()) <= int(last):
            abort(409)
        if self.canvas and score.get(CANVAS, {}).get("new_submission", True):
            made = self.submissions.setdefault(score["userId"], [])
            if len(made) == self.attempts_allowed:
                return {"errors": {"message": "The maximum number of allowed attempts has been reached"}}, 422
            when = score.get("submission", {}).get("submittedAt")
            made.append(datetime.fromisoformat(when).timestamp() if when else time.time())
        is_graded = score["gradingProgress"] == "FullyGraded" and "scoreGiven" in score
        share = score["scoreGiven"] / score["scoreMaximum"] if is_graded else None
        self.grades[item, score["userId"]] = share, stamp.timestamp()
        self.changed.set()
        return ""

    def members(self):
        self.needs(MEMBERS)
        assert request.headers["Accept"] == "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
        first = request.args.get("from", 0, int)
        everyone = [{"user_id": sub, "name": name, "roles": [role]} for sub, (name, role) in PEOPLE.items()]
        onward = {"Link": f'<{self.url}/members?from={first + 2}>; rel="next"'} if first + 2 < len(everyone) else {}
        return {"members": everyone[first : first + 2]}, onward

    def gradebook(self, item="1-1"):
        return {user: share for (column, user), (share, _) in self.grades.items() if column == item}

    def wait_for(self, gradebook):
        while self.gradebook() != gradebook:
            assert self.changed.wait(30), self.gradebook()
            self.changed.clear()
