import pytest
from lxml import html

from tests.plans.editing.changes import accepted, change
from tests.plans.editing.test_dishes import Meal
from tests.plans.pages.pressing import buttons_of, follow, press
from tests.plans.weeks import slots_of
from tests.web.reading import words_of


@pytest.fixture
def meal(api, pages):
    meal = Meal(api)
    meal.path = f"/plans/{meal.week['plan']['id']}/meals/{slots_of(meal.week)[0]['id']}"
    meal.open = lambda more="": pages.get(meal.path + more)
    return meal


def lines_of(page):
    return [
        each.text_content().strip()
        for each in html.fromstring(page.text).xpath("//*[@class='ingredients']/li")
    ]


def test_the_page_and_cook_mode_scale_each_dish_for_its_own_eaters(meal):
    accepted(meal.add("Tofu pan", "main", "Ana"))
    accepted(meal.add("Plain rice", "side"))

    for page in ("", "/cook"):
        assert lines_of(meal.open(page))[::2] == ["300 g beef mince", "200 g firm tofu"]
        assert lines_of(meal.open(page))[-1] == "250 g basmati rice"
        assert lines_of(meal.open(f"{page}?servings=5"))[-2:] == ["400 g firm tofu", "500 g basmati rice"]
        ids = html.fromstring(meal.open(page).text).xpath("//@id")
        assert len(ids) == len(set(ids))


def test_a_plate_adds_up_its_dishes_and_counts_calories_only_for_a_target(api, meal):
    accepted(meal.add("Plain rice", "side"))
    assert "kcal" not in words_of(meal.open())
    meal.set_rule("Sam", calories=2000)
    change(api, meal.week, 0, note="Early")
    dishes = [
        api.get(f"/api/recipes/{id}").json()["nutrition"] for id in meal.named("Beef pot", "Plain rice")
    ]

    sam, kit = html.fromstring(meal.open().text).xpath("//tbody/tr")

    assert float(sam[1].text) == pytest.approx(sum(each["calories"] for each in dishes), abs=0.5)
    assert not kit[1].text
    assert float(kit[2].text[:-2]) == pytest.approx(sum(each["protein_g"] for each in dishes) / 2, abs=0.5)


def test_a_side_is_added_once_and_is_suggested_for_the_next_meal(pages, meal):
    found = press(follow(meal.open(), "Add a side"), "Search", q="plain rice")

    for _ in range(2):
        assert "Beef pot, with Plain rice" in words_of(press(found, "Add Plain rice"))

    assert meal.plates() == {"Beef pot": ("Sam Kit", 1.5), "Plain rice": ("Sam Kit", 1.5)}
    meal.set_rule("Ana", diets=[])
    change(meal.api, meal.week, 1, recipe_id=meal.ids["Tofu pan"])
    tuesday = pages.get(f"/plans/{meal.week['plan']['id']}/meals/{meal.slot(1)['id']}")
    assert "Add Plain rice" in buttons_of(follow(tuesday, "Add a side"))


def test_a_second_main_is_found_and_checked_for_its_own_eaters(api, meal):
    adding, ana = follow(meal.open(), "Add a main"), meal.named("Ana")
    suggested = html.fromstring(press(adding, "Search", eaters=ana).text).xpath("//button[@name]/@value")
    assert suggested and all("vegan" in api.get(f"/api/recipes/{id}").json()["diets"] for id in suggested)
    assert "Add Buttered peas" not in buttons_of(press(adding, "Search", eaters=ana, q="buttered peas"))

    for_kit = press(adding, "Search", eaters=meal.named("Kit"), q="buttered peas")
    refused = press(for_kit, "Add Buttered peas", eaters=ana)
    assert refused.status_code == 409 and "Buttered peas cannot be served. Ana" in words_of(refused)
    assert "Tick who will eat it." in words_of(press(for_kit, "Add Buttered peas", eaters=[]))

    press(press(adding, "Search", eaters=ana, q="tofu pan"), "Add Tofu pan")
    assert meal.plates() == {"Beef pot": ("Sam Kit", 1.5), "Tofu pan": ("Ana", 1)}


def test_checking_a_recipe_holds_only_for_the_people_whose_doubts_were_shown(meal):
    meal.set_rule("Sam", allergens=["peanuts"])
    meal.set_rule("Kit", allergens=["eggs"])
    sam, both = meal.named("Sam"), meal.named("Sam", "Kit")
    found = press(follow(meal.open(), "Add a side"), "Search", q="odd salad", eaters=sam)

    assert press(found, "I have checked it: add Odd salad", eaters=both).status_code == 409
    added = press(found, "I have checked it: add Odd salad")
    assert meal.plates()["Odd salad"] == ("Sam", 1)

    refused = press(follow(added, "Change Odd salad"), "Save", eaters=both)
    assert refused.status_code == 409
    press(refused, "I have checked it: save")
    assert meal.plates()["Odd salad"] == ("Sam Kit", 1.5)


def test_a_dishs_eaters_change_unless_the_gate_refuses(meal):
    beef = follow(meal.open(), "Change Beef pot")

    assert "Beef pot cannot be served. Ana" in words_of(
        press(beef, "Save", eaters=meal.named("Sam", "Kit", "Ana"))
    )
    assert "If nobody will, remove it." in words_of(press(beef, "Save", eaters=[]))
    press(beef, "Save", eaters=meal.named("Sam"))
    press(beef, "Save")

    assert meal.plates() == {"Beef pot": ("Sam", 1)}
    assert "Kit has no main dish." in words_of(meal.open())
    press(press(follow(meal.open(), "Find one"), "Search", q="lentil pot"), "Add Lentil pot")
    assert meal.plates()["Lentil pot"] == ("Kit", 0.5)


def test_an_old_page_cannot_swap_or_remove_the_dish_that_replaced_its_own(meal):
    accepted(meal.add("Plain rice", "side", "Kit"))
    tab, old = (
        press(follow(meal.open(), "Change Plain rice"), "Search", q="buttered peas") for _ in range(2)
    )

    press(tab, "Choose Buttered peas")
    for button in ("Choose Buttered peas", "Remove it", "Save"):
        assert "no longer has Plain rice." in words_of(press(old, button))

    assert meal.plates() == {"Beef pot": ("Sam Kit", 1.5), "Buttered peas": ("Kit", 0.5)}
    press(follow(meal.open(), "Change Buttered peas"), "Remove it")
    assert list(meal.plates()) == ["Beef pot"]


def test_an_old_page_cannot_add_a_side_to_a_meal_that_is_now_words(meal):
    found = press(follow(meal.open(), "Add a side"), "Search", q="plain rice")
    press(follow(meal.open(), "Change this meal"), "Use these words", words="At Gran’s")

    press(found, "Add Plain rice")

    assert meal.plates() == {}
    for page in ("", "/cook"):
        assert "At Gran’s" in words_of(meal.open(page))
