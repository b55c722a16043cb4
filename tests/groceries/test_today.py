import datetime as dt

from tests.plans.weeks import make_plan
from tests.recipes.samples import add_recipe
from tests.web.reading import words_of


def test_today_shows_meals_soaking_spoiling_and_shopping(api, pages, household):
    assert "Plan a week" in words_of(pages.get("/"))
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
