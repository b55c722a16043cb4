from tests.plans.weeks import MONDAY
from tests.recipes.samples import STEW

TUESDAY, NEXT_TUESDAY = "2031-03-04", "2031-03-11"


def titles(meals):
    return [dish["title"] for meal in meals for dish in meal["dishes"] if dish["role"] == "main"]


def test_an_assistant_plans_and_shops_with_no_model(assistant, api, family):
    stew = assistant.call("add_recipe", **STEW)
    assert (stew["verdict"], stew["nutrition"]["basis"]) == ("fits", "computed")
    assert assistant.call("add_recipe", **STEW)["id"] == stew["id"]
    assert assistant.call("search_recipes", q="harbour")["results"][0]["id"] == stew["id"]

    draft = assistant.call("start_plan", start_date=MONDAY, end_date=TUESDAY)
    plan_id = draft["plan"]["id"]
    assert draft["job"]["status"] == "done" and len(titles(draft["plan"]["slots"])) == 2
    assistant.call("set_meal", plan_id=plan_id, date=TUESDAY, recipe_id=stew["id"])
    assistant.call("lock_meal", plan_id=plan_id, day="tuesday")
    assert "is locked" in assistant.refusal("set_meal", plan_id=plan_id, date=TUESDAY, recipe_id=stew["id"])
    calendar = assistant.call("get_meals")
    assert calendar["results"] == [] and [each["id"] for each in calendar["drafts"]] == [plan_id]

    for _ in range(2):
        assert assistant.call("accept_plan", plan_id=plan_id)["plan"]["status"] == "active"
        shopping = assistant.call("make_shopping_list")

    meals = assistant.call("get_meals")["results"]
    assert meals == api.get("/api/meals").json()["results"] and titles(meals)[1] == STEW["title"]
    lists = assistant.call("get_shopping_list")
    assert lists["list"] == shopping and len(lists["latest_lists"]) == 1
    assert any("lentil" in item["food"] for item in shopping["items"])


def test_a_change_in_any_week_shows_in_its_chat_and_can_be_undone_there(assistant, pages):
    stew = assistant.call("add_recipe", **STEW)
    assistant.call("set_meal", date=NEXT_TUESDAY, recipe_id=stew["id"])

    reply = assistant.call("disable_day", day="tuesday", date=NEXT_TUESDAY)

    [meal] = assistant.call("get_meals", start_date=NEXT_TUESDAY)["results"]
    assert not meal["enabled"] and reply["changed"] == [meal["id"]]
    talk = pages.get("/week?start=2031-03-10").context["talk"]
    assert talk.messages[-1].content == f"An assistant asked:\n{reply['response']}"
    pages.post("/week/undo?start=2031-03-10")
    assert assistant.call("get_meals", start_date=NEXT_TUESDAY)["results"][0]["enabled"]


def test_arguments_that_could_mean_another_meal_are_refused(assistant):
    assert assistant.refusal("disable_day", day="friday", plan=7) == "plan: There is no such field."
    assert "is a Tuesday, not a Friday" in assistant.refusal("disable_day", day="friday", date=TUESDAY)
    assert "between 2000 and 2099" in assistant.refusal("disable_day", day="friday", date="9999-12-31")
    assert assistant.call("get_meals")["results"] == []
