from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from mealplanner.web.navigation import go_back
from plans.inputs import NewSession, PantryChange, PantryLines, ShownItems
from plans.pantry import keeping
from plans.pantry.free_food import FreeFood
from plans.pantry.frozen_keeping import freezer_rows, portions_of
from plans.pantry.ideas import last_day_to_start, what_can_i_make
from plans.pantry.shelves import Shelves


def pantry(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.POST, "lines", "use_by", "staple")
    if request.method == "POST":
        with form.catching():
            typed = parse(PantryLines, form.filled() | {"lines": form.lines("lines")})
            added = keeping.add_to_pantry(household=household, typed=typed)
            messages.success(request, f"Added {len(added)} to the pantry.")
            return redirect("pantry")
    freezer = freezer_rows(household, list(portions_of(household)))
    return render_form(request, "plans/pantry.html", form, shelves=Shelves(household), freezer=freezer)


def item(request: HttpRequest, item_id: int) -> HttpResponse:
    household = household_of(request)
    items = keeping.pantry_of(household)
    form = EditForm(
        lambda: model_to_dict(one(items, id=item_id), PantryChange.model_fields), optional=["use_by"]
    )
    if request.method == "POST":
        lock = items.filter(id=item_id).select_for_update().first
        with form.catching(), form.changes(request.POST, lock=lock) as changes:
            keeping.change_item(household=household, item_id=item_id, change=parse(PantryChange, changes))
            return redirect("pantry")
    return render_form(request, "plans/pantry_item.html", form, item=one(items, id=item_id))


@require_POST
def remove(request: HttpRequest, item_id: int) -> HttpResponse:
    keeping.remove_item(household=household_of(request), item_id=item_id)
    return redirect("pantry")


@require_POST
def clear_expired(request: HttpRequest) -> HttpResponse:
    shown = parse(ShownItems, {"item_ids": request.POST.get("item_ids", "").split()})
    count = keeping.clear_expired(household=household_of(request), shown=shown)
    messages.success(request, f"Cleared {count} from the pantry." if count else "Nothing was left to clear.")
    return go_back(request, otherwise="pantry")


def ideas(request: HttpRequest, session_id: int | None = None) -> HttpResponse:
    """From the pantry, or from a typed list that leaves the pantry alone."""
    household = household_of(request)
    session = None if session_id is None else one(household.ingredient_sessions.all(), id=session_id)
    form = Form(
        {"ingredients": ", ".join(item.text for item in session.items.order_by("id")) if session else ""}
    )
    if request.method == "POST":
        form = Form.sent(request.POST, "ingredients")
        with form.catching():
            asked = parse(NewSession, {"ingredients": form.lines("ingredients")})
            return redirect("session-ideas", keeping.open_session(household=household, asked=asked).id)
    free = FreeFood(household, session_id=session_id)
    found = what_can_i_make(household=household, free=free)
    return render_form(
        request, "plans/ideas.html", form, ideas=found, session=session, start_by=last_day_to_start(free)
    )
