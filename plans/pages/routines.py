"""Adding, changing and removing a routine."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.households.models import Household
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.vocabulary import DAYS, MEAL_TYPES
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from mealplanner.web.navigation import go_back
from plans.models import Routine
from plans.routines import keeping
from plans.routines.describing import what_of, when_of
from plans.routines.inputs import KINDS, NewRoutine, RoutineChange
from plans.routines.themes import read_theme
from recipes.library.cards import library_cards
from recipes.models import Recipe

TEXTS, LISTS = ("meal_type", "recipe_id", "theme", "skip", "note"), ("days", "away")
KIND_NAMES = {"theme": "A theme", "recipe_id": "A recipe", "skip": "No cooking", "away": "Someone away"}


def add(request: HttpRequest) -> HttpResponse:
    """The address names the `kind` of routine, and may suggest its meal and days."""
    household = household_of(request)
    form = Form({"meal_type": request.GET.get("meal_type", "dinner"), "days": request.GET.getlist("days")})
    kind = request.GET.get("kind", "")
    if request.method == "POST":
        form = Form.sent(request.POST, *TEXTS, lists=LISTS)
        with form.catching():
            _report(request, keeping.add_routine(household=household, asked=parse(NewRoutine, form.filled())))
            return go_back(request, otherwise="household")
    return _page(request, form, kind if kind in KINDS else "theme")


def change(request: HttpRequest, routine_id: int) -> HttpResponse:
    household = household_of(request)
    routine = one(keeping.routines_of(household), id=routine_id)
    kind = next(kind for kind in KINDS if getattr(routine, kind))

    def read() -> dict[str, Any]:
        fields = keeping.fields_of(one(keeping.routines_of(household), id=routine_id))
        return {name: fields[name] for name in ("days", "meal_type", "note" if kind == "skip" else kind)}

    form = EditForm(read)
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=household.lock) as changes:
            wanted = parse(RoutineChange, changes)
            _report(
                request, keeping.change_routine(household=household, routine_id=routine_id, change=wanted)
            )
            return redirect("household")
    return _page(request, form, kind, routine)


@require_POST
def remove(request: HttpRequest, routine_id: int) -> HttpResponse:
    keeping.remove_routine(household=household_of(request), routine_id=routine_id)
    messages.success(request, "The routine is removed. Meals that are already planned stay.")
    return redirect("household")


def _page(request: HttpRequest, form: Form, kind: str, routine: Routine | None = None) -> HttpResponse:
    household = household_of(request)
    first = DAYS.index(household.week_starts)
    return render_form(
        request,
        "plans/routine.html",
        form,
        kind=kind,
        kinds=KIND_NAMES.items(),
        routine=routine,
        days=[(day, day[:3].capitalize()) for day in DAYS[first:] + DAYS[:first]],
        meal_types=MEAL_TYPES,
        members=household.members.values_list("id", "name"),
        recipes=_recipes(household, request.GET.get("meal_type", ""), routine) if kind == "recipe_id" else (),
    )


def _recipes(household: Household, meal_type: str, routine: Routine | None) -> list[tuple[object, str]]:
    library = Recipe.objects.library_of(household)
    if meal_type in MEAL_TYPES:
        library = library.filter(meal_types__contains=[meal_type])
    offered = Q(id__in=library.values("id")) | Q(id=routine.recipe_id if routine else None)
    return [
        ("", "Choose a recipe"),
        *Recipe.objects.filter(offered).order_by("title").values_list("id", "title"),
    ]


def _report(request: HttpRequest, routine: Routine) -> None:
    saved = f"{what_of(routine)}: {when_of(routine)}, in every new plan."
    theme = read_theme(routine.theme)
    if routine.theme and not any(map(theme.matches, library_cards(routine.household))):
        messages.warning(
            request, f"{saved} No recipe in your library matches that yet, so add or import one."
        )
    else:
        messages.success(request, saved)
