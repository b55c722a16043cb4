"""Digest authentication as Baikal asks for it (RFC 7616, MD5), in front of any answer."""

import hashlib
from urllib.request import parse_http_list, parse_keqv_list

REALM = "BaikalDAV"


def _md5(*parts):
    return hashlib.md5(":".join(parts).encode()).hexdigest()


class DigestGate:
    """An answer for `website`. Change `nonce` to make the old one stale."""

    def __init__(self, username, password, answer):
        self.secret, self.answer, self.nonce = _md5(username, REALM, password), answer, "first"

    def __call__(self, visit):
        if self._is_signed(visit):
            return self.answer(visit)
        challenge = f'Digest realm="{REALM}",qop="auth",nonce="{self.nonce}",opaque="0ab"'
        return visit.reply(401, WWW_Authenticate=challenge)

    def _is_signed(self, visit):
        scheme, _, rest = visit.headers.get("Authorization", "").partition(" ")
        if scheme != "Digest":
            return False
        given = parse_keqv_list(parse_http_list(rest))
        request = _md5(visit.command, visit.path)
        return given["response"] == _md5(
            self.secret, self.nonce, given["nc"], given["cnonce"], "auth", request
        )
