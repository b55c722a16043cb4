from typing import Any

from django.http import HttpRequest


class ReadOnly:
    """For admin pages of records that only the product may write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
