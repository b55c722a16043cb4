"""Bodies that each route accepts, so that a foreign id in a request is all that is wrong with it.

`{name}` is one of a furnished household's ids. A route that is not listed is sent an empty body.
"""

from tests.fixtures.furnished import PASSWORD

_PLAN, _LIST = "/api/meal-plans/{plan_id}", "/api/grocery-lists/{list_id}"
_MEAL = "/plans/{plan_id}/meals/{slot_id}"
_LOGIN = {"username": "cook", "password": PASSWORD}
_TOAST = {"title": "Toast", "servings": 1, "ingredients": "2 slices bread"}
_TEXT = "Toast\nIngredients\n2 slices bread"
_NEW_PLAN = {"meal_types": ["dinner"], "enabled_days": ["monday"], "ingredient_session_id": "{session_id}"}
_LIST_CHOICES = [{"list_id": "{list_id}"}, {"new_list": "Market", "destination_id": "{destination_id}"}]
_SLOT_CHANGES = [
    {"recipe_id": "{recipe_id}", "note": "Early"},
    {"eaters": ["{member_id}"], "servings": 2},
    {"frozen_id": "{portions_id}"},
]
_ROUTINES = [{"days": ["sunday"], "recipe_id": "{recipe_id}"}, {"days": ["sunday"], "away": ["{member_id}"]}]
_WEEK = {"name": "Home", "time_zone": "UTC", "week_starts": "monday", "units": "us"}

# A furnished household is refused whatever it sends. tests/household_data walks these.
NEED_A_NEW_HOUSEHOLD = {"/api/household/import", "/settings/import"}

