"""The form for adding and editing a recipe."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES
from mealplanner.web.forms import Form, render_form
from recipes import editing, photos
from recipes.inputs import NewRecipe
from recipes.method_text import lines_as_text, steps_as_text, steps_from_text
from recipes.models import Recipe

TIMES = ("prep_time_minutes", "cook_time_minutes", "total_time_minutes")
PLAIN = ("title", "description", "servings", "cuisine", "source_url", *TIMES)


def write(request: HttpRequest, recipe_id: int | None = None) -> HttpResponse:
    household = household_of(request)
    recipe = Recipe(meal_types=["dinner"])
    if recipe_id is not None:
        recipe = editing.recipe_to_edit(household=household, recipe_id=recipe_id)
    form = _form_of(recipe)
    if request.method == "POST":
        form = Form.sent(request.POST, *PLAIN, "tags", "ingredients", "instructions", lists=["meal_types"])
        form.values["photo"] = ""  # So that a fault in the photo is shown beside its field.
        with form.catching():
            content = parse(NewRecipe, _content(form))
            upload = request.FILES.get("photo")
            prints = photos.develop(upload.read(photos.MOST_BYTES + 1)) if upload else None
            saved = editing.write_recipe(
                household=household,
                recipe_id=recipe_id,
                content=content,
                photo=prints,
                drop_photo="remove_photo" in request.POST,
            )
            return redirect(saved)
    return render_form(request, "recipes/form.html", form, recipe=recipe, meal_types=MEAL_TYPES)


@require_POST
def remove(request: HttpRequest, recipe_id: int) -> HttpResponse:
    editing.remove_recipe(household=household_of(request), recipe_id=recipe_id)
    messages.success(request, "The recipe has left your library. Plans that use it keep it.")
    return redirect("recipes")


def _form_of(recipe: Recipe) -> Form:
    values = {name: getattr(recipe, name) for name in (*PLAIN, "meal_types")}
    if recipe.total_time_minutes == editing.summed_time(recipe):
        values["total_time_minutes"] = None
    texts = {
        "ingredients": lines_as_text(recipe.sectioned_lines),
        "instructions": steps_as_text(recipe.steps),
    }
    return Form(values | texts | {"tags": ", ".join(recipe.tags)})


def _content(form: Form) -> dict[str, Any]:
    return form.values | {
        **{name: form.values[name] or None for name in TIMES},
        "tags": form.commas("tags"),
        "ingredients": form.lines("ingredients"),
        "instructions": steps_from_text(form.values["instructions"]),
    }
