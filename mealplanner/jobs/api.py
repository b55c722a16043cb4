import re
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from mealplanner.households.scope import household_of, one
from mealplanner.jobs import queue
from mealplanner.jobs.models import Job
from mealplanner.jobs.stream import stream_events
from mealplanner.web.schema import describer
from mealplanner.web.serializers import AttributeSerializer

describe = describer(tag="Jobs")

DEFAULT_WAIT, LONGEST_WAIT = 10, 60

PREFER = OpenApiParameter(
    "Prefer", str, "header", description="`wait=N`: seconds to wait for the job, 0 to 60; 10 by default."
)


class UsageSerializer(AttributeSerializer[Job]):
    calls = serializers.IntegerField()
    input_tokens = serializers.IntegerField()
    output_tokens = serializers.IntegerField()
    cost_usd = serializers.FloatField(allow_null=True, help_text="Null when the model's price is unknown.")


class JobSerializer(AttributeSerializer[Job]):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(
        [status for status in Job.Status.values if status != Job.Status.PARKED], source="shown_status"
    )
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    message = serializers.CharField()
    result = serializers.JSONField(allow_null=True)
    usage = UsageSerializer(source="*")


def wait_as_preferred(request: HttpRequest, job: Job) -> Job:
    """A preference that cannot be met is cut to size or ignored, as RFC 7240 asks."""
    asked = re.search(r"\bwait\s*=\s*\"?(\d{1,9})", request.headers.get("Prefer", ""), re.ASCII | re.I)
    return queue.wait_for(job, seconds=min(int(asked[1]), LONGEST_WAIT) if asked else DEFAULT_WAIT)


def job_response(job: Job, body: Any, *, at_rest: int = 200) -> Response:
    return Response(body, status=202 if job.under_way else at_rest)


def _job(request: Request, job_id: int) -> Job:
    return one(queue.jobs_of(household_of(request)), id=job_id)


@describe("Read a job's progress, result and cost", responses=JobSerializer)
@api_view(["GET"])
def job_detail(request: Request, job_id: int) -> Response:
    return Response(JobSerializer(_job(request, job_id)).data)


@describe(
    "Follow a job's events",
    parameters=[OpenApiParameter("Last-Event-ID", int, "header")],
    responses={(200, "text/event-stream"): str},
)
@api_view(["GET"])
def job_events(request: Request, job_id: int) -> StreamingHttpResponse:
    """`status` events while the job runs, then one of `complete`, `error` and `cancelled`."""
    return stream_events(request, _job(request, job_id))


@describe("Stop a job", request=None, responses=JobSerializer)
@api_view(["POST"])
def cancel(request: Request, job_id: int) -> Response:
    return Response(JobSerializer(queue.cancel(_job(request, job_id))).data)


@describe(
    "Run a stopped job again, keeping its finished work",
    request=None,
    parameters=[PREFER],
    responses={200: JobSerializer, 202: JobSerializer},
)
@api_view(["POST"])
def retry(request: Request, job_id: int) -> Response:
    stopped = _job(request, job_id)
    job = wait_as_preferred(request, queue.start_once(household_of(request), lambda: queue.retry(stopped)))
    return job_response(job, JobSerializer(job).data)
