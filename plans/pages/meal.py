"""One meal's pages: reading it, cooking it and changing it."""

from contextlib import nullcontext
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from mealplanner.households.models import Household
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.vocabulary import DAYS
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from plans.editing import meals
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.freezing import portions_for
from plans.editing.picks import search_for_slot
from plans.inputs import SlotChange
from plans.meals.cross_contact import dishes_to_keep_apart
from plans.meals.scope import REST_OF_A_WEEK, Scope
from plans.meals.week import Meal, ServedDish, Week
from plans.pages.addresses import meal_address, page_showing, shown_start
from plans.pages.changing import scope_of_meal, week_again
from plans.pages.week import week_of
from plans.planning.lookup import plan_of
from recipes.inputs import Reading, RecipeSearch
from recipes.library.ratings import rating_of
from recipes.pages.reading import reading_asked, scaler, written_out
from recipes.teaching.questions import brand_questions

QUICK_WISHES = ("quicker", "lighter", "vegetarian", "different protein")


def meal(request: HttpRequest, plan_id: int, slot_id: int, template: str = "plans/meal.html") -> HttpResponse:
    week = week_of(request, plan_id)
    meal = week.meal(slot_id)
    if not (meal.dishes or meal.slot.words):
        return redirect("meal-change", plan_id, slot_id)
    context = {
        "meal": meal,
        "date": week.household.today,
        "start": shown_start(request),
        "back": meal_address(meal.slot),
        "weekdays": DAYS,
        "its_week": page_showing(meal.slot, shown_start(request)),
    }
    if not meal.dishes:
        return render(request, "plans/meal.html", context)
    return render(request, template, context | _recipes_of(request, week, meal))


def _recipes_of(request: HttpRequest, week: Week, meal: Meal) -> dict[str, Any]:
    """One box scales every dish. It counts a lone dish's whole batch, and otherwise the meal's servings."""
    batches = week.batches(meal)
    to_cook = {served.recipe.id: served.servings for served in meal.dishes}
    to_cook |= {recipe_id: batch.servings for recipe_id, batch in batches.items()}
    usual = sum(to_cook.values()) if len(meal.dishes) == 1 else meal.servings
    usual = round(usual or meal.servings, 2)
    reading = reading_asked(request, servings=usual)
    dishes = []
    for served in meal.dishes:
        batch = to_cook[served.recipe.id]
        # A dish whose eaters have all left the household is shown as written.
        servings = round(batch * reading.servings / usual, 3) or served.recipe.servings
        its_reading = reading.model_copy(update={"servings": servings})
        to_freeze = served.to_freeze(batches[served.recipe.id]) if served.recipe.id in batches else 0
        extra = {"makes_extra": batch > served.servings, "to_freeze": to_freeze}
        dishes.append(_dish(week, meal, served, its_reading) | extra)
    people = [eater for served in meal.dishes for eater in week.table.eaters(meal.slot, served.dish)]
    intakes = week.intakes([meal])
    return scaler(reading) | {
        "dishes": dishes,
        "recipe": meal.dishes[0].recipe,
        "rating": rating_of(week.household, meal.recipe) if meal.recipe else None,
        "all_fit": not meal.reasons and any(eater.restricted for eater in people),
        "keep_apart": dishes_to_keep_apart(meal, week.table.catalogue),
        "intakes": intakes,
        "counts_calories": any(intake.member.calories for intake in intakes),
        "partly_counted": any(intake.partial for intake in intakes),
    }


def _dish(week: Week, meal: Meal, served: ServedDish, reading: Reading) -> dict[str, Any]:
    table, slot = week.table, meal.slot
    context = written_out(served.recipe, reading, table.catalogue) | {"served": served}
    if served.reasons:
        profile, eaters = table.card(served.dish).profile, table.eaters(slot, served.dish)
        context["verdict"] = table.verdict(slot, profile, served.dish)
        context["brand_questions"] = brand_questions(week.household, profile, eaters, table.catalogue)
    return context


def change_meal(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    household = household_of(request)
    form = EditForm(lambda: _details_of(household, plan_id, slot_id), optional=["servings"])
    if request.method == "POST":
        # The week's buttons post here too, and show a refusal in their own way.
        with nullcontext() if request.headers.get("HX-Request") else form.catching():
            _change_meal(request, form, plan_id, slot_id)
            return week_again(request, plan_id, slot_id)
    week = week_of(request, plan_id)
    meal = week.meal(slot_id)
    editor = Editor(week.scope)
    slot = editor.slot(slot_id)
    wanted = parse(RecipeSearch, Form.sent(request.GET, "q").values)
    form.values["q"] = wanted.q
    return render_form(
        request,
        "plans/change_meal.html",
        form,
        plan=week.plan,
        meal=meal,
        its_week=page_showing(meal.slot, shown_start(request)),
        picks=search_for_slot(editor, slot, wanted),
        frozen=portions_for(editor.table, slot),
        start=shown_start(request),
        wishes=QUICK_WISHES,
        members=[(member.id, member.name) for member in week.table.members],
        elsewhere=[
            other for other in _near(week, meal) if other.slot.id != slot_id and not other.slot.locked
        ],
    )


def _near(week: Week, meal: Meal) -> list[Meal]:
    """The meals of its draft, or those within a week of it on the calendar, whichever plan made them."""
    if not meal.slot.on_calendar:
        return week.meals
    date = meal.slot.date
    return Week(Scope(week.household, date - REST_OF_A_WEEK, date + REST_OF_A_WEEK)).meals


def _details_of(household: Household, plan_id: int, slot_id: int) -> dict[str, Any]:
    slot = one(plan_of(household, plan_id).slots.all(), id=slot_id)
    eaters = household.members.exclude(id__in=slot.away).values_list("id", flat=True)
    return {"eaters": list(eaters), "servings": slot.fixed_servings, "note": slot.note}


def _change_meal(request: HttpRequest, form: EditForm, plan_id: int, slot_id: int) -> None:
    household = household_of(request)
    buttons = SlotChange.model_fields.keys() - form.values.keys()
    pressed = {name: request.POST[name] for name in buttons if name in request.POST}
    with form.changes(request.POST, lock=household.lock) as changes:
        wanted = parse(SlotChange, pressed | changes)

        def change(editor: Editor) -> None:
            if wanted.confirm_unverified:
                meals.refuse_if_changed(editor, wanted.recipe_id, shown=request.POST.get("checked_at", ""))
            meals.change_slot(editor, editor.slot(slot_id), wanted)

        act(scope_of_meal(request, plan_id, slot_id), change)
