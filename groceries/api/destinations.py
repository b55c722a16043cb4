from collections.abc import Callable

from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from groceries.destinations import accounts, syncing
from groceries.destinations.inputs import NewDestination, NewLogin, Sending
from groceries.destinations.interface import TaskList
from groceries.lists.making import list_of
from groceries.models import Destination
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.api import (
    PREFER,
    JobSerializer,
    job_response,
    wait_as_preferred,
)
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import start_once
from mealplanner.repeats.attempts import once
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of

describe = describer(tag="Destinations")


class TaskListSerializer(serializers.Serializer[TaskList]):
    name = serializers.CharField()


class DestinationSerializer(serializers.Serializer[Destination]):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    name = serializers.CharField()
    url = serializers.CharField()
    username = serializers.CharField()
    lists = TaskListSerializer(many=True)
    job = JobSerializer(allow_null=True, help_text="The latest attempt to sign in and read the lists.")


class SentSerializer(serializers.Serializer[dict[str, Job]]):
    job = JobSerializer()


CHECKED = {200: DestinationSerializer, 202: DestinationSerializer}
SENT = {200: SentSerializer, 202: SentSerializer}


def _checked(request: Request, start: Callable[[], Destination], *, at_rest: int = 200) -> Response:
    destination = once(accounts.destinations_of(household_of(request)), start)
    assert destination.job is not None
    job = wait_as_preferred(request, destination.job)
    return job_response(
        job,
        DestinationSerializer(accounts.destination_of(household_of(request), destination.id)).data,
        at_rest=at_rest,
    )


def _sent(request: Request, start: Callable[[], Job]) -> Response:
    job = wait_as_preferred(request, start_once(household_of(request), start))
    return job_response(job, SentSerializer({"job": job}).data)


class DestinationsView(APIView):
    @describe(
        "List the destinations",
        operation_id="destinations_list",
        parameters=PAGE_PARAMETERS,
        responses=page_of(DestinationSerializer),
    )
    def get(self, request: Request) -> Response:
        rows = accounts.destinations_of(household_of(request))
        return paged(request, rows, lambda page: [DestinationSerializer(each).data for each in page])

    @describe(
        "Add a destination",
        request=NewDestination,
        example={"url": "https://dav.example.com/", "username": "sam", "password": "an app password"},
        parameters=[PREFER],
        responses={201: DestinationSerializer, 202: DestinationSerializer},
    )
    def post(self, request: Request) -> Response:
        asked = parse(NewDestination, request.data)
        return _checked(
            request,
            lambda: accounts.add_destination(household=household_of(request), asked=asked),
            at_rest=201,
        )


class DestinationView(APIView):
    @describe("Read a destination", responses=DestinationSerializer)
    def get(self, request: Request, destination_id: int) -> Response:
        return Response(
            DestinationSerializer(accounts.destination_of(household_of(request), destination_id)).data
        )

    @describe(
        "Replace its login",
        request=NewLogin,
        example={"username": "sam", "password": "a new app password"},
        parameters=[PREFER],
        responses=CHECKED,
    )
    def patch(self, request: Request, destination_id: int) -> Response:
        destination = accounts.destination_of(household_of(request), destination_id)
        login = parse(NewLogin, request.data)
        return _checked(request, lambda: accounts.change_login(destination=destination, login=login))

    @describe("Remove a destination", responses={204: None})
    def delete(self, request: Request, destination_id: int) -> Response:
        accounts.destination_of(household_of(request), destination_id).delete()
        return Response(status=204)


@describe("Check the connection", request=None, parameters=[PREFER], responses=CHECKED)
@api_view(["POST"])
def check(request: Request, destination_id: int) -> Response:
    """Signs in and reads the lists again."""
    destination = accounts.destination_of(household_of(request), destination_id)
    return _checked(request, lambda: accounts.start_check(destination=destination))


@describe(
    "Send a list",
    request=Sending,
    example={"destination_id": 1, "list_name": "Groceries"},
    parameters=[PREFER],
    responses=SENT,
)
@api_view(["POST"])
def send(request: Request, list_id: int) -> Response:
    shopping, asked = list_of(household_of(request), list_id), parse(Sending, request.data)
    return _sent(request, lambda: syncing.start_send(shopping=shopping, asked=asked))


@describe("Fetch a sent list's ticks", request=None, parameters=[PREFER], responses=SENT)
@api_view(["POST"])
def sync(request: Request, list_id: int) -> Response:
    """Fetches ticks from where the list was last sent."""
    return _sent(request, lambda: syncing.start_fetch(shopping=list_of(household_of(request), list_id)))
