from typing import Any

import django_stubs_ext
from django.contrib import admin
from django.contrib.admin.apps import SimpleAdminConfig
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver

from mealplanner.errors import Invalid

# Lets annotated code write `ModelForm[Recipe]` at run time. This is the first app to be loaded.
# In the settings it would bring most of Django into the launcher.
django_stubs_ext.monkeypatch()


class Site(admin.AdminSite):
    site_header = site_title = "Mealplanner admin"
    index_title = "Admin"
    empty_value_display = "–"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # No page uses it, and it asks for no permission.
        return [url for url in super().get_urls() if getattr(url, "name", None) != "view_on_site"]

    def autocomplete_view(self, request: HttpRequest) -> Any:
        """Django would search through any field of any model. Only one form's field needs it."""
        asked = [request.GET.get(name) for name in ("app_label", "model_name", "field_name")]
        if asked != ["households", "user", "household"]:
            raise PermissionDenied
        if "\x00" in request.GET.get("term", ""):
            raise Invalid(term="Text cannot hold a NUL character.")
        return super().autocomplete_view(request)

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """The first page is arranged by task, and Django's apps mean nothing to its reader."""
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Settings counts wrong guesses at the current password, and Django's form does not."""
        return redirect("account")


class Admin(SimpleAdminConfig):
    """Its pages are loaded with the URLs, and so never by a worker."""

    default_site = "mealplanner.web.admin_site.Site"
