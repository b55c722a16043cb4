"""Read-only, because a form here would be a way into a slot that passes by the gate."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path

from mealplanner.vocabulary import label
from mealplanner.web.admin import ReadOnlyAdmin, ReadOnlyRows
from plans.admin.dashboard import dashboard
from plans.models import MealPlan, Slot


class Meals(ReadOnlyRows):
    model = Slot
    fields = ["date", "meal", "food", "caveat"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Slot]:
        return Slot.objects.filter(enabled=True).prefetch_related("dish_rows__recipe")

    def meal(self, slot: Slot) -> str:
        return label(slot.meal_type)

    def food(self, slot: Slot) -> str:
        return slot.words or "; ".join(f"{dish.recipe} ({dish.source})" for dish in slot.dishes)


@admin.register(MealPlan)
class MealPlanAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "household", "status", "created_at"]
    list_filter = ["status"]
    list_select_related = ["household"]
    fields = [("household", "status", "job", "created_at"), "notes"]
    inlines = [Meals]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(dashboard)
        return [path("dashboard/", view, name="dashboard"), *super().get_urls()]
