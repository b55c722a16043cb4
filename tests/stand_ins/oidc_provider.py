"""An OpenID Connect provider on loopback, on Authlib's server. It signs in whoever is named on its form.

It checks the client's secret, the redirect address and PKCE, and spends each code once.
"""

import secrets
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread

import flask
import requests
from authlib.integrations.flask_oauth2 import AuthorizationServer
from authlib.oauth2.rfc6749 import AuthorizationCodeGrant, ClientMixin
from authlib.oauth2.rfc7636 import CodeChallenge
from authlib.oidc import core
from joserfc.jwk import KeySet
from werkzeug.serving import make_server

FORM = (
    '<link rel="icon" href="data:,"><form method="post"><input name="sub"><button>Authorize</button></form>'
)


@dataclass
class Client(ClientMixin):
    id: str
    secret: str
    callback: str

    def get_client_id(self):
        return self.id

    def get_allowed_scope(self, scope):
        return scope

    def check_redirect_uri(self, redirect_uri):
        return redirect_uri == self.callback

    def check_client_secret(self, client_secret):
        return client_secret == self.secret

    def check_endpoint_auth_method(self, method, endpoint):
        return method == "client_secret_basic"

    def check_response_type(self, response_type):
        return response_type == "code"

    def check_grant_type(self, grant_type):
        return grant_type == "authorization_code"


class Code(core.AuthorizationCodeMixin):
    def __init__(self, code, request):
        self.code, self.subject, self.asked = code, request.user, dict(request.args)
        self.code_challenge = self.asked["code_challenge"]
        self.code_challenge_method = self.asked["code_challenge_method"]

    def get_redirect_uri(self):
        return self.asked["redirect_uri"]

    def get_scope(self):
        return self.asked["scope"]

    def get_nonce(self):
        return self.asked["nonce"]

    def get_auth_time(self):
        return None


class Grant(AuthorizationCodeGrant):
    def save_authorization_code(self, code, request):
        self.server.codes[code] = Code(code, request)

    def query_authorization_code(self, code, client):
        return self.server.codes.get(code)

    def delete_authorization_code(self, authorization_code):
        del self.server.codes[authorization_code.code]

    def authenticate_user(self, authorization_code):
        return authorization_code.subject


class IdTokens(core.OpenIDCode):
    def exists_nonce(self, nonce, request):
        return False

    def get_client_claims(self, client):
        return {"iss": self.server.url} | self.server.spoiled.get("claims", {})

    def generate_user_info(self, user, scope, claims):
        return core.UserInfo(sub=user, preferred_username=user, email=user, email_verified=True)


class Provider(AuthorizationServer):
    def __init__(self):
        self.app, self.url, self.clients, self.codes = flask.Flask(__name__), "", {}, {}
        # By path, a function that rewrites its JSON answer. Under "claims", what to put in ID tokens.
        self.spoiled = {}
        keys = KeySet.generate_key_set("RSA", 2048, count=1)
        super().__init__(self.app, self.clients.get, lambda token, request: None, lambda: keys)
        self.register_grant(Grant, [IdTokens(require_nonce=True), CodeChallenge()])
        self.app.get("/.well-known/openid-configuration")(self._describe)
        self.app.get("/jwks")(lambda: keys.as_dict(private=False))
        self.app.route("/authorize", methods=["GET", "POST"])(self._authorize)
        self.app.post("/token")(self.create_token_response)
        self.app.after_request(self._spoil)

    def register(self, callback):
        """Returns the client's id and secret."""
        client = Client(secrets.token_hex(8), secrets.token_urlsafe(), callback)
        self.clients[client.id] = client
        return client.id, client.secret

    def answer(self, address, **form):
        """Fills in its form, and returns the address to which it sends the browser back."""
        return requests.post(address, data=form, allow_redirects=False).headers["Location"]

    def _describe(self):
        paths = {
            "issuer": "",
            "authorization_endpoint": "/authorize",
            "token_endpoint": "/token",
            "jwks_uri": "/jwks",
        }
        return {name: self.url + path for name, path in paths.items()}

    def _authorize(self):
        if flask.request.method == "GET":
            return FORM
        subject = flask.request.form.get("sub")
        return self.create_authorization_response(
            grant=self.get_consent_grant(end_user=subject), grant_user=subject
        )

    def _spoil(self, response):
        spoil = self.spoiled.get(flask.request.path)
        return flask.jsonify(spoil(response.get_json())) if spoil else response


@contextmanager
def running_provider():
    provider = Provider()
    server = make_server("127.0.0.1", 0, provider.app, threaded=True)
    # By this name it is another site than the product at 127.0.0.1, as cookies and policies see it.
    provider.url = f"http://localhost:{server.server_port}"
    Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield provider
    finally:
        server.shutdown()
        server.server_close()
