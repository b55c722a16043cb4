from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.conflicts import DELETED, PREFER_A_BODY, and_conflicts, deleted, with_conflicts
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.jobs.api import PREFER, job_response, wait_as_preferred
from mealplanner.jobs.queue import start_once
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from plans.calendar.accepting import accept_plan, meals_it_would_replace
from plans.inputs import PlanRequest
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.planning import drafts
from plans.planning.lookup import plan_of, plans_of
from plans.serializers import PlanSummarySerializer, ReplacedSerializer, WeekSerializer

describe = describer(tag="Plans")


class PlansView(APIView):
    @describe(
        "List plans, newest first",
        operation_id="meal_plans_list",
        parameters=PAGE_PARAMETERS,
        responses=page_of(PlanSummarySerializer),
    )
    def get(self, request: Request) -> Response:
        plans = plans_of(household_of(request)).order_by("-id")
        return paged(request, plans, lambda page: PlanSummarySerializer(page, many=True).data)

    @describe(
        "Make a plan",
        request=PlanRequest,
        example={"meals_per_day": 2, "notes": "No mushrooms"},
        parameters=[PREFER],
        responses={201: WeekSerializer, 202: WeekSerializer},
    )
    def post(self, request: Request) -> Response:
        household, asked = household_of(request), parse(PlanRequest, request.data)
        job = start_once(household, lambda: drafts.request_plan(household=household, asked=asked).job)
        wait_as_preferred(request, job)
        plan = one(plans_of(household), job=job)
        return job_response(plan.job, WeekSerializer(Week(Scope.of_plan(plan))).data, at_rest=201)


class PlanView(APIView):
    @describe("Read a plan, as far as it has come", responses=WeekSerializer)
    def get(self, request: Request, plan_id: int) -> Response:
        return Response(WeekSerializer(Week(Scope.of_plan_id(household_of(request), plan_id))).data)

    @describe("Delete a plan", parameters=[PREFER_A_BODY], responses=DELETED)
    def delete(self, request: Request, plan_id: int) -> Response:
        drafts.discard_plan(household=household_of(request), plan_id=plan_id)
        return deleted(request)


@describe("Accept a draft", request=None, responses=and_conflicts(WeekSerializer))
@api_view(["POST"])
def accept(request: Request, plan_id: int) -> Response:
    plan = accept_plan(household=household_of(request), plan_id=plan_id)
    return Response(with_conflicts(request, WeekSerializer(Week(Scope.of_plan(plan))).data))


@describe(
    "List the accepted meals that accepting it would replace",
    parameters=PAGE_PARAMETERS,
    responses=page_of(ReplacedSerializer),
)
@api_view(["GET"])
def replaces(request: Request, plan_id: int) -> Response:
    meals = meals_it_would_replace(plan_of(household_of(request), plan_id))
    return paged(request, meals, lambda page: ReplacedSerializer(page, many=True).data)
