from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from mealplanner.errors import Invalid
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES, label
from recipes.editing import apply_change, store
from recipes.inputs import NewRecipe
from recipes.method_text import steps_as_text, steps_from_text
from recipes.models import Recipe


class RecipeForm(forms.ModelForm[Recipe]):
    """Checked by the same input model as the pages and the API."""

    meal_types = forms.MultipleChoiceField(
        choices=[(word, label(word)) for word in MEAL_TYPES],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    ingredient_lines = forms.CharField(
        widget=forms.Textarea({"rows": 14, "cols": 70}), help_text="One a line."
    )
    method = forms.CharField(widget=forms.Textarea({"cols": 70}), required=False, help_text="A step a line.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["ingredient_lines"] = "\n".join(self.instance.lines)
        self.initial["method"] = steps_as_text(self.instance.steps)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        texts = {
            "ingredients": data["ingredient_lines"].splitlines(),
            "instructions": steps_from_text(data["method"]),
        }
        try:
            self.content = parse(NewRecipe, data | texts)
        except Invalid as error:
            raise forms.ValidationError(error.message) from None


@admin.register(Recipe)
class RecipeAdmin(admin.ModelAdmin):
    form = RecipeForm
    list_display = ["title", "origin", "is_shared", "allergens", "calories", "archived"]
    list_filter = ["origin", "archived", ("household", admin.EmptyFieldListFilter)]
    search_fields = ["title"]
    ordering = ["-id"]
    readonly_fields = ["origin", "allergens", "may_contain", "diets", "unrecognized", "calories"]
    fieldsets = [
        (None, {"fields": ["title", "description", "ingredient_lines", "method", "servings", "meal_types"]}),
        ("Computed", {"fields": [*readonly_fields]}),
        (
            "Details",
            {
                "fields": [
                    *("cuisine", "tags", "prep_time_minutes", "cook_time_minutes", "total_time_minutes"),
                    *("source_url", "archived"),
                ]
            },
        ),
    ]

    @admin.display(boolean=True, description="Shared")
    def is_shared(self, recipe: Recipe) -> bool:
        return recipe.household_id is None

    @admin.display(description="kcal a serving")
    def calories(self, recipe: Recipe) -> str:
        return "{calories:.0f} ({basis})".format(**recipe.nutrition) if recipe.nutrition else "-"

    def save_model(self, request: HttpRequest, obj: Recipe, form: RecipeForm, change: bool) -> None:
        apply_change(obj, form.content)
        store(obj)
