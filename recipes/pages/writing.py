"""The form for adding and editing a recipe."""

import base64
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.errors import Conflict, Invalid
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import render_form
from recipes.inputs import NewRecipe, RecipeChange
from recipes.library import editing, photos, scans
from recipes.library.typed_text import (
    lines_as_text,
    lines_from_text,
    steps_as_text,
    steps_from_text,
    tidy_lines,
    tidy_steps,
)
from recipes.models import Recipe

TIMES = ("prep_time_minutes", "cook_time_minutes", "total_time_minutes")
PLAIN = ("title", "description", "notes", "servings", "cuisine", "source_url", "meal_types", "tags", *TIMES)
ROLES = [("", "Work it out from the recipe"), *Recipe.Role.choices]
CHANGED = "Nothing was saved, because this was changed while you had it open. Check it again, and confirm."
TIDY = {"ingredients": tidy_lines, "instructions": tidy_steps}


def write(request: HttpRequest, recipe_id: int | None = None) -> HttpResponse:
    household = household_of(request)

    def recipe(*, lock: bool = False) -> Recipe:
        if recipe_id is None:
            return Recipe(meal_types=["dinner"])
        return editing.recipe_to_edit(household=household, recipe_id=recipe_id, lock=lock)

    form = EditForm(lambda: _fields_of(recipe()), commas=["tags"], optional=[*TIMES, "role"], tidy=TIDY)
    form.values["photo"] = ""  # So that a fault in the photo is shown beside its field.
    prints = None
    if request.method == "POST":
        with form.catching():
            prints = _chosen_photo(request)
        photo_faults = form.errors.get("photo")
        with form.catching(), form.changes(request.POST, lock=lambda: recipe(lock=True)) as changes:
            content = parse(NewRecipe if recipe_id is None else RecipeChange, _content(changes))
            if photo_faults:
                raise Invalid(photo=photo_faults)
            if "confirm" in request.POST and form.unseen:
                raise Conflict(CHANGED, fields={name: ["Someone else changed this."] for name in form.unseen})
            saved = editing.write_recipe(
                household=household,
                recipe_id=recipe_id,
                content=content,
                photo=prints,
                drop_photo="remove_photo" in request.POST,
            )
            if "confirm" in request.POST:
                scans.confirm(household=household, recipe_id=saved.id)
            messages.success(request, "Saved and confirmed." if "confirm" in request.POST else "Saved.")
            return redirect(saved)
        form.errors |= {"photo": photo_faults} if photo_faults else {}
    return render_form(
        request,
        "recipes/form.html",
        form,
        recipe=recipe(),
        meal_types=MEAL_TYPES,
        roles=ROLES,
        chosen_photo=prints and base64.b64encode(prints.large).decode(),
    )


def _chosen_photo(request: HttpRequest) -> photos.Prints | None:
    """No page can fill a file box, so a form that is shown again carries the photo as text."""
    if upload := request.FILES.get("photo"):
        return photos.develop(upload.read(photos.MOST_BYTES + 1))
    if "leave_photo_out" in request.POST or "chosen_photo" not in request.POST:
        return None
    try:
        carried = base64.b64decode(str(request.POST["chosen_photo"]))
    except ValueError:
        raise Invalid(photo="The photo came damaged. Choose it again.") from None
    return photos.develop(carried)


@require_POST
def remove(request: HttpRequest, recipe_id: int) -> HttpResponse:
    editing.remove_recipe(household=household_of(request), recipe_id=recipe_id)
    messages.success(request, "The recipe has left your library. Plans that use it keep it.")
    return redirect("recipes")


@require_POST
def restore(request: HttpRequest, recipe_id: int) -> HttpResponse:
    recipe = editing.restore_recipe(household=household_of(request), recipe_id=recipe_id)
    messages.success(request, "The recipe is back in your library.")
    return redirect(recipe)


def _fields_of(recipe: Recipe) -> dict[str, Any]:
    values = {name: getattr(recipe, name) for name in PLAIN}
    if recipe.total_time_minutes == editing.summed_time(recipe):
        values["total_time_minutes"] = None
    return values | {
        "role": recipe.stated_role,
        "ingredients": lines_as_text(recipe.sectioned_lines),
        "instructions": steps_as_text(recipe.steps),
    }


def _content(changes: dict[str, Any]) -> dict[str, Any]:
    readers = {"ingredients": lines_from_text, "instructions": steps_from_text}
    return changes | {name: read(changes[name]) for name, read in readers.items() if name in changes}
