"""Every tool that the server lists is called by one household, beside another that has the same week."""

import re

from mealplanner.households import accounts
from tests.fixtures.people import api_client
from tests.plans.editing.changes import seat
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.samples import STEW, add_recipe
from tests.web.routes import fill
from tests.web.visits import Belongings, all_keys

THEIRS, OURS = "zanzibaria", "quillwort"
MISSING = 2**62
TUESDAY = "2031-03-04"
# For each tool, arguments that succeed when the tools are called in this order.
ARGUMENTS = {
    "get_household": {},
    "get_meals": {},
    "get_plan": {"plan_id": "{plan_id}"},
    "search_recipes": {"own": True},
    "get_recipe": {"recipe_id": "{recipe_id}"},
    "get_pantry": {},
    "get_shopping_list": {},
    "get_alternatives": {"day": "monday", "count": 1},
    "add_recipe": STEW,
    "make_shopping_list": {},
    "accept_plan": {"plan_id": "{plan_id}"},
    "start_plan": {"start_date": MONDAY, "end_date": MONDAY},
    "swap_meal": {"day": "monday"},
    "replan": {},
    "set_meal": {"date": MONDAY, "recipe_id": "{recipe_id}"},
    "disable_day": {"day": "tuesday"},
    "enable_day": {"day": "tuesday"},
    "move_meal": {"day": "monday", "to_day": "tuesday"},
    "set_servings": {"day": "monday", "servings": 5},
    "answer": {"about": "rules"},
    "add_dish": {"day": "tuesday", "dish": "salad"},
    "remove_side": {"day": "tuesday"},
    "set_eaters": {"day": "tuesday", "away": ["Tom"]},
    "cook_extra": {"day": "tuesday"},
    "rate_meal": {"date": TUESDAY, "stars": 4},
    "use_leftovers": {"day": "wednesday"},
    "mark_cooked": {"day": "tuesday", "date": TUESDAY, "cooked": False},
    "shift_meals": {"days": 1},
    "copy_week": {"start_date": "2031-03-10"},
    "replace_unsafe": {},
    "add_routine": {"days": ["sunday"], "skip": True},
    "set_own_recipes": {"own_recipes": "any"},
    "add_to_list": {"items": ["milk"]},
    "add_to_pantry": {"items": ["eggs"]},
    "tick_off": {"items": ["milk"]},
    "remove_from_list": {"items": ["milk"]},
    "remove_from_pantry": {"items": ["eggs"]},
    "remove_routine": {"days": ["sunday"]},
    "lock_meal": {"day": "monday"},
    "undo": {},
    "add_preference": {"type": "prefer", "value": "leeks"},
    "add_allergy": {"allergen": "lupin", "member": OURS},
    "add_diet": {"diet": "no_alcohol", "member": OURS},
}
# Which of a household's ids each argument takes.
IDS = {
    "plan_id": "{plan_id}",
    "copy_of": "{plan_id}",
    "recipe_id": "{recipe_id}",
    "recipe_ids": ["{recipe_id}"],
    "list_id": "{list_id}",
    "ingredient_session_id": "{session_id}",
}


def furnish(user, word):
    api = api_client(user)
    seat(api, {"name": word}, {"name": "Tom"})
    recipe_id = add_recipe(api, title=f"{word} stew")["id"]
    plan_id = make_plan(api, end_date=TUESDAY, recipe_ids=[recipe_id], notes=word)["plan"]["id"]
    api.post(f"/api/meal-plans/{plan_id}/accept")
    api.post("/api/pantry", {"lines": [word]})
    return {
        "recipe_id": recipe_id,
        "plan_id": plan_id,
        "list_id": api.post("/api/grocery-lists", {"name": word, "plan_id": plan_id}).json()["id"],
        "session_id": api.post("/api/ingredient-sessions", {}).json()["id"],
    }


def test_no_tool_shows_or_changes_another_households_things(connect, user):
    earlier = all_keys()
    theirs = furnish(accounts.add_user(username=THEIRS), THEIRS)
    belongings, ours = Belongings(earlier), furnish(user, OURS)
    belongings.note()
    assistant = connect(user)
    tools = assistant.tools()
    assert set(tools) == set(ARGUMENTS), "Give each tool its arguments here."

    for name, template in ARGUMENTS.items():
        arguments = fill(template, ours)
        answer = str(assistant.call(name, **arguments))

        assert THEIRS not in answer.lower(), name
        assert OURS in answer or not name.startswith(("get_", "search_")) or name == "get_alternatives", name
        for field, shape in tools[name].input_schema["properties"].items():
            if str(2**63) in str(shape):
                foreign, missing = (
                    re.sub(r"\d+", "", assistant.refusal(name, **arguments | {field: fill(IDS[field], ids)}))
                    for ids in (theirs, dict.fromkeys(theirs, MISSING))
                )
                assert foreign == missing and "There is no" in foreign, (name, field)
    assert not belongings.changed_tables()


def test_tools_that_are_marked_read_only_leave_no_trace(assistant, user):
    ours = furnish(user, OURS)
    readers = [name for name, tool in assistant.tools().items() if tool.annotations.read_only_hint]
    before = all_keys()

    for name in readers:
        assistant.call(name, **fill(ARGUMENTS[name], ours))
    assistant.call("get_alternatives", day="friday", count=1)

    assert {"get_meals", "get_alternatives"} <= set(readers)
    assert all_keys() == before
