"""The chat's tools called directly, on a calendar that is filled by hand."""

import datetime as dt

from plans.chat.tools import run_calls
from plans.editing.actions import act
from plans.editing.meals import add_meal
from plans.inputs import NewMeal
from plans.language import Call
from plans.meals.scope import Scope
from plans.meals.week import Week
from recipes.models import Recipe

MONDAY = dt.date(2031, 3, 3)
TERIYAKI, GOULASH, PIZZA = "Teriyaki chicken with broccoli", "Hungarian goulash", "Margherita tray pizza"
LASAGNE, RENDANG, MOUSSAKA = "Beef lasagne", "Beef rendang", "Moussaka"


def day(number):
    """0 is Monday."""
    return MONDAY + dt.timedelta(days=number)


def this_week(household):
    """As Today shows it."""
    return Scope.of_week(household, household.today)


def put(household, titles):
    """Dinners, by the number of their day."""

    def fill(editor):
        for number, title in titles.items():
            recipe = Recipe.objects.library_of(household).get(title=title)
            add_meal(editor, NewMeal(date=day(number), recipe_id=recipe.id))

    act(Scope(household, day(min(titles)), day(max(titles))), fill)


def call(scope, name, **arguments):
    """The reply."""
    return run_calls(scope, [Call(name, arguments)]).editor.outcome.text


def meals(household):
    """The calendar's, by the number of their day."""
    week = Week(Scope(household, day(-30), day(30)))
    return {(meal.slot.date - MONDAY).days: meal for meal in week.meals}


def mains(household):
    planned = {number: meal for number, meal in meals(household).items() if meal.slot.is_planned}
    return {number: meal.recipe.title for number, meal in planned.items()}
