"""A small OpenID Connect provider on loopback: the code flow with PKCE, signing in whoever `claims` says."""

import base64
import hashlib
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, unquote_plus, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

CLIENT_ID, CLIENT_SECRET = "shortmark", "a+secret/="


class Provider(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.claims, self.requests, self.audience, self.is_down = {}, {}, CLIENT_ID, False
        self.only_in_token, self.only_in_user_info, self.wants_basic = {}, {}, False
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, url = self.server, urlsplit(self.path)
        if provider.is_down:
            self.reply({}, 503)
        elif url.path == "/.well-known/openid-configuration":
            urls = {name: f"{provider.issuer}/{name}" for name in ["authorization", "token", "userinfo"]}
            endpoints = {f"{name}_endpoint": address for name, address in urls.items()}
            self.reply(endpoints | {"issuer": provider.issuer, "jwks_uri": f"{provider.issuer}/keys"})
        elif url.path == "/keys":
            self.reply({"keys": [jwt.algorithms.ECAlgorithm.to_jwk(provider.key.public_key(), as_dict=True)]})
        elif url.path == "/authorization":
            asked, code = dict(parse_qsl(url.query)), secrets.token_hex()
            provider.requests[code] = asked
            back = urlencode({"code": code, "state": asked["state"]})
            self.reply({}, 302, Location=f"{asked['redirect_uri']}?{back}")
        else:
            self.reply(provider.claims | provider.only_in_user_info)

    def do_POST(self):
        provider = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        if self.credentials(form) != [CLIENT_ID, CLIENT_SECRET]:
            return self.reply({"error": "invalid_client"}, 401)
        if challenge.decode().rstrip("=") != provider.requests[form["code"]]["code_challenge"]:
            return self.reply({"error": "invalid_grant"}, 400)
        now = int(time.time())
        claims = provider.claims | {
            "iss": provider.issuer,
            "aud": provider.audience,
            "iat": now,
            "exp": now + 60,
        }
        token = jwt.encode(claims | provider.only_in_token, provider.key, "ES256")
        return self.reply({"access_token": "access", "token_type": "Bearer", "id_token": token})

    def credentials(self, form):
        if not self.server.wants_basic:
            return [form.get("client_id"), form.get("client_secret")]
        pair = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic ")).decode()
        return [unquote_plus(part) for part in pair.split(":")]

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Type": "application/json"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *details):
        pass
