import datetime as dt

from tests.plans.weeks import make_plan
from tests.recipes.samples import add_recipe
from tests.web.reading import words_of


def test_today_shows_meals_soaking_spoiling_and_shopping(api, pages, household):
    assert "Plan a week Add a meal for today" in words_of(pages.get("/"))
    today, tomorrow = household.today, household.today + dt.timedelta(days=1)
    soup = add_recipe(api, title="Leek soup", ingredients=["2 leeks"])
    stew = add_recipe(
        api, title="Chickpea stew", ingredients=["200 g dried chickpeas"], instructions=["Boil."]
    )
    for date, recipe in ((today, soup), (tomorrow, stew)):
        plan = make_plan(api, start_date=str(date), end_date=str(date), recipe_ids=[recipe["id"]])["plan"]
        api.post(f"/api/meal-plans/{plan['id']}/accept")
    api.post("/api/grocery-lists", {"name": "Both days", "start_date": str(today)})
    api.post("/api/pantry", {"lines": ["spinach, use by today", "feta, use by in 20 days"]})

    words = words_of(pages.get("/"))

    assert words.index("Leek soup") < words.index("For tomorrow") < words.index("Chickpea stew")
    assert "Soak the dried chickpeas overnight." in words
    assert "Spinach" in words and "Feta" not in words
    assert "2 things on Both days" in words


def test_today_asks_about_yesterday_and_flags_a_coming_meal_that_no_longer_fits(api, pages, household):
    dishes = {-1: ("Leek soup", "2 leeks"), 1: ("Peanut stew", "100 g peanuts")}
    for days, (title, line) in dishes.items():
        date, recipe = household.today + dt.timedelta(days), add_recipe(api, title=title, ingredients=[line])
        plan = make_plan(api, start_date=str(date), end_date=str(date), recipe_ids=[recipe["id"]])["plan"]
        api.post(f"/api/meal-plans/{plan['id']}/accept")
    api.patch("/api/household", {"members": [{"name": "Kit", "allergens": ["peanuts"]}]})

    words = words_of(pages.get("/"))

    assert "How was Leek soup?" in words
    assert "Peanut stew Not for Kit" in words.partition("Coming up")[2]


def test_today_offers_to_change_a_meal_that_no_longer_fits_and_not_to_cook_it(api, pages, household):
    date, stew = str(household.today), add_recipe(api, title="Peanut stew", ingredients=["100 g peanuts"])
    plan = make_plan(api, start_date=date, end_date=date, recipe_ids=[stew["id"]])["plan"]
    api.post(f"/api/meal-plans/{plan['id']}/accept")
    assert "Cook Peanut stew" in words_of(pages.get("/"))

    api.patch("/api/household", {"members": [{"name": "Kit", "allergens": ["peanuts"]}]})

    words = words_of(pages.get("/"))
    assert "Change Peanut stew" in words and "Cook Peanut stew" not in words


def test_the_shop_tab_opens_the_list_in_use(api, pages, household):
    assert pages.get("/shop").url == "/lists"
    wanted = api.post("/api/grocery-lists", {"name": "Now"}).json()
    api.post("/api/grocery-lists", {"name": "Over", "start_date": str(household.today - dt.timedelta(20))})

    assert pages.get("/shop").url == f"/lists/{wanted['id']}"
