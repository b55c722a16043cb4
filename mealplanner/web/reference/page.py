from functools import cache

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from mealplanner.web.reference.routes import Group, Shape, groups_in, objects_in


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    groups, objects = _contents()
    context = {"groups": groups, "objects": objects, "site": request.build_absolute_uri("/").rstrip("/")}
    return render(request, "reference/page.html", context)


@cache
def _contents() -> tuple[list[Group], list[Shape]]:
    schema = SchemaGenerator().get_schema(public=True)
    return groups_in(schema), objects_in(schema)
