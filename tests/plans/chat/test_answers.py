"""Questions, which are answered from the data and change nothing."""

from plans.chat.tools import run_calls
from plans.language import Call
from plans.models import Change, Slot
from tests.plans.chat.calling import (
    GOULASH,
    PIZZA,
    RENDANG,
    call,
    day,
    meals,
    put,
)
from tests.plans.editing.changes import accepted
from tests.recipes.samples import add_recipe


def test_meals_are_told_for_any_day_or_dish_and_asking_stores_nothing(household, view):
    put(household, {0: PIZZA, 2: GOULASH, 16: RENDANG})
    stored = Slot.objects.count(), Change.objects.count()
    goulash = meals(household)[2].recipe

    for question, expected in [
        ({"about": "meals", "day": "wednesday"}, f"Wednesday dinner is {GOULASH}."),
        ({"about": "meals", "day": "monday", "date": str(day(0))}, f"(3 Mar) was {PIZZA}."),
        ({"about": "meals", "day": "friday"}, "Nothing is planned for Friday 7 March."),
        ({"about": "meals", "subject": "curry"}, f"(19 Mar) is {RENDANG}."),
        ({"about": "time", "subject": "goulash"}, f"takes 2 h {goulash.total_time_minutes - 120} min"),
        ({"about": "nutrition", "day": "wednesday"}, f"{goulash.nutrition['calories']:.0f} kcal"),
        ({"about": "eaters", "day": "wednesday"}, "is for Ana and Sam, and serves 2."),
        ({"about": "ingredients", "subject": "moussaka"}, "aubergine"),
        ({"about": "ingredients", "date": str(day(0)), "subject": "dairy"}, "has dairy, in"),
        ({"about": "ingredients", "day": "wednesday", "subject": "nuts"}, "has no nuts"),
        ({"about": "pantry", "subject": "eggs"}, "lists no eggs"),
        ({"about": "list"}, "no shopping list"),
        ({"about": "help"}, "undo"),
    ]:
        assert expected in call(view, "answer", **question), question
    assert (Slot.objects.count(), Change.objects.count()) == stored


def test_can_eat_is_the_gates_verdict_on_every_dish_even_for_someone_who_is_away(api, household, view):
    odd = add_recipe(api, title="Odd slaw", ingredients=["200 g cabbage", "1 tbsp zorble"])
    put(household, {2: GOULASH, 3: GOULASH, 4: PIZZA})
    call(view, "add_dish", day="thursday", dish=odd["title"])
    call(view, "set_eaters", day="friday", away=["Sam"])
    sam = household.members.get(name="Sam")
    accepted(api.patch(f"/api/household/members/{sam.id}", {"allergens": ["milk"]}))

    def can_eat(**about):
        return call(view, "answer", about="can_eat", member="Sam", **about)

    assert can_eat(day="wednesday").startswith("Yes, Sam can eat Wednesday dinner")
    doubt, away = can_eat(day="thursday"), can_eat(day="friday")
    assert doubt.startswith("I cannot be sure") and "zorble" in doubt and f"{GOULASH}: fine" in doubt
    assert away.startswith("No, Sam cannot") and "mozzarella" in away and "Sam is away" in away
    starts = [can_eat(subject=food).split()[0] for food in ("butter", "eggs", "zorble", "moussaka")]
    assert starts == ["No,", "Yes,", "I", "No,"]
    assert call(view, "answer", about="rules", member="Sam") == "Sam is allergic to milk."


def test_a_question_is_answered_as_the_rest_of_its_message_leaves_things(household, view):
    put(household, {2: GOULASH})
    calls = [
        Call("answer", {"about": "meals", "day": "wednesday"}),
        Call("disable_day", {"day": "wednesday"}),
    ]

    assert GOULASH not in run_calls(view, calls).editor.outcome.text
