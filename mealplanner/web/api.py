"""Reading API requests and paging their answers."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import IO, Any

import orjson
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db.models import QuerySet
from pydantic import BaseModel, PositiveInt
from pydantic_core import to_jsonable_python
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from mealplanner.errors import Invalid
from mealplanner.inputs import parse


def is_api(view: Any) -> bool:
    return hasattr(view, "cls")  # DRF's mark.


class JsonBody(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(most + 1)
        if len(body) > most:
            raise RequestDataTooBig
        try:
            return json.loads(body)
        except (ValueError, RecursionError) as error:
            raise Invalid(body=f"This is not valid JSON ({error}).") from None


class JsonAnswer(JSONRenderer):
    """orjson is several times faster than the standard library, and takes JSON that is written already."""

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else as_json(data)


def as_json(data: Any) -> bytes:
    return orjson.dumps(data, to_jsonable_python, orjson.OPT_UTC_Z | orjson.OPT_NON_STR_KEYS)


class AnyAccept(DefaultContentNegotiation):
    """Each route has one format, so no `Accept` header is a reason to refuse."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class PageWanted(BaseModel):
    page: PositiveInt | None = None
    page_size: PositiveInt | None = None


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


def paged(
    request: Request, rows: Sequence[Any] | QuerySet[Any], show: Callable[[list[Any]], Any]
) -> Response:
    """One page of `rows` as `{count, next, previous, results}`; `show` serialises that page alone."""
    parse(PageWanted, {name: value for name, value in request.GET.items() if value})
    pages = Pages()
    page = pages.paginate_queryset(rows, request)  # type: ignore[arg-type]
    return pages.get_paginated_response(show(page or []))
