"""The trip to the OpenID Connect provider and back. Authlib does discovery, PKCE and token checks."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any, Literal

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from mealplanner import environment
from mealplanner.database import release_connection
from mealplanner.errors import Forbidden, Refusal, Unavailable
from mealplanner.households.identities import provider_name
from mealplanner.households.inputs import IdToken
from mealplanner.households.throttle import Throttle

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5


@dataclass(frozen=True)
class Errand:
    """Why someone went to the provider. It waits in their session, under the trip's `state`."""

    purpose: Literal["sign_in", "link", "join"]
    next: str = ""
    username: str = ""
    invitation_digest: str = ""


def begin(request: HttpRequest, errand: Errand) -> str:
    """The provider's address, to send the browser to."""
    client = _client()
    sender = f"user {request.user.pk}" if errand.purpose == "link" else request.META.get("REMOTE_ADDR", "")
    Throttle("sign-ins", sender, most=100, minutes=10).count()
    callback = request.build_absolute_uri(reverse("oidc-callback"))
    with _asking_the_provider():
        trip = client.create_authorization_url(callback)
    client.save_authorize_data(request, redirect_uri=callback, errand=asdict(errand), **trip)
    return trip["url"]


def errand_of(request: HttpRequest) -> Errand:
    trip = _client().framework.get_state_data(request.session, request.GET.get("state"))
    if trip is None:
        raise Forbidden("That sign-in has been used, has expired or began in another browser. Start again.")
    return Errand(**trip["errand"])


def finish(request: HttpRequest) -> str:
    """The subject for whom the provider vouches."""
    if request.GET.get("error") == "access_denied":
        raise Forbidden(f"The sign-in was cancelled or refused at {provider_name()}.")
    client = _client()
    with _asking_the_provider():
        # Authlib fills `userinfo` from the ID token, once that has passed its checks.
        token = client.authorize_access_token(request)
        if "id_token" not in token:
            raise ValueError("The provider sent no ID token.")
        return IdToken(sub=token["userinfo"]["sub"]).sub


def _client() -> Any:
    """A new one each time, so that a provider that is down is noticed before anyone is sent there."""
    if not settings.OIDC_ISSUER:
        raise Refusal("This Mealplanner has no sign-in provider. Use your password.")
    # Imported here, so that a server with no provider does not pay for it in memory.
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "provider",
        client_id=settings.OIDC_CLIENT_ID,
        client_secret=settings.OIDC_CLIENT_SECRET or None,
        server_metadata_url=f"{settings.OIDC_ISSUER}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid",
            "code_challenge_method": "S256",
            "default_timeout": TIMEOUT_SECONDS,
            "trust_env": False,
            "verify": environment.text("SSL_CERT_FILE") or True,
        },
    )


@contextmanager
def _asking_the_provider() -> Iterator[None]:
    # People who wait for a silent provider must not hold the pool's connections.
    release_connection()
    try:
        yield
    # Authlib answers a malformed document with errors of many built-in types, beside its own.
    except Exception as error:
        log.warning("Sign-in through the provider failed: %s: %s", type(error).__name__, error)
        fault = "is not answering" if isinstance(error, OSError) else "gave an answer that cannot be accepted"
        raise Unavailable(
            f"{provider_name()} {fault}. Try again later, or use a password. The server’s log says more."
        ) from None
