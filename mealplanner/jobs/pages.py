from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from mealplanner.households.scope import household_of, one
from mealplanner.jobs import health, queue
from mealplanner.web.navigation import go_back


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = health.trouble()
    return JsonResponse({"status": trouble or "ok"}, status=503 if trouble else 200)


@require_POST
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    # The button may outlive the job by a poll; the page then shows how it ended.
    queue.cancel_if_under_way(one(queue.jobs_of(household_of(request)), id=job_id))
    return go_back(request, otherwise="home")


@require_POST
def retry(request: HttpRequest, job_id: int) -> HttpResponse:
    job = one(queue.jobs_of(household_of(request)), id=job_id)
    if job.stopped:
        queue.retry(job)
    return go_back(request, otherwise="home")
