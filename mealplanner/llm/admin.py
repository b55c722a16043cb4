from django.contrib import admin

from mealplanner.llm.models import ModelCall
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
