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


class Admission(LoginRequiredMiddleware):
    """Checks the login and the method, and keeps a request within its household's share of connections.

    They are one hook because Django crosses threads for each. It comes before anything that opens a
    transaction, in which a connection could not be handed back.
    """

    async_capable = False

    def __call__(self, request: HttpRequest) -> Any:
        try:
            return self.get_response(request)
        finally:
            count_against(None)

    def process_view(self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any) -> Any:
        # Pages need a login unless they opt out. DRF's views opt out and check for themselves.
        if to_sign_in := super().process_view(request, view_func, view_args, view_kwargs):
            return to_sign_in
        # A page would take any other method for a GET.
        if not is_api(view_func) and request.method not in _PAGE_METHODS:
            return HttpResponseNotAllowed(_PAGE_METHODS)
        # The health check and the other open pages must not need the database to read a session.
        # A token is counted when it is read.
        if getattr(view_func, "login_required", True) or request.path.startswith("/api/"):
            count_against(getattr(request.user, "household_id", None))
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]) -> Any:
        if request.headers.get("HX-Request"):
            return HttpResponseClientRedirect(resolve_url("login"))
        return super().handle_no_permission(request, view_func)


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
