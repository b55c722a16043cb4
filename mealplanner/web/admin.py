"""What every app's admin pages are built on."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from mealplanner.web.admin_forms import MergingForm


class BaseAdmin(admin.ModelAdmin):
    """Saves only what the person changed, and keeps what others changed while the form was open."""

    show_facets = admin.ShowFacets.NEVER
    view_on_site = False

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST" or object_id is None:
            return super().changeform_view(request, object_id, *args, **kwargs)
        # Django saves the whole row as it read it, so nothing else may change the row meanwhile.
        with transaction.atomic():
            if row := self.get_object(request, unquote(object_id)):
                self.model._default_manager.select_for_update(no_key=True).filter(pk=row.pk).first()
            return super().changeform_view(request, object_id, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        if obj is None or not self.has_change_permission(request, obj):
            return form
        merging: Any = type(form.__name__, (MergingForm, form), {"Meta": form.Meta})  # type: ignore[attr-defined]
        merging.base_fields = form.base_fields
        return merging

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Django looks the row up first, and so tells any member of staff which ids exist.
        if not self.has_view_permission(request):
            raise PermissionDenied
        return super().history_view(request, *args, **kwargs)


class _Unwritable:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class ReadOnlyAdmin(_Unwritable, BaseAdmin):
    """For records that only the product may write."""


class ReadOnlyRows(_Unwritable, admin.TabularInline):
    """Shown to whoever may see the record that they belong to."""

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


def admin_page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, f"admin/{template}.html", admin.site.each_context(request) | context)


def add_to_history(request: HttpRequest, rows: Iterable[Model], what: str) -> None:
    LogEntry.objects.log_actions(request.user.pk, rows, CHANGE, what)  # type: ignore[arg-type]
