"""What the API's JSON holds, where an encoder could stumble."""

import pytest

from tests.recipes.samples import add_recipe

HUGE = [
    "9" * 400 + " g flour",
    "1e999 cups milk",
    "nan g rice",
    "inf eggs",
    "1/0 cup oil",
    "9" * 308 + " kg rice",
]


def test_text_comes_back_as_it_was_sent(api):
    title = "Crème brûlée ½ 🍮"
    answer = api.get(f"/api/recipes/{add_recipe(api, title=title)['id']}")
    assert answer.json()["title"] == title
    assert title.encode() in answer.content


@pytest.mark.parametrize("line", HUGE, ids=range(len(HUGE)))
def test_no_amount_becomes_a_number_that_json_lacks(api, line):
    recipe = add_recipe(api, ingredients=[line, "1 leek"])
    items = f"/api/grocery-lists/{api.post('/api/grocery-lists', {}).json()['id']}"
    for path, body in (
        ("/api/ingredients/parse", {"lines": [line]}),
        ("/api/pantry", {"lines": [line]}),
        (f"{items}/items", {"text": line}),
        (f"{items}/recipes", {"recipe_id": recipe["id"]}),
    ):
        answer = api.post(path, body)
        assert answer.status_code < 300, (path, answer.content)
        assert b"NaN" not in answer.content
        assert b"Infinity" not in answer.content
