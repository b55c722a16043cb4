import pytest
from django.test import Client
from icalendar import Calendar

from plans.meals.scope import Scope
from plans.meals.week import Week
from tests.plans.editing.changes import accepted, address, change, move, say, seat, swap, undo
from tests.plans.weeks import make_plan, reread, slots_of
from tests.recipes.samples import add_recipe
from tests.web.refusals import assert_refused

RECIPES = {
    "Beef pot": ["400 g beef mince", "2 carrots"],
    "Lentil pot": ["200 g red lentils", "2 carrots"],
    "Tofu pan": ["400 g firm tofu"],
    "Buttered peas": ["200 g frozen peas", "20 g butter"],
    "Plain rice": ["200 g basmati rice"],
    "Odd salad": ["1 cucumber", "1 cup zorblat"],
}


class Meal:
    """Monday's dinner, which starts as beef for Sam and Kit. Ana is vegan, and is not there."""

    def __init__(self, api):
        self.api = api
        people = [{"name": "Sam"}, {"name": "Kit", "portion": 0.5}, {"name": "Ana", "diets": ["vegan"]}]
        self.ids = {member["name"]: member["id"] for member in seat(api, *people)}
        for title, lines in RECIPES.items():
            made = add_recipe(api, title=title, ingredients=lines, instructions=["Cook it."])
            self.ids[title] = made["id"]
        self.week = make_plan(api, end_date="2031-03-04")
        change(api, self.week, 0, recipe_id=self.ids["Beef pot"], eaters=self.named("Sam", "Kit"))

    def named(self, *names):
        return [self.ids[name] for name in names]

    def add(self, title, role, *eaters, **more):
        body = {"recipe_id": self.ids[title], "role": role, **more}
        body |= {"eaters": self.named(*eaters)} if eaters else {}
        return self.api.post(f"{address(self.week, 0)}/dishes", body)

    def slot(self, place=0):
        return slots_of(reread(self.api, self.week))[place]

    def dish(self, title):
        (found,) = [dish for dish in self.slot()["dishes"] if dish["title"] == title]
        return f"{address(self.week, 0)}/dishes/{found['id']}"

    def plates(self, place=0):
        names = {id: name for name, id in self.ids.items() if name not in RECIPES}
        dishes = self.slot(place)["dishes"]
        return {
            each["title"]: (" ".join(map(names.get, each["eaters"])), each["servings"]) for each in dishes
        }

    def set_rule(self, name, **rule):
        accepted(self.api.patch(f"/api/household/members/{self.ids[name]}", rule))


@pytest.fixture
def meal(api):
    return Meal(api)


def test_a_second_main_feeds_its_eaters_and_the_first_main_the_rest(meal):
    accepted(meal.add("Plain rice", "side"))
    week = accepted(meal.add("Tofu pan", "main", "Ana"))

    assert list(meal.plates().items()) == [
        ("Beef pot", ("Sam Kit", 1.5)),
        ("Tofu pan", ("Ana", 1)),
        ("Plain rice", ("Sam Kit Ana", 2.5)),
    ]
    assert "has Tofu pan as a main for Ana" in week["response"]
    assert (meal.slot()["recipe_id"], meal.slot()["problem"]) == (meal.ids["Beef pot"], None)
    assert {"Beef pot", "Tofu pan", "Plain rice"} <= {recipe["title"] for recipe in week["recipes"]}
    assert all(dish["swaps"] == [] for dish in meal.slot()["dishes"])


def test_guests_eat_the_common_dishes(api, meal):
    meal.add("Tofu pan", "main", "Ana"), meal.add("Plain rice", "side")
    change(api, meal.week, 0, servings=6)

    assert [servings for _, servings in meal.plates().values()] == [5, 1, 6]


def test_each_dish_passes_the_gate_for_its_own_eaters(api, meal):
    meal.add("Tofu pan", "main", "Ana")
    before = meal.slot()

    assert "Ana" in assert_refused(meal.add("Buttered peas", "side"), status=409)
    assert_refused(api.patch(meal.dish("Beef pot"), {"eaters": meal.named("Sam", "Ana")}), status=409)
    assert_refused(api.patch(meal.dish("Tofu pan"), {"recipe_id": meal.ids["Buttered peas"]}), status=409)
    # As a side it would leave her to the beef.
    assert_refused(api.patch(meal.dish("Tofu pan"), {"role": "side"}), status=409)
    assert meal.slot() == before

    accepted(meal.add("Buttered peas", "side", "Sam"))
    assert_refused(meal.add("Buttered peas", "side", "Ana"), status=409)


def test_seating_someone_checks_the_sides_that_they_would_get(meal):
    accepted(meal.add("Buttered peas", "side"))

    assert "butter" in assert_refused(meal.add("Tofu pan", "main", "Ana"), status=409)


def test_an_unverified_dish_needs_its_own_confirmation(meal):
    meal.add("Tofu pan", "main", "Ana")

    assert meal.add("Odd salad", "side").json()["error"]["code"] == "unverified"
    accepted(meal.add("Odd salad", "side", confirm_unverified=True))
    assert "zorblat" in meal.slot()["problem"]


