"""The chat: about one plan, or about seven days of the calendar."""

import datetime as dt
from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.conflicts import and_conflicts, with_conflicts
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.api import PREFER, job_response, wait_as_preferred
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import start_once
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from plans.chat.conversation import send_message
from plans.chat.history import messages_in
from plans.inputs import CalendarMessage, ChatMessage, WeekStart
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.serializers import CalendarAnswerSerializer, ChatAnswerSerializer, MessageSerializer

describe = describer(tag="Plans")

MESSAGES = page_of(MessageSerializer)


class PlanChatView(APIView):
    @describe("List a plan's chat, oldest first", parameters=PAGE_PARAMETERS, responses=MESSAGES)
    def get(self, request: Request, plan_id: int) -> Response:
        return _messages(request, Scope.of_plan_id(household_of(request), plan_id))

    @describe(
        "Chat about a plan",
        request=ChatMessage,
        example={"message": "Swap Tuesday for something quicker"},
        parameters=[PREFER],
        responses=dict.fromkeys([200, 202], and_conflicts(ChatAnswerSerializer)),
    )
    def post(self, request: Request, plan_id: int) -> Response:
        scope = Scope.of_plan_id(household_of(request), plan_id)
        job, week = _send(request, scope, parse(ChatMessage, request.data))
        return job_response(
            job, with_conflicts(request, ChatAnswerSerializer(week, context=_reply(job)).data)
        )


class CalendarChatView(APIView):
    @describe(
        "List the chat about seven days, oldest first",
        parameters=[OpenApiParameter("start_date"), *PAGE_PARAMETERS],
        responses=MESSAGES,
    )
    def get(self, request: Request) -> Response:
        return _messages(request, _seven_days(request))

    @describe(
        "Chat about seven days of the calendar",
        request=CalendarMessage,
        example={"message": "What's for dinner on Wednesday?"},
        parameters=[OpenApiParameter("start_date"), PREFER],
        responses=dict.fromkeys([200, 202], and_conflicts(CalendarAnswerSerializer)),
    )
    def post(self, request: Request) -> Response:
        said = parse(CalendarMessage, request.data)
        job, week = _send(request, _seven_days(request, said.start_date), said)
        body = CalendarAnswerSerializer(week, context=_reply(job)).data
        return job_response(job, with_conflicts(request, body))


def _seven_days(request: Request, start: dt.date | None = None) -> Scope:
    """A message may be sent to the address that lists its week's chat, and must not change another week."""
    household = household_of(request)
    in_the_address = parse(WeekStart, {"start_date": request.GET.get("start_date") or None}).start_date
    return Scope.of_week(household, start or in_the_address or household.today)


def _messages(request: Request, scope: Scope) -> Response:
    return paged(request, messages_in(scope), lambda page: MessageSerializer(page, many=True).data)


def _send(request: Request, scope: Scope, said: ChatMessage) -> tuple[Job, Week]:
    job = start_once(scope.household, lambda: send_message(scope=scope, said=said))
    job = wait_as_preferred(request, job)
    week = Week(scope.reread())
    week.job = job
    return job, week


def _reply(job: Job) -> dict[str, Any]:
    """Until the job is done, its progress stands in for the response."""
    nothing_yet = {"response": job.message, "tool_calls": [], "changed": [], "offers": [], "choices": []}
    return nothing_yet | (job.result or {})
