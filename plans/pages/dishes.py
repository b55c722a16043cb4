"""Adding, changing and removing a meal's dishes.

An address names a dish by its recipe, so a page that was left open cannot act on what has replaced it.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from mealplanner.errors import Conflict, Invalid
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from plans.editing import dishes, meals
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.picks import search_for_slot, supposing
from plans.inputs import DishChange, DishWanted, NewDish
from plans.meals.scope import Scope
from plans.meals.seating import diners_at, diners_of, without_a_main
from plans.models import Dish, Slot
from recipes.inputs import RecipeSearch
from recipes.models import Recipe

NOBODY_TICKED = "Tick who will eat it."


def add(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    scope = Scope.of_plan_id(household_of(request), plan_id)
    editor = Editor(scope)
    slot, table = editor.slot(slot_id), editor.table
    if not _has_dishes(slot):
        messages.info(request, f"{slot} has no dish to add to. Choose its main first.")
        return redirect("meal-change", plan_id, slot_id)
    form = Form.sent(request.POST or request.GET, "role", "q", lists=["eaters"])
    if request.method == "POST" and "recipe_id" not in request.POST:
        # Searching is a button of the same form, so that what is added is always for those who are ticked.
        return redirect(reverse("dish-add", args=[plan_id, slot_id], query=form.values))
    wanted = parse(DishWanted, {"role": form.values["role"] or "side", "eaters": form.values["eaters"]})
    if request.method == "POST":
        with form.catching():
            return _add(request, scope, slot_id, wanted)
    dish = Dish(role=wanted.role)
    usual = without_a_main(slot, table.members) if dish.is_main else diners_at(slot, table.members)
    ticked = [member for member in table.members if member.id in wanted.eaters] or usual
    form.values |= {"role": wanted.role, "eaters": [member.id for member in ticked]}
    search = parse(RecipeSearch, {"q": form.values["q"]})
    supposed_slot, supposed_dish = supposing(slot, dish, form.values["eaters"])
    return render_form(
        request,
        "plans/add_dish.html",
        form,
        slot=slot,
        members=[(member.id, member.name) for member in table.members],
        picks=search_for_slot(editor, supposed_slot, search, dish=supposed_dish) if ticked else [],
        checked_for=_mark_of(form.values["eaters"]),
    )


def _add(request: HttpRequest, scope: Scope, slot_id: int, wanted: DishWanted) -> HttpResponse:
    if not wanted.eaters:
        raise Invalid(eaters=NOBODY_TICKED)
    asked = parse(
        NewDish,
        wanted.model_dump()
        | {"recipe_id": request.POST["recipe_id"], "use_swaps": "use_swaps" in request.GET},
    )

    def change(editor: Editor, slot: Slot) -> None:
        if not _has_dishes(slot):
            raise Conflict(f"{slot} has no dish to add to.")
        checked = _was_checked(request, editor, asked.recipe_id, asked.eaters)
        with dishes.confirming_only(editor, slot, asked.recipe_id):
            dishes.add_dish(editor, slot, asked.model_copy(update={"confirm_unverified": checked}))

    return _changed(request, scope, slot_id, change)


def change(request: HttpRequest, plan_id: int, slot_id: int, recipe_id: int) -> HttpResponse:
    household = household_of(request)
    scope, recipe = Scope.of_plan_id(household, plan_id), _recipe(request, recipe_id)
    editor = Editor(scope)
    slot, table = editor.slot(slot_id), editor.table
    dish = slot.dish_of(recipe_id)
    if dish is None:
        return _gone(request, slot, recipe)
    form = EditForm(lambda: _eaters_now(scope, slot_id, recipe))
    if request.method == "POST":
        with form.catching():
            if "recipe_id" in request.POST:
                return _swap(request, scope, slot_id, recipe)
            return _change_eaters(request, form, scope, slot_id, recipe)
    search = parse(RecipeSearch, Form.sent(request.GET, "q").values)
    form.values["q"] = search.q
    ticked = [member.id for member in table.members if str(member.id) in form.values["eaters"]]
    supposed_slot, supposed_dish = supposing(slot, dish, ticked)
    verdict = table.verdict(supposed_slot, table.card(dish).profile, supposed_dish)
    needs_checking = verdict.status == "unverified" and not table.admits(supposed_slot, supposed_dish)
    return render_form(
        request,
        "plans/change_dish.html",
        form,
        slot=slot,
        dish=dish,
        recipe=recipe,
        members=[(member.id, member.name) for member in table.members],
        doubts=verdict.reasons if needs_checking else (),
        ticked=_mark_of(ticked),
        picks=search_for_slot(editor, slot, search, dish=dish),
        checked_for=_mark_of(diner.id for diner in table.diners(slot, dish)),
    )


def _swap(request: HttpRequest, scope: Scope, slot_id: int, recipe: Recipe) -> HttpResponse:
    new_id = parse(DishChange, {"recipe_id": request.POST["recipe_id"]}).recipe_id

    def change(editor: Editor, slot: Slot) -> None:
        dish = _dish_of(slot, recipe)
        checked = _was_checked(request, editor, new_id, [each.id for each in editor.table.diners(slot, dish)])
        dishes.pick_for_dish(
            editor, slot, dish, new_id, confirm_unverified=checked, use_swaps="use_swaps" in request.GET
        )

    return _changed(request, scope, slot_id, change)


def _change_eaters(
    request: HttpRequest, form: EditForm, scope: Scope, slot_id: int, recipe: Recipe
) -> HttpResponse:
    with form.changes(request.POST, lock=scope.household.lock) as changes:
        if not form.merged["eaters"]:
            raise Invalid(eaters=f"{NOBODY_TICKED} If nobody will, remove it.")
        asked = parse(DishChange, changes)

        def change(editor: Editor, slot: Slot) -> None:
            checked = _was_checked(request, editor, recipe.id, map(int, form.merged["eaters"]))
            wanted = asked.model_copy(update={"confirm_unverified": checked})
            with dishes.confirming_only(editor, slot, recipe.id):
                dishes.change_dish(editor, slot, _dish_of(slot, recipe), wanted)

        return _changed(request, scope, slot_id, change)


@require_POST
def remove(request: HttpRequest, plan_id: int, slot_id: int, recipe_id: int) -> HttpResponse:
    scope, recipe = Scope.of_plan_id(household_of(request), plan_id), _recipe(request, recipe_id)

    def change(editor: Editor, slot: Slot) -> None:
        if dish := slot.dish_of(recipe_id):
            dishes.remove_dish(editor, slot, dish)
        else:
            editor.say(_no_longer(slot, recipe))

    return _changed(request, scope, slot_id, change)


def _changed(
    request: HttpRequest, scope: Scope, slot_id: int, change: Callable[[Editor, Slot], None]
) -> HttpResponse:
    messages.success(request, act(scope, lambda editor: change(editor, editor.slot(slot_id))).content)
    assert scope.plan
    return redirect("meal", scope.plan.id, slot_id)


def _was_checked(request: HttpRequest, editor: Editor, recipe_id: int, eater_ids: Iterable[int]) -> bool:
    """ "I have checked it" holds for the recipe and the people that the page showed the doubts of."""
    if request.GET.get("checked_for") != _mark_of(eater_ids):
        return False
    meals.refuse_if_changed(editor, recipe_id, shown=request.GET.get("checked_at", ""))
    return True


def _has_dishes(slot: Slot) -> bool:
    """Otherwise a dish would wipe out its words, or bring back a meal that someone has skipped."""
    return slot.enabled and bool(slot.dishes)


def _mark_of(eater_ids: Iterable[int]) -> str:
    return "-".join(map(str, sorted(eater_ids)))


def _recipe(request: HttpRequest, recipe_id: int) -> Recipe:
    return one(Recipe.objects.readable_by(household_of(request)), id=recipe_id)


def _eaters_now(scope: Scope, slot_id: int, recipe: Recipe) -> dict[str, Any]:
    slot = one(scope.slots, id=slot_id)
    diners = diners_of(_dish_of(slot, recipe), slot, list(scope.household.members.all()))
    return {"eaters": [diner.id for diner in diners]}


def _dish_of(slot: Slot, recipe: Recipe) -> Dish:
    dish = slot.dish_of(recipe.id)
    if dish is None:
        raise Conflict(_no_longer(slot, recipe))
    return dish


def _gone(request: HttpRequest, slot: Slot, recipe: Recipe) -> HttpResponse:
    messages.info(request, _no_longer(slot, recipe))
    return redirect("meal", slot.plan_id, slot.id)


def _no_longer(slot: Slot, recipe: Recipe) -> str:
    return f"{slot} no longer has {recipe.title}."