def test_meat_and_milk_are_kept_apart_across_one_diners_plate(api, meal):
    meal.set_rule("Sam", diets=["kosher"])

    assert "Sam keeps kosher" in assert_refused(meal.add("Buttered peas", "side"), status=409)
    accepted(meal.add("Buttered peas", "side", "Kit"))

    change(api, meal.week, 0, recipe_id=meal.ids["Lentil pot"])
    accepted(meal.add("Buttered peas", "side", "Sam"))
    assert_refused(api.patch(address(meal.week, 0), {"recipe_id": meal.ids["Beef pot"]}), status=409)
    for _ in range(3):
        main = swap(api, meal.week, 0, "chicken")["plan"]["slots"][0]["recipe_id"]
        assert "vegetarian" in api.get(f"/api/recipes/{main}").json()["diets"]


def test_a_new_rule_takes_a_side_only_from_whoever_it_is_about(api, meal):
    meal.add("Buttered peas", "side")

    say(api, meal.week, "Kit is allergic to milk")

    assert meal.plates() == {"Beef pot": ("Sam Kit", 1.5), "Buttered peas": ("Sam", 1)}


def test_a_new_rule_replaces_the_second_main_and_leaves_the_first(api, meal):
    meal.add("Tofu pan", "main", "Ana")

    say(api, meal.week, "Ana is allergic to soy")

    first, second = [dish for dish in meal.slot()["dishes"] if dish["role"] == "main"]
    recipe = api.get(f"/api/recipes/{second['recipe_id']}").json()
    assert (first["title"], second["eaters"]) == ("Beef pot", meal.named("Ana"))
    assert "vegan" in recipe["diets"] and "soy" not in recipe["allergens"] + recipe["may_contain"]


def test_removing_a_main_sends_its_eaters_to_the_other_or_says_who_has_none(api, meal):
    meal.add("Tofu pan", "main", "Ana", "Kit")

    week = accepted(api.delete(meal.dish("Tofu pan")))

    assert meal.plates() == {"Beef pot": ("Sam Kit", 1.5)}
    assert meal.slot()["problem"] == "Ana has no main dish."
    assert "Ana has no main dish." in week["response"]

    accepted(meal.add("Lentil pot", "main"))
    assert (meal.plates()["Lentil pot"], meal.slot()["problem"]) == (("Ana", 1), None)


def test_a_dish_does_not_become_everyones_when_its_eater_leaves(api, meal):
    meal.add("Tofu pan", "main", "Ana")
    change(api, meal.week, 0, note="Early")

    assert api.delete(f"/api/household/members/{meal.ids['Ana']}").status_code == 204
    undo(api, meal.week)

    assert meal.plates() == {"Beef pot": ("Sam Kit", 1.5), "Tofu pan": ("", 0)}


def test_adding_twice_adds_once_and_a_removed_dish_is_not_found(api, meal):
    meal.add("Plain rice", "side")
    rice = meal.dish("Plain rice")

    assert accepted(meal.add("Plain rice", "side"))["changed"] == []
    assert_refused(meal.add("Beef pot", "side"), status=409)
    accepted(api.delete(rice))
    assert_refused(api.delete(rice), status=404)


def test_undo_takes_back_each_change_to_the_dishes(api, meal):
    states = [meal.slot()]
    for step in (
        lambda: meal.add("Plain rice", "side"),
        lambda: meal.add("Tofu pan", "main", "Ana"),
        lambda: api.patch(meal.dish("Tofu pan"), {"recipe_id": meal.ids["Lentil pot"]}),
        lambda: api.delete(meal.dish("Beef pot")),
    ):
        accepted(step())
        states.append(meal.slot())

    for earlier in reversed(states[:-1]):
        assert slots_of(undo(api, meal.week))[0] == earlier


def test_a_move_takes_all_the_dishes_and_a_swap_only_the_main(api, meal):
    meal.add("Tofu pan", "main", "Ana"), meal.add("Plain rice", "side")
    plates = meal.plates()

    accepted(move(api, meal.week, 0, 1))
    assert meal.plates(1) == plates

    swap(api, meal.week, 1)
    assert list(meal.plates(1))[1:3] == ["Tofu pan", "Plain rice"] and "Beef pot" not in meal.plates(1)


def test_nutrition_the_list_and_the_feed_cover_every_dish(api, household, meal):
    meal.add("Tofu pan", "main", "Ana"), meal.add("Plain rice", "side")
    change(api, meal.week, 1, enabled=False)
    accepted(api.post(f"{address(meal.week)}/accept"))
    calories = {each["title"]: each["nutrition"]["calories"] for each in reread(api, meal.week)["recipes"]}

    monday = Week(Scope.of_plan_id(household, meal.week["plan"]["id"])).days[0]
    items = api.post("/api/grocery-lists", {"plan_id": meal.week["plan"]["id"]}).json()["items"]
    feed = Client().get(api.post("/api/calendar").json()["url"]).content

    eaten = {intake.member.name: intake.calories for intake in monday.intakes}
    assert eaten["Kit"] == pytest.approx((calories["Beef pot"] + calories["Plain rice"]) / 2)
    assert eaten["Ana"] == pytest.approx(calories["Tofu pan"] + calories["Plain rice"])
    assert sorted(item["quantity"] for item in items if item["unit"] == "g") == [200, 250, 300]
    (event,) = Calendar.from_ical(feed).walk("VEVENT")
    assert event["SUMMARY"] == "Dinner: Beef pot and Tofu pan, with Plain rice"
