from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from mealplanner.jobs.models import Job
from mealplanner.llm.models import ModelCall
from mealplanner.llm.timeline import timeline
from mealplanner.web.admin import ReadOnlyAdmin


class CostedAdmin(ReadOnlyAdmin):
    @admin.display(ordering="cost_usd")
    def cost(self, row: Job | ModelCall) -> str | None:
        if row.cost_usd is None:
            return "unknown"
        return f"${row.cost_usd:.5f}" if row.cost_usd else None


@admin.register(ModelCall)
class ModelCallAdmin(CostedAdmin):
    list_display = ["created_at", "purpose", "of_job", "attempt", "outcome", "tokens", "cost", "took"]
    list_filter = ["purpose", "outcome", "model"]
    list_select_related = ["job"]
    fields = [
        ("created_at", "household", "job"),
        ("purpose", "model", "attempt", "outcome"),
        ("tokens", "cached_tokens", "cache_write_tokens", "cost", "took"),
        "detail",
    ]

    @admin.display(description="Job")
    def of_job(self, call: ModelCall) -> str | None:
        if call.job is None:
            return None
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:jobs_job_change", args=[call.job_id]), call.job
        )

    def tokens(self, call: ModelCall) -> str:
        return f"{call.input_tokens:,} in, {call.output_tokens:,} out"

    @admin.display(ordering="seconds")
    def took(self, call: ModelCall) -> str | None:
        return None if call.seconds is None else f"{call.seconds:.1f} s"


# Registered here, a layer above jobs, because a job's page shows its model calls.
@admin.register(Job)
class JobAdmin(CostedAdmin):
    list_display = ["__str__", "household", "status", "message", "calls", "cost", "created_at"]
    list_filter = ["status", "kind"]
    list_select_related = ["household"]
    search_fields = ["id__exact"]
    fields = [("status", "household", "parent", "created_at", "calls", "cost", "claims"), "message"]

    def claims(self, job: Job) -> int:
        return job.epoch

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> Any:
        context["moments"] = timeline(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)
