"""Errors outside a view's own handling: JSON under /api, a page elsewhere."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from mealplanner.web.api_errors import CODES, error_body


def show_error(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if f"{request.path}/".startswith("/api/"):
        return JsonResponse(error_body(CODES.get(status, "too_large"), message), status=status)
    if request.headers.get("HX-Request"):
        # The page shows this sentence in place of the fragment that it asked for.
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request, since the session or the database may be what failed.
    return HttpResponse(render_to_string("error.html", {"title": title, "message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return show_error(request, 413, "That is too large", "Send less at a time.")
    message = "The request could not be read. If you use a new address, set MEALPLANNER_URL to it."
    return show_error(request, 400, "That did not work", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show_error(request, 403, "Not yours to open", "Your account is not allowed to do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return show_error(request, 403, "That form has expired", "Go back, reload the page and send it again.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing at this address. It may have been removed."
    return show_error(request, 404, "Nothing here", message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something went wrong on the server. Try again; the server's log has the details."
    return show_error(request, 500, "Something went wrong", message)
