from django.urls import path

from mealplanner.jobs import api, pages

urlpatterns = [
    path("healthz", pages.healthz),
    path("jobs/<int:job_id>/cancel", pages.cancel, name="job-cancel"),
    path("jobs/<int:job_id>/retry", pages.retry, name="job-retry"),
    path("api/jobs/<int:job_id>", api.job_detail),
    path("api/jobs/<int:job_id>/events", api.job_events),
    path("api/jobs/<int:job_id>/cancel", api.cancel),
    path("api/jobs/<int:job_id>/retry", api.retry),
]
