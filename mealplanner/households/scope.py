"""Whose request this is. A foreign id and a missing one answer alike."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from mealplanner.errors import Forbidden, NotFound
from mealplanner.households.models import Household, User

Row = TypeVar("Row", bound=Model)


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Forbidden("Sign in first.")
    return request.user


def household_of(request: HttpRequest) -> Household:
    return user_of(request).household


def one(rows: QuerySet[Row], **lookup: Any) -> Row:
    """The row among those that a household may see, or NotFound."""
    # Not `first`, whose sorting is a good part of the cost of so small a query.
    found = rows.filter(**lookup).order_by()[:1]
    if not found:
        raise NotFound(f"There is no such {rows.model._meta.verbose_name}.")
    return found[0]
