from asgiref.sync import async_to_sync
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, authentication_classes
from rest_framework.request import Request

from mealplanner.households.authentication import BearerToken
from mealplanner.households.scope import household_of


@extend_schema(exclude=True)
@api_view(["POST"])
@authentication_classes([BearerToken])
def mcp(request: Request) -> HttpResponse:
    """A Django view, so that hosts, HTTPS, tokens, sizes and connections are handled as for the API."""
    # The SDK takes about 30 MB, which a server that no assistant uses need not pay.
    from mealplanner.assistants.server import answer

    return async_to_sync(answer)(household_of(request), request, request.body)
