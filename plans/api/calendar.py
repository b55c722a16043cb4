from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.scope import household_of
from mealplanner.web.schema import describer
from plans.calendar import feed

describe = describer(tag="Plans")


class CalendarView(APIView):
    @describe(
        "Make a calendar feed of the meals",
        request=None,
        responses={201: inline_serializer("CalendarAddress", {"url": serializers.URLField()})},
    )
    @method_decorator(never_cache)
    def post(self, request: Request) -> Response:
        """Makes the feed's secret address, in place of any earlier one. It cannot be read again."""
        path = feed.make_address(household=household_of(request))
        return Response({"url": request.build_absolute_uri(path)}, status=201)

    @describe("Revoke the calendar feed", responses={204: None})
    def delete(self, request: Request) -> Response:
        feed.revoke_address(household=household_of(request))
        return Response(status=204)
