def test_with_no_model_the_default_plan_is_seven_dinners_from_the_library(api, worker):
    answer = api.post("/api/meal-plans", {})

    assert answer.status_code == 201, answer.content
    body = answer.json()
    slots = body["plan"]["slots"]
    assert [slot["meal_type"] for slot in slots] == ["dinner"] * 7
    assert len({slot["recipe_id"] for slot in slots} - {None}) == 7
    assert body["job"]["usage"]["calls"] == 0
    assert "No language model is set up" in body["plan"]["notice"]
