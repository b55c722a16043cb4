from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver


class Site(admin.AdminSite):
    site_header = site_title = "Mealplanner admin"
    index_title = "Admin"
    empty_value_display = "–"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # No page uses these two, and `view_on_site` asks for no permission.
        unused = ("autocomplete", "view_on_site")
        return [url for url in super().get_urls() if getattr(url, "name", None) not in unused]

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """The first page is arranged by task, and Django's apps mean nothing to its reader."""
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Settings counts wrong guesses at the current password, and Django's form does not."""
        return redirect("account")


class Admin(AdminConfig):
    default_site = "mealplanner.web.admin_site.Site"
