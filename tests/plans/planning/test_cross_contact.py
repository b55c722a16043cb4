import pytest
from django.urls import reverse

from tests.plans.editing.changes import accepted, seat
from tests.plans.planning.test_children_and_cost import LENTILS, add, monday


@pytest.mark.parametrize(
    ("rules", "warned"),
    [({"allergens": ["gluten"]}, True), ({"diets": ["gluten_free"]}, True), ({"diets": ["vegan"]}, False)],
)
def test_a_main_with_another_diners_allergen_is_kept_apart(api, pages, rules, warned):
    sam, _ = seat(api, {"name": "Sam"}, {"name": "Ana"} | rules)
    add(api, *LENTILS)
    week, slot, path = monday(api)
    pasta = add(api, "Pasta with ham", "300 g spaghetti")
    accepted(api.post(f"{path}/dishes", {"recipe_id": pasta["id"], "role": "main", "eaters": [sam["id"]]}))

    for name in ("meal", "meal-cook"):
        page = pages.get(reverse(name, args=[week["plan"]["id"], slot["id"]])).text
        assert ("Pasta with ham contains gluten. Keep it apart from Ana’s food." in page) == warned
        assert "Lentil stew + Pasta with ham" in page
