import io

import pytest
from PIL import Image

from groceries.models import Discovery, MealOption
from mealplanner.jobs.models import Job
from plans.models import Dish
from recipes.library.photos import set_photo
from recipes.models import Recipe
from tests.groceries.destinations.steps import unchecked_destination
from tests.plans.weeks import make_plan
from tests.recipes.samples import add_recipe


@pytest.fixture
def fill():
    """Gives a household some of everything, with `word` in the names."""

    def fill(api, word):
        api.patch("/api/household", {"name": f"The {word}s", "members": [{"name": f"Zoë {word}"}]})
        recipe = Recipe.objects.get(id=add_recipe(api, title=f"{word} stew")["id"])
        Image.new("RGB", (60, 40), "orange").save(picture := io.BytesIO(), "PNG")
        set_photo(recipe, picture.getvalue())
        week = make_plan(api)
        Dish.objects.filter(slot=week["plan"]["slots"][0]["id"]).update(recipe=recipe)
        shopping = api.post("/api/grocery-lists", {"name": word, "plan_id": week["plan"]["id"]}).json()
        api.post(f"/api/grocery-lists/{shopping['id']}/items", {"text": f"{word} soap"})
        api.post("/api/pantry", {"lines": ["2 leeks"]})
        unchecked_destination(api, name=word)
        job = Job.objects.create(kind="discovery", household=recipe.household, status=Job.Status.WAITING)
        search = Discovery.objects.create(household=recipe.household, job=job, craving=word)
        MealOption.objects.create(discovery=search, number=1, name=word, picture=word.encode())
        return recipe

    return fill
