"""Every API error has one shape: `{"error": {"code", "message", "fields"}}`."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.response import Response
from rest_framework.views import exception_handler

from mealplanner.errors import Invalid, Refusal, TooLarge, error_body

# DRF's own codes serve for its other statuses.
_CODES = {400: "invalid", 401: "not_authenticated", 403: "forbidden", 404: "not_found"}


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, UnsupportedMediaType):
        error = Invalid(body="Send JSON, with the header Content-Type: application/json.")
    if isinstance(error, RequestDataTooBig):
        megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        error = TooLarge(f"A request can hold at most {megabytes} MB.", fields={"body": ["Too large."]})
    if isinstance(error, Refusal):
        return Response(error.body, status=error.status, headers=dict(error.headers))
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data.get("detail", "The request was refused.")
        code = _CODES.get(response.status_code) or str(getattr(detail, "code", "error"))
        response.data = error_body(code, str(detail), {})
    return response
