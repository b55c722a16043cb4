from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import resolve_url
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from mealplanner.database import count_against
from mealplanner.errors import NotFound, Refusal
from mealplanner.web.api import is_api
from mealplanner.web.error_pages import show_error

_PAGE_METHODS = ("GET", "HEAD", "POST")


class SignInRequired(LoginRequiredMiddleware):
    """Pages need a login unless they opt out. DRF's views opt out and check for themselves."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]) -> Any:
        if request.headers.get("HX-Request"):
            return HttpResponseClientRedirect(resolve_url("login"))
        return super().handle_no_permission(request, view_func)


class ConnectionShares:
    """Keeps a signed-in request within its household's share. A token's is counted when it is read.

    It comes before anything that opens a transaction, in which a connection could not be handed back.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            count_against(None)

    def process_view(self, request: HttpRequest, view: Callable[..., object], *_: object) -> None:
        # The health check and the other open pages must not need the database to read a session.
        if getattr(view, "login_required", True) or request.path.startswith("/api/"):
            count_against(getattr(request.user, "household_id", None))


class Refusals:
    """Shows a service's refusal that the page has no form to show it in.

    It is synchronous only, and last in the list. So Django runs all the middleware in one thread,
    instead of crossing from the event loop for each hook.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "\x00" in request.path:
            return show_error(request, NotFound("An address cannot hold a NUL character."))
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        """A page would take any other method for a GET."""
        if is_api(view) or request.method in _PAGE_METHODS:
            return None
        return HttpResponseNotAllowed(_PAGE_METHODS)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return show_error(request, error) if isinstance(error, Refusal) else None


class ContentSecurityPolicy(MiddlewareMixin):
    """Nothing inline and nothing from elsewhere, so text that did slip into a page could not run."""

    POLICY = (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Content-Security-Policy", self.POLICY)
        return response
