from django.contrib import admin
from django.template.loader import render_to_string

from mealplanner.jobs.models import Job
from mealplanner.llm.models import ModelCall
from mealplanner.llm.timeline import timeline
from mealplanner.web.admin import ReadOnly


@admin.register(ModelCall)
class ModelCallAdmin(ReadOnly, admin.ModelAdmin):
    list_display = [
        "created_at",
        "job",
        "purpose",
        "attempt",
        "outcome",
        "input_tokens",
        "output_tokens",
        "cost_usd",
        "seconds",
    ]
    list_filter = ["purpose", "outcome", "model"]
    list_select_related = ["job"]


# Registered here, a layer above jobs, because a job's page shows its model calls.
@admin.register(Job)
class JobAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["id", "kind", "household", "status", "message", "calls", "cost_usd", "created_at"]
    list_filter = ["kind", "status"]
    list_select_related = ["household"]
    fields = [
        ("kind", "status", "household", "parent"),
        "message",
        ("calls", "cost_usd", "epoch"),
        "timeline",
    ]

    def timeline(self, job: Job) -> str:
        return render_to_string("admin/jobs/timeline.html", {"moments": timeline(job)})
