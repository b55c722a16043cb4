"""A household of one, its lunches, and a chili that keeps and freezes."""

from plans.editing.actions import act
from plans.meals.leftovers import serve_leftovers
from plans.meals.scope import Scope
from plans.meals.storage import load_slots
from plans.models import MealPlan, Slot
from tests.plans.editing.changes import accepted, address, change
from tests.plans.pantry.kitchen import day
from tests.plans.weeks import make_plan, reread, slots_of
from tests.recipes.samples import add_recipe


def add_chili(api, title="Beef chili"):
    lines = ["400 g minced beef", "400 g canned kidney beans", "400 g canned tomatoes"]
    method = ["Brown the beef.", "Add the rest and simmer for 30 minutes."]
    return add_recipe(
        api, title=title, servings=4, meal_types=["lunch", "dinner"], ingredients=lines, instructions=method
    )["id"]


def add_salad(api):
    lines = ["1 lettuce", "1 cucumber", "1 tbsp olive oil"]
    return add_recipe(
        api, title="Green salad", cook_time_minutes=0, ingredients=lines, instructions=["Toss."]
    )["id"]


def open_lunches(api, count, start=0, **asked):
    """A draft with every meal open."""
    dates = {"start_date": day(start), "end_date": day(start + count - 1)}
    week = make_plan(api, **{"meal_types": ["lunch"], "source": "library"} | dates | asked)
    for slot in Slot.objects.filter(plan=week["plan"]["id"]):
        slot.dish_rows.all().delete()
    Slot.objects.filter(plan=week["plan"]["id"]).update(assigned_at=None, portions={})
    return reread(api, week)


def pick(api, week, recipe_id, *places):
    for place in places:
        week = change(api, week, place, recipe_id=recipe_id)
    return week


def accept(api, week):
    accepted(api.post(f"{address(week)}/accept"))
    return reread(api, week)


def scope_of(week):
    return Scope.of_plan(MealPlan.objects.get(id=week["plan"]["id"]))


def feed(api, week, *places, cooked):
    """As the planner would. `cooked` is a slot's id, in any plan."""

    def serve(editor):
        (pot,) = load_slots(Slot.objects.filter(id=cooked))
        for place in places:
            assert serve_leftovers(editor.table, editor.slots[place], pot)

    act(scope_of(week), serve)
    return reread(api, week)


def id_of(week, place):
    return slots_of(week)[place]["id"]


def cooked_at(week):
    """For each meal, the place of the one that cooks it, where it is leftovers."""
    places = {slot["id"]: place for place, slot in enumerate(slots_of(week))}
    return [places.get(slot["leftovers_of"]) for slot in slots_of(week)]


def beef_to_buy(api, week):
    """In servings of the chili."""
    made = api.post("/api/grocery-lists", {"plan_id": week["plan"]["id"]})
    assert made.status_code < 300, made.content
    items = api.get(f"/api/grocery-lists/{made.json()['id']}").json()["items"]
    return sum(item["quantity"] for item in items if "beef" in item["food"]) / 100


def page_of(pages, week, place, end=""):
    return pages.get(f"/plans/{week['plan']['id']}/meals/{id_of(week, place)}{end}").text
