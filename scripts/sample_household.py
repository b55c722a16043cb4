"""The development server's household, made through the services that the pages use."""

import tomllib
from pathlib import Path

from django.db import transaction

from groceries.lists.for_dates import list_for_plan
from mealplanner.households.accounts import add_user
from mealplanner.households.inputs import HouseholdChange
from mealplanner.households.members import change_household
from mealplanner.households.models import Household, User
from mealplanner.inputs import parse
from mealplanner.jobs.queue import wait_for
from plans.calendar.accepting import accept_plan
from plans.inputs import PantryLines, PlanRequest
from plans.pantry.keeping import add_to_pantry
from plans.planning.drafts import request_plan
from recipes.inputs import NewRecipe
from recipes.library.editing import add_recipe

SAMPLE = Path(__file__).with_suffix(".toml")


def add(username: str, password: str) -> None:
    """Needs a running worker. After an interruption, another call finishes the work."""
    user = User.objects.filter(username=username).first() or _add_family(username, password)
    _add_week(user.household)


@transaction.atomic
def _add_family(username: str, password: str) -> User:
    sample = tomllib.loads(SAMPLE.read_text(encoding="utf-8"))
    user = add_user(username=username, password=password, admin=True)
    change_household(household=user.household, change=parse(HouseholdChange, sample["household"]))
    add_recipe(household=user.household, content=parse(NewRecipe, sample["recipe"]))
    add_to_pantry(household=user.household, typed=parse(PantryLines, sample["pantry"]))
    return user


def _add_week(household: Household) -> None:
    # From the library, so that starting the server never spends money on a model.
    asked = PlanRequest(start_date=household.today, source="library")
    plan = request_plan(household=household, asked=asked)
    wait_for(plan.job, seconds=120)
    accept_plan(household=household, plan_id=plan.id)
    list_for_plan(household=household, plan_id=plan.id)
