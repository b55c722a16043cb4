"""Curators teach names for everyone, from a queue of what recipes use most."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from mealplanner.errors import Invalid
from mealplanner.inputs import parse
from recipes import teaching
from recipes.curation.foods import foods_matching
from recipes.inputs import NameLesson
from recipes.models import Teaching
from recipes.suggestions import likely_foods

QUEUE_LENGTH = 100
FOODS_A_PAGE = 100


class TeachingForm(forms.ModelForm[Teaching]):
    class Meta:
        model = Teaching
        fields = ["subject", "values"]
        labels = {"subject": "Phrase", "values": "Foods"}
        help_texts = {"values": "What it is, or is made of, separated by commas. Empty if it is not a food."}

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        try:
            self.lesson = parse(
                NameLesson, {"phrase": data.get("subject", self.instance.subject), "foods": data["values"]}
            )
            teaching.checked_names(self.lesson)
        except Invalid as error:
            raise forms.ValidationError(error.message) from None


@admin.register(Teaching)
class TeachingAdmin(admin.ModelAdmin):
    form = TeachingForm
    list_display = ["subject", "values"]
    search_fields = ["subject"]
    change_list_template = "admin/recipes/teachings.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Teaching]:
        return Teaching.objects.filter(household=None)

    def get_readonly_fields(self, request: HttpRequest, obj: Teaching | None = None) -> list[str]:
        return ["subject"] if obj else []

    def get_urls(self) -> list[URLPattern]:
        return [
            path("queue/", self.admin_site.admin_view(self.queue), name="food-queue"),
            path("catalogue/", self.admin_site.admin_view(self.catalogue), name="food-catalogue"),
            *super().get_urls(),
        ]

    def queue(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        rows = [(row, likely_foods(row.phrase)) for row in teaching.unknown_phrases(None)[:QUEUE_LENGTH]]
        context = self.admin_site.each_context(request) | {"title": "Unknown foods", "rows": rows}
        return render(request, "admin/recipes/food_queue.html", context)

    def catalogue(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        words = request.GET.get("q", "")
        page = Paginator(foods_matching(words), FOODS_A_PAGE).get_page(request.GET.get("p"))
        context = self.admin_site.each_context(request) | {"title": "Catalogue", "page": page, "q": words}
        return render(request, "admin/recipes/catalogue.html", context)

    def save_model(self, request: HttpRequest, obj: Teaching, form: TeachingForm, change: bool) -> None:
        obj.id = teaching.teach_name(household=None, lesson=form.lesson).id

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> Any:
        return redirect("admin:food-queue")

    def delete_model(self, request: HttpRequest, obj: Teaching) -> None:
        obj.delete()
        teaching.spread(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Teaching]) -> None:
        for row in queryset:
            self.delete_model(request, row)
