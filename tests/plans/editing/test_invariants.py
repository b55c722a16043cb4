"""For any household, library and sequence of edits: no meal breaks the gate, and undo is exact."""

import datetime as dt
from contextlib import suppress

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from mealplanner.errors import Conflict
from mealplanner.households.inputs import PreferenceChange
from mealplanner.households.models import Household
from mealplanner.inputs import parse
from mealplanner.jobs import runner
from plans.editing import dishes, meals, replanning, swaps
from plans.editing.actions import act
from plans.editing.snapshots import snapshot
from plans.editing.undo import undo
from plans.inputs import NewDish, PlanRequest, SlotChange
from plans.meals.scope import Scope
from plans.planning.drafts import request_plan
from recipes.library.editing import store
from recipes.models import Recipe

# Each food with the rules that forbid it. The test judges by this table, and not by the gate.
FOODS = {
    "tahini": {"sesame"},
    "peanuts": {"peanuts"},
    "cheddar": {"milk", "vegan"},
    "salmon": {"fish", "vegan", "vegetarian"},
    "bacon": {"vegan", "vegetarian"},
    "mushrooms": {"mushrooms"},
    "carrots": {"carrots"},
    "leeks": set(),
    "potatoes": set(),
    "red lentils": set(),
}
ALLERGENS, DIETS, AVOIDS = (
    ("sesame", "peanuts", "milk", "fish"),
    ("vegetarian", "vegan"),
    ("mushrooms", "carrots"),
)

members = st.fixed_dictionaries(
    {
        "allergens": st.lists(st.sampled_from(ALLERGENS), max_size=1),
        "diets": st.lists(st.sampled_from(DIETS), max_size=1),
        "calories": st.sampled_from([None, 1800]),
    }
)
libraries = st.lists(st.sets(st.sampled_from(list(FOODS)), min_size=1, max_size=2), min_size=6, max_size=14)


def _with(values, number):
    return values[number % len(values)]


def _fields(editor, slot, **fields):
    meals.change_slot(editor, slot, parse(SlotChange, fields))


def _add(editor, slot, number, role):
    recipe, eater = _with(editor.chooser(slot.plan).library, number), _with(editor.table.members, number)
    eaters = {"eaters": [eater.id]} if role == "main" or number % 2 else {}
    dishes.add_dish(editor, slot, NewDish(recipe_id=recipe.id, role=role, **eaters))


def _plate(slot, member):
    named = [dish for dish in slot["dishes"] if member.id in (dish["only_for"] or ())]
    roles = {"side"} if any(dish["role"] == "main" for dish in named) else {"side", "main"}
    return named + [dish for dish in slot["dishes"] if dish["only_for"] is None and dish["role"] in roles]


EDITS = {
    "side": lambda e, slot, n: _add(e, slot, n, "side"),
    "second main": lambda e, slot, n: _add(e, slot, n, "main"),
    "remove": lambda e, slot, n: slot.dishes and dishes.remove_dish(e, slot, _with(slot.dishes, n)),
    "words": lambda e, slot, n: _fields(e, slot, words="Out"),
    "swap": lambda e, slot, n: swaps.swap_meal(e, slot, _with(["", "quicker", "vegetarian"], n)),
    "move": lambda e, slot, n: meals.move_meal(e, slot, _with(e.slots, n)),
    "pick": lambda e, slot, n: _fields(e, slot, recipe_id=_with(e.chooser(slot.plan).library, n).id),
    "empty": lambda e, slot, n: _fields(e, slot, recipe_id=None),
    "skip": lambda e, slot, n: _fields(e, slot, enabled=not slot.enabled),
    "enable all": lambda e, slot, n: [meals.enable_meal(e, each) for each in e.slots],
    "lock": lambda e, slot, n: _fields(e, slot, locked=not slot.locked),
    "servings": lambda e, slot, n: _fields(e, slot, servings=n + 1, note=str(n)),
    "one eater": lambda e, slot, n: _fields(e, slot, eaters=[_with(e.table.members, n).id]),
    "all eat": lambda e, slot, n: _fields(e, slot, eaters=[member.id for member in e.table.members]),
    "replan": lambda e, slot, n: replanning.replan(e),
    "never again": lambda e, slot, n: replanning.never_again(e, slot),
    "avoid": lambda e, slot, n: replanning.add_preference(
        e, PreferenceChange(type="avoid", value=_with(AVOIDS, n))
    ),
    "diet": lambda e, slot, n: replanning.add_diet(e, _with(e.table.members, n), _with(DIETS, n)),
    "allergy": lambda e, slot, n: replanning.add_allergy(e, _with(e.table.members, n), _with(ALLERGENS, n)),
}
edits = st.tuples(st.sampled_from(list(EDITS)), st.integers(0, 9), st.integers(0, 13))


