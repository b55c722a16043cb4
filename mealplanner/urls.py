from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from mealplanner.assistants.view import mcp

admin.autodiscover()

# The split view keeps its script out of the page, as the content security policy demands.
api_docs = SpectacularSwaggerSplitView.as_view(template_name="api_docs.html", authentication_classes=[])

urlpatterns = [
    path("", include("mealplanner.households.urls")),
    path("", include("mealplanner.jobs.urls")),
    path("", include("mealplanner.llm.urls")),
    path("", include("recipes.urls")),
    path("", include("plans.urls")),
    path("", include("groceries.urls")),
    path("", include("mealplanner.household_data.urls")),
    path(
        "api/schema",
        SpectacularAPIView.as_view(content_negotiation_class=DefaultContentNegotiation),
        name="schema",
    ),
    path("api/docs", api_docs, name="api-docs"),
    re_path(r"^mcp/?$", mcp, name="mcp"),
    path("admin/", admin.site.urls),
]

handler400 = "mealplanner.web.error_pages.bad_request"
handler403 = "mealplanner.web.error_pages.forbidden"
handler404 = "mealplanner.web.error_pages.not_found"
handler500 = "mealplanner.web.error_pages.server_error"
