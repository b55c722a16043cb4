"""What tells one request from another: its key, its route and its body."""

import hashlib
import json
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from mealplanner.errors import Invalid
from mealplanner.households.authentication import sender_of
from mealplanner.households.credentials import hash_of
from mealplanner.repeats.keyed_request import HEADER, KeyedRequest
from mealplanner.web.api import is_api
from mealplanner.web.forms import FORM_KEY

MULTIPART = "multipart/form-data"

View = TypeVar("View")


def may_differ(*fields: str) -> Callable[[View], View]:
    """Names the fields of an API view's body that a client brings up to date when it sends it again."""

    def mark(view: Any) -> Any:
        view.may_differ = fields
        return view

    return mark


def read_key(request: HttpRequest, view: Any) -> KeyedRequest | None:
    """Nothing if it has no key or no household. The ways in have none, and each works only once."""
    if is_api(view):
        secret = request.headers.get(HEADER, "").strip()
    else:
        secret = request.POST.get(FORM_KEY, "") if getattr(view, "login_required", True) else ""
    user = sender_of(request, by_token=is_api(view)) if secret else None
    if user is None:
        return None
    if len(secret) > 200 or not secret.isprintable():
        raise Invalid(**{HEADER: "Use at most 200 printable characters."})
    body = _form_body(request) if _is_read_as_a_form(request, view) else _json_body(request, view)
    return KeyedRequest(
        household_id=user.household_id,
        is_form=not is_api(view),
        secret=secret,
        credential=request.headers.get("Authorization") or request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""),
        route=hash_of(f"{request.method} {request.get_full_path()}"),
        # Salted with the key, or a password in it could be guessed quickly from a backup.
        body=salted_hmac(secret, body, algorithm="sha256").hexdigest(),
    )


def _is_read_as_a_form(request: HttpRequest, view: Any) -> bool:
    if not is_api(view):
        return True
    takes_files = any(parser.media_type == MULTIPART for parser in view.cls.parser_classes)
    return takes_files and request.content_type == MULTIPART


def _form_body(request: HttpRequest) -> bytes:
    """Not the bytes as sent, in which a multipart boundary is new each time."""
    fields = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append((name, upload.name, digest.hexdigest()))
    return json.dumps([fields, files]).encode()


def _json_body(request: HttpRequest, view: Any) -> bytes:
    try:
        body = json.loads(request.body or "{}")
        if isinstance(body, dict):
            # A change gets older while it waits to be sent again.
            for name in ("seconds_ago", *getattr(view, "may_differ", ())):
                body.pop(name, None)
        return json.dumps(body, sort_keys=True).encode()
    except (ValueError, RecursionError):
        return request.body  # The view refuses it, if it reads a body at all.