_BODIES = {
    "PATCH /api/household": {"members": [{"id": "{member_id}", "name": "Mia"}]},
    "POST /api/household/members": {"name": "Mia"},
    "PATCH /api/household/members/{member_id}": [{"portion": 0.5}, {"id": "{member_id}"}],
    "POST /api/household/delete": {"confirm": "{word}", "password": PASSWORD},
    "POST /api/recipes": _TOAST | {"ingredients": ["2 slices bread"]},
    "POST /api/recipes/import": {"text": _TEXT},
    "PATCH /api/recipes/{recipe_id}": {"title": "Renamed"},
    "PATCH /api/recipes/{recipe_id}/rating": {"stars": 1},
    "POST /api/recipes/{recipe_id}/title-answers": {"subject": "peanut", "answer": "forget"},
    "POST /api/ingredients/parse": {"lines": ["1 egg"]},
    "POST /api/teachings/names": {"phrase": "house blend", "foods": ["leek"]},
    "POST /api/teachings/brands": {"food": "dark chocolate", "free_of": ["milk"]},
    "POST /api/meal-plans": [_NEW_PLAN | {"recipe_ids": ["{recipe_id}"]}, {"copy_of": "{plan_id}"}],
    "POST /api/routines": _ROUTINES,
    "PATCH /api/routines/{routine_id}": _ROUTINES,
    f"POST {_PLAN}/chat": {"message": "Swap Monday"},
    "POST /api/chat": {"message": "Swap Monday"},
    f"PATCH {_PLAN}/slots/{{slot_id}}": _SLOT_CHANGES,
    f"POST {_PLAN}/slots/{{slot_id}}/move": {"to_slot": "{other_slot_id}"},
    f"POST {_PLAN}/slots/{{slot_id}}/dishes": {
        "recipe_id": "{recipe_id}",
        "role": "main",
        "eaters": ["{member_id}"],
    },
    f"PATCH {_PLAN}/slots/{{slot_id}}/dishes/{{dish_id}}": [
        {"recipe_id": "{recipe_id}"},
        {"eaters": ["{member_id}"]},
    ],
    "POST /api/meals": {"date": "2031-06-02", "recipe_id": "{recipe_id}", "eaters": ["{member_id}"]},
    "POST /api/pantry": {"lines": ["2 leeks"]},
    "PATCH /api/pantry/{item_id}": {"text": "3 leeks"},
    "POST /api/frozen-portions": {"recipe_id": "{recipe_id}", "servings": 2},
    "PATCH /api/frozen-portions/{portions_id}": {"servings": 3},
    "POST /api/grocery-lists": {"plan_id": "{plan_id}"},
    f"PATCH {_LIST}": {"name": "Renamed"},
    f"POST {_LIST}/items": {"text": "2 leeks"},
    f"PATCH {_LIST}/items/{{item_id}}": {"checked": True},
    f"POST {_LIST}/recipes": {"recipe_id": "{recipe_id}", "servings": 9},
    f"POST {_LIST}/send": {"destination_id": "{destination_id}"},
    "POST /api/destinations": _LOGIN | {"url": "{site}"},
    "PATCH /api/destinations/{destination_id}": _LOGIN,
    "POST /api/discoveries": {"cuisine_type": "stew"},
    "POST /api/discoveries/{discovery_id}/resume": [{"input": choice} for choice in _LIST_CHOICES],
    "PUT /api/aisles": {"aisles": []},
    "POST /setup": _LOGIN | {"time_zone": "UTC"},
    "POST /join/{secret}": _LOGIN,
    "POST /reset/{secret}": {"password": PASSWORD},
    "POST /welcome": {"name-new0": "Mia"},
    "POST /household": _WEEK,
    "POST /household/tastes/forget": {"subject": "seafood"},
    "POST /api/household/tastes/forget": {"subject": "seafood"},
    "POST /household/words": {"word": "{word} root", "foods": "okra"},
    "POST /household/members/new": {"name": "Mia"},
    "POST /household/members/{member_id}": {"name": "Mia"},
    "POST /settings/password": {"current": PASSWORD, "password": PASSWORD},
    "POST /settings/delete": {"confirm": "{word}", "password": PASSWORD},
    "POST /settings/accounts/{account_id}/keeper": {"keeps": "on"},
    "POST /settings/tokens": {"name": "Phone"},
    "POST /recipes/new": _TOAST,
    "POST /recipes/import": {"text": _TEXT},
    "POST /recipes/share": {"text": _TEXT},
    "POST /recipes/shares/{share_secret}": {"take": "text", "text": _TEXT},
    "POST /recipes/clip": {"url": "{site}"},
    "POST /recipes/{recipe_id}/edit": _TOAST,
    "POST /recipes/{recipe_id}/rating": {"stars": 1},
    "POST /recipes/{recipe_id}/list": {"list_id": "{list_id}", "servings": 9},
    "POST /recipes/find": {"cuisine_type": "stew"},
    "POST /recipes/find/{discovery_id}": [choice | {"version": 2} for choice in _LIST_CHOICES],
    "POST /recipes/{recipe_id}/title-answers": {"subject": "peanut", "answer": "forget"},
    "POST /foods/teach": {"phrase": "house blend", "foods": "leek"},
    "POST /foods/brands": {"food": "dark chocolate", "free_of": ["milk"]},
    "POST /week/add": {"date": "2031-06-02", "recipe_id": "{recipe_id}"},
    "POST /lists/for-dates": {"start_date": "2031-06-02", "end_date": "2031-06-08"},
    "POST /week/chat": {"message": "Swap Monday"},
    "POST /household/routines/new": _ROUTINES,
    "POST /household/routines/{routine_id}": {"recipe_id": "{recipe_id}"},
    "POST /plans/copy": {"start_date": "2031-06-02", "copy_from": "2031-03-03"},
    "POST /plans/new": _NEW_PLAN,
    "POST /plans/{plan_id}/chat": {"message": "Swap Monday"},
    f"POST {_MEAL}/change": _SLOT_CHANGES,
    f"POST {_MEAL}/cooked": {"cooked": "true"},
    f"POST {_MEAL}/dishes/new": {"recipe_id": "{recipe_id}", "role": "main", "eaters": ["{member_id}"]},
    f"POST {_MEAL}/dishes/{{recipe_id}}": [{"recipe_id": "{recipe_id}"}, {"eaters": ["{member_id}"]}],
    "POST /recipes/{recipe_id}/plan": [{"slot_id": "{slot_id}"}, {"date": "2031-06-02"}],
    f"POST {_MEAL}/move": {"to_slot": "{other_slot_id}"},
    "POST /pantry": {"lines": "2 leeks"},
    "POST /pantry/{item_id}": {"text": "3 leeks"},
    "POST /pantry/portions/new": {"recipe_id": "{recipe_id}", "servings": 2},
    "POST /pantry/portions/{portions_id}": {"servings": 3},
    f"POST {_MEAL}/dishes/{{recipe_id}}/extra": {"spare": 2},
    "POST /pantry/ideas": {"ingredients": "2 leeks"},
    "POST /pantry/ideas/{session_id}": {"ingredients": "2 leeks"},
    "POST /lists/{list_id}": {"text": "2 leeks"},
    "POST /lists/{list_id}/tap": {"tick": "{line_id}"},
    "POST /lists/{list_id}/items/{line_id}": {"text": "3 leeks"},
    "POST /lists/{list_id}/settings": {"name": "Renamed"},
    "POST /lists/{list_id}/aisles": {"down": "Other"},
    "POST /lists/{list_id}/send": {"destination_id": "{destination_id}"},
    "POST /settings/destinations": _LOGIN | {"url": "{site}"},
    "POST /settings/destinations/{destination_id}": _LOGIN,
}
BODIES = {request: each if isinstance(each, list) else [each] for request, each in _BODIES.items()}
