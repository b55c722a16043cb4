from django.contrib import admin

from mealplanner.jobs.models import Event, Job
from mealplanner.web.admin import ReadOnly


class EventInline(ReadOnly, admin.TabularInline):
    model = Event
    fields = ["created_at", "name", "data"]
    can_delete = False


@admin.register(Job)
class JobAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["id", "kind", "household", "status", "message", "calls", "cost_usd", "created_at"]
    list_filter = ["kind", "status"]
    list_select_related = ["household"]
    inlines = [EventInline]
