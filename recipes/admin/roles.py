"""Django's groups. They are here because the one built-in group is the curators'."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest

from mealplanner.web.admin import BaseAdmin
from recipes.curation.curators import GROUP

admin.site.unregister(Group)


@admin.register(Group)
class RoleAdmin(BaseAdmin):
    ordering = ["name"]
    actions = None

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """Only permissions over what the admin shows, since no other page asks for any."""
        models = filter(self.admin_site.is_registered, apps.get_models())
        shown = ContentType.objects.get_for_models(*models).values()
        permissions = Permission.objects.filter(content_type__in=shown)
        field: Any = super().formfield_for_manytomany(
            db_field, request, queryset=permissions, widget=forms.CheckboxSelectMultiple
        )
        field.label_from_instance = lambda permission: permission.name
        return field

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return not _is_built_in(obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return not _is_built_in(obj) and super().has_delete_permission(request, obj)


def _is_built_in(group: Group | None) -> bool:
    """Each start would undo a change to it."""
    return group is not None and group.name == GROUP
