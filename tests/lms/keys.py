import json
from functools import cache
from urllib.request import ProxyHandler, build_opener

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.lms.records import new_id
from tests.lms.web import Refusal


@cache
def private_key(number):
    """Kept for the whole run, because making one is slow."""
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


class Key:
    def __init__(self, number):
        self.number, self.id = number, f"key-{new_id()}"

    def public(self):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(private_key(self.number).public_key(), as_dict=True)
        return {"kty": "RSA", "alg": "RS256", "use": "sig", "kid": self.id, "n": key["n"], "e": key["e"]}

    def sign(self, claims, **headers):
        payload = json.dumps(claims).encode()  # jwt.encode would refuse some of the claims that tests alter
        return jwt.api_jws.encode(payload, private_key(self.number), "RS256", {"kid": self.id, **headers})


def verified(token, tool, audience, required):
    """The claims of a token that the tool signed with a key that it publishes now."""
    try:
        key = jwt.PyJWKSet.from_dict(key_set_of(tool))[jwt.get_unverified_header(token)["kid"]]
        options = {"require": ["iat", "exp", *required]}
        return jwt.decode(token, key, ["RS256"], options, audience=audience, issuer=tool.client_id, leeway=5)
    except (jwt.PyJWTError, KeyError, OSError, ValueError) as error:
        raise Refusal(400, f"The tool's token is not valid: {error!r}") from error


def key_set_of(tool):
    if not isinstance(tool.jwks, str):
        return tool.jwks
    with build_opener(ProxyHandler({})).open(tool.jwks, timeout=30) as response:
        return json.load(response)
