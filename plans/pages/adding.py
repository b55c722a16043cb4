"""The form that fills an empty day by hand."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import household_of
from mealplanner.inputs import Date, MealType, Options, parse
from mealplanner.vocabulary import MEAL_TYPES, label
from mealplanner.web.forms import Form, render_form
from plans.editing import meals
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.hand_meals import search_for_day
from plans.inputs import NewMeal, Words
from plans.meals.scope import Scope
from plans.models import Slot
from plans.pages.addresses import page_showing, shown_start, start_showing, week_address
from recipes.inputs import RecipeSearch

FIELDS = ("date", "meal_type", "words")


class Looking(Options):
    date: Date
    meal_type: MealType
    words: Words = ""


def add_meal(request: HttpRequest) -> HttpResponse:
    """One box holds what to search for, or the words that are the whole meal."""
    household, start = household_of(request), shown_start(request)
    defaults = {"date": household.today.isoformat(), "meal_type": "dinner", "words": ""}
    form = Form(defaults | Form.sent(request.POST or request.GET, *FIELDS).filled())
    back, picks = week_address(start) if start else reverse("week"), []
    with form.catching():
        looking = parse(Looking, form.values)
        back = week_address(start_showing(household, looking.date, start))
        if "find" in request.POST:
            return redirect(reverse("week-add", query=form.filled() | ({"start": start} if start else {})))
        if request.method == "POST":
            with form.catching():
                return redirect(page_showing(_add(request, household, looking), start))
        # Suggestions vary from one asking to the next, and new ones would distract from a refusal.
        if looking.words or not form.message:
            wanted = parse(RecipeSearch, {"q": looking.words})
            picks = search_for_day(household, looking.date, looking.meal_type, wanted)
    meal_types = [(meal_type, label(meal_type).capitalize()) for meal_type in MEAL_TYPES]
    context = {"picks": picks, "meal_types": meal_types, "start": start, "back": back}
    return render_form(request, "plans/add_meal.html", form, **context)


def _add(request: HttpRequest, household: Household, looking: Looking) -> Slot:
    recipe_id = request.POST.get("recipe_id")
    if not (recipe_id or looking.words):
        raise Invalid(words="Say what the meal is, or choose a recipe.")
    # Only the button of an unverified recipe sends this.
    checked_at = request.GET.get("checked_at", "")
    meal = {"recipe_id": recipe_id} if recipe_id else {"words": looking.words}
    when = {"date": looking.date, "meal_type": looking.meal_type}
    asked = parse(
        NewMeal,
        when | meal | {"confirm_unverified": bool(checked_at), "use_swaps": "use_swaps" in request.GET},
    )
    scope = Scope.of_week(household, start_showing(household, asked.date, shown_start(request)))

    def change(editor: Editor) -> None:
        if checked_at:
            meals.refuse_if_changed(editor, asked.recipe_id, shown=checked_at)
        meals.add_meal(editor, asked)

    act(scope, change)
    return scope.slots.get(**when)
