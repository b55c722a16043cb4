"""Building a queryset takes about as long as running it, so those of the commonest requests are kept."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db.models import QuerySet

Arguments = ParamSpec("Arguments")
Rows = TypeVar("Rows", bound=QuerySet[Any, Any])

MOST_KEPT = 16


def built_once(build: Callable[Arguments, Rows]) -> Callable[Arguments, Rows]:
    """Keeps the question and never its answer: each call gets a copy that has not been run.

    `build` must depend on its arguments alone, so give it ids and dates, and not rows.
    """
    kept: Callable[..., Rows] = lru_cache(MOST_KEPT)(build)

    @wraps(build)
    def copy(*arguments: Arguments.args, **named: Arguments.kwargs) -> Rows:
        return kept(*arguments, **named).all()

    return copy
