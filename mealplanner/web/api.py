"""Reading API requests and paging their answers."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import IO, Any

from django.conf import settings
from django.db.models import QuerySet
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from mealplanner.errors import Invalid, TooLarge


class JsonBody(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(most + 1)
        if len(body) > most:
            raise TooLarge(f"A request can hold at most {most // 2**20} MB.", fields={"body": ["Too large."]})
        try:
            return json.loads(body)
        except (ValueError, RecursionError) as error:
            raise Invalid(body=f"This is not valid JSON ({error}).") from None


class AnyAccept(DefaultContentNegotiation):
    """Each route has one format, so `Accept: text/event-stream` or a browser's list is no reason to refuse."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


def paged(
    request: Request, rows: Sequence[Any] | QuerySet[Any], show: Callable[[list[Any]], Any]
) -> Response:
    """One page of `rows` as `{count, next, previous, results}`; `show` serialises that page alone."""
    pages = Pages()
    page = pages.paginate_queryset(rows, request)  # type: ignore[arg-type,var-annotated]
    return pages.get_paginated_response(show(page or []))
