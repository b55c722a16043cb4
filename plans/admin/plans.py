from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from mealplanner.web.admin import ReadOnly
from plans.admin.dashboard import PERIODS, Chart
from plans.measures import planning_measures
from plans.models import MealPlan, Slot

# Read-only, because a form here would be a way into a slot that passes by the gate.


class SlotInline(ReadOnly, admin.TabularInline):
    model = Slot
    fields = ["date", "meal_type", "enabled", "recipe", "source", "caveat"]
    can_delete = False


@admin.register(MealPlan)
class MealPlanAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["id", "household", "start_date", "end_date", "status"]
    list_filter = ["status"]
    list_select_related = ["household"]
    inlines = [SlotInline]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.dashboard)
        return [path("dashboard/", view, name="dashboard"), *super().get_urls()]

    def dashboard(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        days = next((period for period in PERIODS if str(period) == request.GET.get("days")), 30)
        charts = [Chart(series) for series in planning_measures(days)]
        context = {"title": "Planning", "charts": charts, "days": days, "periods": PERIODS}
        return render(request, "admin/plans/dashboard.html", self.admin_site.each_context(request) | context)
