from tests.plans.editing.changes import accepted
from tests.plans.editing.test_dishes import Meal
from tests.plans.pages.pressing import buttons_of, follow
from tests.plans.weeks import slots_of
from tests.recipes.samples import add_recipe


def test_the_sides_suggested_first_give_what_the_plate_still_lacks(api, pages):
    meal = Meal(api)
    add_recipe(api, title="Able mash", ingredients=["500 g potatoes"], instructions=[], role="side")
    add_recipe(api, title="Able spinach", ingredients=["300 g spinach"], instructions=[], role="side")

    def first_suggested():
        page = pages.get(f"/plans/{meal.week['plan']['id']}/meals/{slots_of(meal.week)[0]['id']}")
        return next(name for name in buttons_of(follow(page, "Add a side")) if name.startswith("Add Able"))

    assert first_suggested() == "Add Able mash"
    accepted(meal.add("Plain rice", "side"))
    assert first_suggested() == "Add Able spinach"
