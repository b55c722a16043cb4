import pytest

from recipes.cooking.ahead import day_before
from recipes.cooking.timers import timers_in
from recipes.foods import load_catalogue
from recipes.library.computed import compute
from recipes.models import Recipe
from tests.recipes.samples import add_recipe


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("Simmer for 10 minutes, then rest for 30 seconds.", [600, 30]),
        ("Bake 20-25 mins, or 8 to 10 minutes if small.", [1200, 480]),
        ("Braise for 1 hour 30 minutes.", [5400]),
        ("Leave for 1½ hours, 1 1/2 hrs, 1,5 hours or an hour and a half.", [5400] * 4),
        ("Chill for half an hour, and cook for two more minutes.", [1800, 120]),
        ("Heat a second pan to 200°C and add 2 minced cloves for a few minutes.", []),
        ("Bake twenty five minutes, or forty-five minutes from frozen.", [1500, 2700]),
        ("Rest a quarter of an hour, then three-quarters of an hour.", [900, 2700]),
        ("Braise for two and a half hours.", [9000]),
        ("Wait 1/0 hours.", []),
    ],
)
def test_timers_are_taken_from_the_text(text, seconds):
    assert [timer.seconds for timer in timers_in(text)] == seconds


@pytest.mark.parametrize(
    ("line", "step", "jobs"),
    [
        ("200 g dried chickpeas", "Soak them overnight. Boil.", ["Soak them overnight."]),
        ("200 g dried chickpeas", "Boil for 1 hour.", ["Soak the dried chickpeas overnight."]),
        ("200 g red lentils", "Rest for 10 minutes. Cook on low for 8 hours.", []),
        ("1 sheet puff pastry, thawed", "Bake.", ["Thaw the puff pastry in the fridge."]),
        ("500 g beef mince", "Fry.", ["Take the beef mince out of the freezer, if that is where it is."]),
    ],
)
def test_what_to_do_the_day_before(line, step, jobs):
    recipe = Recipe(
        title="Trial", listed=[{"text": line, "section": ""}], steps=[{"instruction": step, "section": ""}]
    )
    compute(recipe, load_catalogue())

    assert day_before(recipe, load_catalogue()) == jobs


def test_cook_mode_scales_and_offers_the_methods_timers(api, pages):
    recipe = add_recipe(api, servings=2, ingredients=["450 g carrots"], instructions=["Boil for 12 minutes."])

    page = pages.get(f"/recipes/{recipe['id']}/cook?servings=4&units=us").text

    assert "2 lb carrots" in page
    assert 'data-seconds="720"' in page


def test_the_recipe_page_and_cook_mode_say_which_amounts_are_the_originals(api, pages):
    step = "Boil 450 grams of carrots. Whisk 2 tbsp of what is left."
    recipe = add_recipe(api, servings=2, ingredients=["450 g carrots"], instructions=[step])

    for path in ("", "/cook"):
        page = pages.get(f"/recipes/{recipe['id']}{path}?servings=4&units=metric").text
        assert '<b title="Written as 450 grams">900 g</b>' in page
        assert '2 tbsp <span class="as-written">(in the original, for 2)</span>' in page


def test_the_library_is_filtered_by_time_cuisine_rating_and_favourites(api, stranger):
    quick = add_recipe(api, title="Quick", cuisine="Atlantean, Coastal", total_time_minutes=10)["id"]
    slow = add_recipe(api, title="Slow", cuisine="atlantean", total_time_minutes=90)["id"]
    shared = stranger.get("/api/recipes").json()["results"][0]["id"]
    stranger.patch(f"/api/recipes/{shared}/rating", {"stars": 5, "favourite": True})
    api.patch(f"/api/recipes/{shared}/rating", {"stars": 1})
    api.patch(f"/api/recipes/{quick}/rating", {"favourite": True})
    api.patch(f"/api/recipes/{slow}/rating", {"stars": 4})

    def found(query):
        return {recipe["id"] for recipe in api.get(f"/api/recipes?{query}").json()["results"]}

    assert found("cuisine=Atlantean") == {quick, slow}
    assert found("cuisine=Atlantean&max_minutes=30") == {quick}
    assert found("min_stars=4") == {slow}
    assert found("favourite=true") == {quick}
    assert found("cuisine=(") == set()
