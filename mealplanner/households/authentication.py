from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from mealplanner.database import count_against
from mealplanner.households import credentials
from mealplanner.households.models import Credential, User
from mealplanner.households.throttle import count_guess, forgive_guess


class PasswordBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> User | None:
        """Throttled here, so that the admin's own sign-in page is too."""
        address = request.META.get("REMOTE_ADDR", "") if request else ""
        count_guess(username or "", address)
        user = super().authenticate(request, username, password, **more)
        if user:
            forgive_guess(username or "", address)
        return user

    def get_user(self, user_id: Any) -> User | None:
        return User.objects.select_related("household").filter(id=user_id, is_active=True).first()


def _token_in(request: HttpRequest) -> str | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def _holder(request: HttpRequest, token: str) -> User | None:
    """Looked up once for each request."""
    if "token_holder" not in request.META:
        user = request.META["token_holder"] = credentials.holder(secret=token, kind=Credential.Kind.TOKEN)
        if user:
            count_against(user.household_id)
    holder: User | None = request.META["token_holder"]
    return holder


def sender_of(request: HttpRequest, *, by_token: bool) -> User | None:
    """Whom the view will act for. Only the API takes tokens."""
    token = _token_in(request)
    if by_token and token is not None:
        return _holder(request, token)
    return request.user if isinstance(request.user, User) else None


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        token = _token_in(request)
        if token is None:
            return None
        user = _holder(request, token)
        if user is None:
            raise AuthenticationFailed("This token is not known, or has been revoked.")
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "bearerToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
