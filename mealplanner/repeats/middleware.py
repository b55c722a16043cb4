from collections.abc import Callable
from typing import Any

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse

from mealplanner.database import lost_a_race
from mealplanner.errors import Overtaken, Refusal
from mealplanner.repeats import attempts, keys
from mealplanner.web.api import is_api
from mealplanner.web.error_pages import show_error

_READS = ("GET", "HEAD", "OPTIONS")


class SafeToRepeat:
    """It comes after the checks of login and CSRF, and before messages, whose cookie a repeat gets too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method in _READS:
            return self.get_response(request)
        try:
            with attempts.attempting() as attempt:
                response = self.get_response(request)
                attempt.failed |= response.status_code >= 500
                attempt.finish(response)
        except IntegrityError as error:
            # Foreign keys are checked at the commit, which for a keyed request is here.
            if lost_a_race(error):
                return show_error(request, Overtaken())
            raise
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        attempt = attempts.current.get()
        if attempt is None:
            return None
        try:
            sent = keys.read_key(request, view)
            return attempt.begin(sent) if sent else None
        except Refusal as refusal:
            if is_api(view):
                return JsonResponse(refusal.body, status=refusal.status, headers=dict(refusal.headers))
            return show_error(request, refusal)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Refusals have been answered further in, so this is a crash, an outage or a lost race."""
        if attempt := attempts.current.get():
            attempt.failed = True
        return show_error(request, Overtaken()) if lost_a_race(error) else None
