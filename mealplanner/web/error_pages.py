"""Errors outside a view's own handling: JSON under /api, a page elsewhere."""

import sys

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from mealplanner.database import is_outage
from mealplanner.errors import Forbidden, NotFound, Refusal, ServerError, TooLarge, Unavailable

_TITLES = {
    403: "Not yours to open",
    404: "Nothing here",
    413: "That is too large",
    500: "Something went wrong",
    503: "Back in a moment",
}


def show_error(request: HttpRequest, refusal: Refusal, *, title: str = "") -> HttpResponse:
    status, headers = refusal.status, dict(refusal.headers)
    if f"{request.path}/".startswith("/api/"):
        return JsonResponse(refusal.body, status=status, headers=headers)
    if request.headers.get("HX-Request"):
        # The page shows this sentence in place of the fragment that it asked for.
        return HttpResponse(refusal.message, "text/plain; charset=utf-8", status=status, headers=headers)
    # Rendered without the request, since the session or the database may be what failed.
    words = {"title": title or _TITLES.get(status, "That did not work"), "message": refusal.message}
    return HttpResponse(render_to_string("error.html", words), status=status, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return show_error(request, TooLarge("Send less at a time."))
    message = "The request could not be read. If you use a new address, set MEALPLANNER_URL to it."
    return show_error(request, Refusal(message))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show_error(request, Forbidden("Your account is not allowed to do that."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    refusal = Forbidden("Go back, reload the page and send it again.")
    return show_error(request, refusal, title="That form has expired")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show_error(request, NotFound("There is nothing at this address. It may have been removed."))


def server_error(request: HttpRequest) -> HttpResponse:
    # Judged here, since a middleware's hook never sees what fails while the login is being read.
    if is_outage(sys.exception()):
        return show_error(request, Unavailable("The database is not answering. Try again in a moment."))
    message = "Something went wrong on the server. Try again; the server's log has the details."
    return show_error(request, ServerError(message))
