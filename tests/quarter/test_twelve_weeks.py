"""Twelve weeks of a family's life, with a kitchen kept beside the product's idea of it.

`Family` makes the two checks: every meal finds its food, and no list asks for more than is lacking.
"""

import random

import pytest

from tests.plans.editing.changes import accepted
from tests.quarter.family import A_DAY, A_WEEK, FIRST_DAY, Family
from tests.quarter.kitchen import ALLERGENS, COOKBOOK, MAINS, SIDES

WEEKS = 12
SATURDAY = 5


def overlap(family, chance):
    first = family.today + chance.randrange(4) * A_DAY
    last = first + chance.randrange(1, 5) * A_DAY
    family.note("overlap", first, last)
    plan_id = family.plan(first, last)
    if chance.random() < 0.3:
        shop_first(family, chance)
        family.note("delete")
        assert family.api.delete(f"/api/meal-plans/{plan_id}").status_code == 204
        family.must_shop = True


def swap(family, chance, meal):
    family.change(meal, "/swap", method="post")


def pick(family, chance, meal):
    family.change(meal, recipe_id=family.ids[chance.choice(family.safe(MAINS))])


def guests(family, chance, meal):
    family.change(meal, servings=chance.choice([2, 6, 8]))


def side(family, chance, meal):
    fresh = [title for title in SIDES if title not in [dish["title"] for dish in meal["dishes"]]]
    family.change(meal, "/dishes", method="post", recipe_id=family.ids[chance.choice(fresh)])


def skip(family, chance, meal):
    family.change(meal, enabled=False)


def move(family, chance, meal):
    others = [other for other in family.coming() if other["id"] != meal["id"]]
    family.change(meal, "/move", method="post", to_slot=chance.choice(others)["id"])


def change_a_meal(family, chance):
    meals = [meal for meal in family.coming() if meal["dishes"] and not meal["locked"]]
    if len(meals) < 2:
        return
    action, meal = chance.choice([swap, pick, guests, side, skip, move]), chance.choice(meals)
    family.note(action.__name__, meal["date"])
    action(family, chance, meal)
    if chance.random() < 0.3:
        shop_first(family, chance)
        family.note("undo")
        accepted(family.api.post(f"/api/meal-plans/{meal['plan_id']}/undo"))
        family.must_shop = True


def shop_first(family, chance):
    if chance.random() < 0.5:
        family.shop()


def add_allergy(family, allergen):
    family.note("allergy", allergen)
    family.allergens.append(allergen)
    unfit = [
        meal["id"]
        for meal in family.coming()
        if any(ALLERGENS[allergen] in COOKBOOK[dish["title"]] for dish in meal["dishes"])
    ]
    member = f"/api/household/members/{family.members[0]['id']}"
    accepted(family.api.patch(member, {"allergens": family.allergens}))
    conflicts = family.api.get("/api/household/conflicts").json()["results"]
    assert [conflict["slot_id"] for conflict in conflicts] == unfit
    accepted(family.api.post("/api/household/conflicts/replace"))
    assert family.api.get("/api/household/conflicts").json()["results"] == []
    family.done["replaced"] += len(unfit)
    family.must_shop = True


def not_cooked(family, chance):
    """Yesterday's dinner. Opening the pantry makes sure that the product has taken its food."""
    family.api.get("/api/pantry")
    for meal in family.meals(family.today - A_DAY, family.today - A_DAY):
        is_eaten_again = any(each["leftovers_of"] == meal["id"] for each in family.meals())
        if meal["cooked"] is None and not is_eaten_again:
            family.note("not cooked", meal["date"])
            family.change(meal, cooked=False)
            taken = {each["date"] for each in family.meals()}
            free = [day for day in (str(family.today + n * A_DAY) for n in range(7)) if day not in taken]
            titles = [dish["title"] for dish in meal["dishes"]]
            if free and meal["leftovers_of"] is None and family.safe(titles) == titles:
                family.note("another day", free[0])
                family.change(meal, "/move", method="post", to_date=free[0])


def live_a_day(family, chance, allergy):
    if chance.random() < 0.15:
        not_cooked(family, chance)
    family.eat()
    if family.today.weekday() == SATURDAY or family.today < FIRST_DAY:
        monday = family.today + (7 - family.today.weekday()) * A_DAY
        family.note("plan", monday)
        family.plan(monday, monday + 6 * A_DAY, leftovers=chance.random() < 0.4)
    if allergy:
        add_allergy(family, allergy)
    if chance.random() < 0.1:
        overlap(family, chance)
    if chance.random() < 0.35:
        change_a_meal(family, chance)
    if family.must_shop or any(day <= family.today for day in family.go_back_on):
        family.shop()
    for meal in family.meals(family.today, family.today) if chance.random() < 0.5 else ():
        family.note("cooked")
        family.change(meal, cooked=True)
        family.eat()


@pytest.mark.parametrize("seed", [2])
def test_a_family_that_buys_what_the_lists_say_has_every_ingredient_and_no_more(
    api, pages, clock, settings, seed
):
    settings.SESSION_COOKIE_AGE = 10**9
    pages.session.save()
    family, chance = Family(api, pages, clock), random.Random(seed)
    allergies = {FIRST_DAY + 3 * A_WEEK: "peanuts", FIRST_DAY + 8 * A_WEEK - A_DAY: "fish"}
    try:
        while family.today < FIRST_DAY + WEEKS * A_WEEK:
            live_a_day(family, chance, allergies.get(family.today))
            family.wake_on(family.today + A_DAY)
    finally:
        print(*family.diary, sep="\n")

    assert family.done["ate"] > 60
    happened = {"overlap", "swap", "skip", "undo", "not cooked", "cooked", "replaced", "froze"}
    assert happened <= set(+family.done)