class Kitchen:
    def __init__(self, people, library, **asked):
        self.household = household = Household.objects.create(name="Any")
        for number, person in enumerate(people):
            household.members.create(name=f"Person {number}", **person)
        self.forbidden_by = {}
        for number, foods in enumerate(library):
            recipe = Recipe(
                household=household,
                title=f"Dish {number}",
                meal_types=["lunch", "dinner"],
                total_time_minutes=10 + 5 * number,
                listed=[{"text": f"400 g {food}", "section": ""} for food in sorted(foods)],
            )
            self.forbidden_by[store(recipe, embed=False).id] = set().union(*map(FOODS.get, foods))
        self.plan = request_plan(household=household, asked=PlanRequest(**asked))
        runner.run(self.plan.job_id)

    def act(self, change):
        return act(Scope.of_plan(self.plan), change)

    def state(self):
        return [{"id": slot.id, "date": slot.date} | snapshot(slot) for slot in self.plan.slots.all()]

    def any_breaks_a_rule(self, slots):
        avoided = set(self.household.preferences.values_list("value", flat=True))
        return any(
            self.forbidden_by[dish["recipe_id"]] & {*avoided, *member.allergens, *member.diets}
            for member in self.household.members.all()
            for slot in slots
            if slot["enabled"] and member.id not in slot["away"]
            for dish in _plate(slot, member)
        )

    def check(self):
        slots = {slot["id"]: slot for slot in self.state()}
        assert not self.any_breaks_a_rule(slots.values())
        for slot in slots.values():
            for dish in slot["dishes"] if slot["enabled"] else ():
                if cooked := slots.get(dish["cooked_at_id"]):
                    (pot,) = [each for each in cooked["dishes"] if each["recipe_id"] == dish["recipe_id"]]
                    assert cooked["enabled"] and not pot["cooked_at_id"] and cooked["id"] < slot["id"]
                    if (slot["date"] - cooked["date"]).days > 3:
                        assert Recipe.objects.get(id=dish["recipe_id"]).planning["freezes"]


def test_no_edit_breaks_the_gate_and_undo_is_exact_unless_it_says_otherwise(database, monkeypatch):
    def own_library(recipes, household):
        return recipes.filter(household=household)

    # Without the starter recipes, libraries run short and meals stay open.
    monkeypatch.setattr(type(Recipe.objects.all()), "library_of", own_library)
    seen = set()

    @settings(
        max_examples=15,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.lists(members, min_size=1, max_size=3),
        libraries,
        st.booleans(),
        st.sampled_from([(1, 5), (2, 2)]),
        st.lists(edits, min_size=5, max_size=9),
    )
    def holds(people, library, leftovers, shape, sequence):
        monday = dt.date(2031, 3, 3)
        dates = {"start_date": str(monday), "end_date": str(monday + dt.timedelta(days=shape[1]))}
        kitchen = Kitchen(people, library, **dates, meals_per_day=shape[0], leftovers=leftovers)
        kitchen.check()
        history = []
        # Half of the sequences end in a new allergy, which undo may not be able to take back.
        for name, place, number in sequence + [("allergy", 0, len(library))] * leftovers:
            before, changes = kitchen.state(), kitchen.plan.changes.count()
            with suppress(Conflict):
                kitchen.act(lambda e, name=name, p=place, n=number: EDITS[name](e, _with(e.slots, p), n))
            kitchen.check()
            if kitchen.plan.changes.count() > changes:
                history.append(before)
            else:
                assert kitchen.state() == before

        exact = True
        for before in reversed(history):
            said = kitchen.act(undo).content
            kitchen.check()
            if exact:
                exact = not kitchen.any_breaks_a_rule(before)
                assert kitchen.state() == before if exact else "was not put back" in said
                seen.add(exact)

    holds()
    assert seen == {True, False}
