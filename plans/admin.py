from django.contrib import admin

from mealplanner.web.admin import ReadOnly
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
