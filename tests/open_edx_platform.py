"""Open edX's LTI consumer behind a few routes. It words and signs every launch, and checks all that the tool sends.

Only the routes and what they remember are ours. The package is AGPL, so the product never imports it.
"""

import json
from contextlib import contextmanager
from threading import Thread

import django
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from django.conf import settings
from flask import Flask, abort, redirect, request
from werkzeug.serving import make_server

from tests.lti_platform import MEMBERS, SCORE, posting, rsa_key

# Its modules read the settings as they are imported.
settings.configure(
    PLATFORM_NAME="Open edX",
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
    LOGGING_CONFIG=None,
)
django.setup()

from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer  # noqa: E402
from lti_consumer.lti_1p3.extensions.rest_framework import parsers, serializers  # noqa: E402
from lti_consumer.models import LtiAgsScore  # noqa: E402
from lti_consumer.utils import get_data_from_cache  # noqa: E402

BLOCK = "block-v1:School+AI+2026+type@lti_consumer+block@quiz"
PEOPLE = {
    "0b9e7c52-6d1f-4a0e-9c11-000000000001": ("Teacher", "staff"),
    "0b9e7c52-6d1f-4a0e-9c11-000000000002": ("林晓", "student"),
    "0b9e7c52-6d1f-4a0e-9c11-000000000003": ("Bo", "student"),
}


class OpenEdx:
    def __init__(self, tool):
        self.tool, self.item, self.scores = tool, None, {}
        self.app = app = Flask(__name__)
        app.get("/start")(self.start)
        app.get("/auth")(self.auth)
        app.get("/keys")(self.keys)
        app.post("/return")(self.content_returned)
        app.post("/token")(self.token)
        app.post("/lineitems/1/scores")(self.score)
        app.get("/members")(self.members)

    @contextmanager
    def serving(self):
        server = make_server("127.0.0.1", 0, self.app, threaded=True)
        self.url = f"http://localhost:{server.port}"
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield self
        finally:
            server.shutdown()
            server.server_close()

    def consumer(self):
        launch, choose = f"{self.tool}/lti/launch", f"{self.tool}/lti/choose"
        consumer = LtiAdvantageConsumer(
            iss=self.url,
            lti_oidc_url=f"{self.tool}/lti/login",
            lti_launch_url=launch,
            client_id="edx-client",
            deployment_id="1",
            rsa_key=rsa_key("platform").private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
            rsa_key_id="edx-key",
            redirect_uris=[launch, choose],
            tool_keyset_url=f"{self.tool}/lti/keys",
        )
        consumer.enable_deep_linking(choose, f"{self.url}/return")
        consumer.enable_ags(f"{self.url}/lineitems", f"{self.url}/lineitems/1")
        consumer.enable_nrps(f"{self.url}/members")
        if self.item:
            consumer.set_dl_content_launch_parameters(self.item.get("url"), self.item.get("custom"))
        return consumer

    def start(self):
        user = request.args["user"]
        launch = Lti1p3LaunchData(user, PEOPLE[user][1], "config", BLOCK, message_type=request.args["message"])
        return redirect(self.consumer().prepare_preflight_url(launch))

    def auth(self):
        launch, consumer = get_data_from_cache(request.args["lti_message_hint"]), self.consumer()
        consumer.set_user_data(launch.user_id, launch.user_role, PEOPLE[launch.user_id][0])
        consumer.set_resource_link_claim(launch.resource_link_id)
        consumer.set_context_claim("course-v1:School+AI+2026", context_title="AI")
        consumer.set_launch_presentation_claim("window")
        return posting(request.args["redirect_uri"], consumer.generate_launch_request(request.args))

    def keys(self):
        return self.consumer().get_public_keyset()

    def content_returned(self):
        [item] = self.consumer().check_and_decode_deep_linking_token(request.form["JWT"])
        checked = serializers.LtiDlLtiResourceLinkSerializer(data=item)
        if not checked.is_valid():
            return checked.errors, 400
        self.item = checked.validated_data
        return "Added"

    def token(self):
        return self.consumer().access_token(request.form)

    def needs(self, scope):
        if not self.consumer().check_token(request.headers["Authorization"].removeprefix("Bearer "), [scope]):
            abort(403)

    def score(self):
        self.needs(SCORE)
        if request.content_type != parsers.LineItemScoreParser.media_type:
            abort(415)
        sent = json.loads(request.data)
        checked = serializers.LtiAgsScoreSerializer(self.scores.get(sent["userId"]), data=sent)
        if not checked.is_valid():
            return checked.errors, 400
        self.scores[sent["userId"]] = LtiAgsScore(**checked.validated_data)
        return {}, 201

    def members(self):
        self.needs(MEMBERS)
        members = [{"external_id": user, "name": name, "roles": [role]} for user, (name, role) in PEOPLE.items()]
        course = {"id": request.url, "context": {"id": BLOCK}, "members": members}
        listed = serializers.LtiNrpsContextMembershipPIISerializer(course).data
        return json.dumps(listed, default=list), {"Content-Type": request.headers["Accept"]}
