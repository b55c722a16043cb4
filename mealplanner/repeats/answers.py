"""Stored answers, encrypted with what only their sender has. Neither the database nor a backup opens one."""

import base64
import json
import zlib
from typing import TYPE_CHECKING

from django.http import HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from mealplanner.errors import Conflict
from mealplanner.repeats.keyed_request import KeyedRequest

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


def seal(response: HttpResponse, sent: KeyedRequest) -> bytes:
    """A script's key may be easy to guess, so an answer that must not be cached needs the credential too."""
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    head = json.dumps([response.status_code, dict(response.headers), cookies]).encode()
    is_secret = "no-store" in response.get("Cache-Control", "")
    cipher = _cipher(sent.secret, sent.credential if is_secret else "")
    return cipher.encrypt(zlib.compress(head + b"\n" + response.content))


def unseal(sealed: bytes, sent: KeyedRequest) -> HttpResponse:
    from cryptography.fernet import InvalidToken, MultiFernet

    either = MultiFernet([_cipher(sent.secret, ""), _cipher(sent.secret, sent.credential)])
    try:
        packed = either.decrypt(sealed)
    except InvalidToken:
        raise Conflict("This was done already, under another login or token.") from None
    head, _, content = zlib.decompress(packed).partition(b"\n")
    status, headers, cookies = json.loads(head)
    if "Location" in headers:
        response: HttpResponse = HttpResponseRedirect(headers["Location"], status=status, headers=headers)
    else:
        response = HttpResponse(content, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


def _cipher(secret: str, credential: str) -> "Fernet":
    # Imported late, to spare the memory of processes that answer no request.
    from cryptography.fernet import Fernet

    key = salted_hmac("answer", json.dumps([secret, credential]), algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
