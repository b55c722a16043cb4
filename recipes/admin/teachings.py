"""Curators teach names for everyone, from a queue of what recipes use most."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, path

from mealplanner.errors import Invalid
from mealplanner.inputs import parse
from mealplanner.web.admin import BaseAdmin
from recipes import teaching
from recipes.admin import food_pages
from recipes.curation.foods import withdraw
from recipes.inputs import NameLesson
from recipes.models import Teaching


class TeachingForm(forms.ModelForm[Teaching]):
    # Asked outright, since a slip here would pass the phrase as safe for every allergy in every household.
    not_a_food = forms.BooleanField(label="It is not a food", required=False)

    class Meta:
        model = Teaching
        fields = ["subject", "values", "not_a_food"]
        labels = {"subject": "Phrase", "values": "Foods"}
        help_texts = {"values": "What it is, or is made of, separated by commas."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["not_a_food"] = bool(self.instance.id and not self.instance.values)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if bool(data["values"]) == data["not_a_food"]:
            raise forms.ValidationError("Either name its foods, or tick that it is not a food.")
        try:
            self.lesson = parse(
                NameLesson, {"phrase": data.get("subject", self.instance.subject), "foods": data["values"]}
            )
            teaching.checked_names(self.lesson)
        except Invalid as error:
            raise forms.ValidationError(error.message) from None


@admin.register(Teaching)
class TeachingAdmin(BaseAdmin):
    form = TeachingForm
    list_display = ["phrase", "foods"]
    search_fields = ["subject"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Teaching]:
        return Teaching.objects.filter(household=None)

    def get_readonly_fields(self, request: HttpRequest, obj: Teaching | None = None) -> list[str]:
        return ["subject"] if obj else []

    @admin.display(ordering="subject")
    def phrase(self, row: Teaching) -> str:
        return row.subject

    def foods(self, row: Teaching) -> str:
        return teaching.counted_as(row.subject, row.values)

    def get_urls(self) -> list[URLPattern]:
        return [
            path("queue/", self.admin_site.admin_view(food_pages.queue), name="food-queue"),
            path("catalogue/", self.admin_site.admin_view(food_pages.catalogue), name="food-catalogue"),
            *super().get_urls(),
        ]

    def save_model(self, request: HttpRequest, obj: Teaching, form: TeachingForm, change: bool) -> None:
        taught = teaching.teach_name(household=None, lesson=form.lesson)
        obj.id = taught.id
        self.message_user(request, f"“{obj.subject}” is now {self.foods(taught)}.")

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> Any:
        """Back to the recipe whose line led here, if one did."""
        if (recipe_id := request.GET.get("recipe", "")).isdecimal():
            return redirect("admin:recipes_recipe_change", recipe_id)
        return redirect("admin:food-queue")

    def delete_model(self, request: HttpRequest, obj: Teaching) -> None:
        withdraw(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Teaching]) -> None:
        for row in queryset:
            withdraw(row)
