"""The curator's forms, checked by the same input models as the pages and the API."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from mealplanner.errors import Invalid
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES, label
from mealplanner.web.admin_forms import MergingForm
from recipes.curation.publishing import public_address
from recipes.foods import Line, find_headings, read_line, with_headings
from recipes.inputs import NewRecipe, RecipeChange
from recipes.library.knowledge import catalogue_for
from recipes.library.typed_text import lines_from_text, steps_as_text, steps_from_text, tidy_lines, tidy_steps
from recipes.models import Recipe


class LineRows(forms.Widget):
    """A box for each line, beside how it was read, and an empty one for more."""

    readings: Mapping[str, Line] = {}
    recipe_id: int | None = None

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return _lines(data.getlist(name))

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        headings = find_headings(value or ())
        rows = [(text, self.readings.get(text), place in headings) for place, text in enumerate(value or ())]
        context = {
            "name": name,
            "id": (attrs or {}).get("id", name),
            "rows": rows,
            "recipe_id": self.recipe_id,
        }
        return render_to_string("admin/recipes/_line_rows.html", context)


class LinesField(forms.Field):
    widget = LineRows
    tidy = staticmethod(tidy_lines)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return _lines(initial or ()) != data


class MethodField(forms.CharField):
    widget = forms.Textarea({"class": "vLargeTextField"})
    tidy = staticmethod(tidy_steps)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return steps_from_text(initial or "") != steps_from_text(data or "")


class WordingForm(forms.ModelForm[Recipe]):
    """After `is_valid`, `content` has every field, and `change` those that the curator changed."""

    ingredient_lines = LinesField(
        label="Ingredients",
        help_text="Empty a row to remove it. Start a new line in a row to insert one. "
        "“# Sauce” starts a section.",
    )
    method = MethodField(required=False, help_text="A step a line. “# Sauce” starts a section.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["ingredient_lines"] = with_headings(self.instance.sectioned_lines)
        self.initial["method"] = steps_as_text(self.instance.steps)
        catalogue = catalogue_for(None)
        rows = self.fields["ingredient_lines"].widget
        rows.recipe_id = self.instance.id
        rows.readings = {text: read_line(text, catalogue) for text in self.instance.lines}

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        try:
            self.content = parse(NewRecipe, _as_input(data))
            self.change = parse(RecipeChange, _as_input({name: data[name] for name in self.changed_data}))
        except Invalid as error:
            raise forms.ValidationError(error.message) from None


class RecipeForm(WordingForm):
    meal_types = forms.MultipleChoiceField(
        choices=[(word, label(word)) for word in MEAL_TYPES],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        labels = {
            "prep_time_minutes": "Minutes to prepare",
            "cook_time_minutes": "Minutes to cook",
            "total_time_minutes": "Minutes in all",
            "source_url": "Source address",
        }
        help_texts = {"tags": "Separated by commas."}

    def clean(self) -> None:
        if "_reviewed" in self.data and isinstance(self, MergingForm) and self.merged.outdated:
            raise forms.ValidationError(
                "Nothing was saved, because the recipe was changed while you had it open. Here it is as it "
                "stands, with your changes. Look it over, and save again."
            )
        super().clean()


class PublishForm(WordingForm):
    extras = forms.MultipleChoiceField(
        label="Also share",
        widget=forms.CheckboxSelectMultiple,
        required=False,
        error_messages={"invalid_choice": "The household no longer offers its %(value)s."},
        help_text="These may be personal, so each stays behind unless you tick it.",
    )

    class Meta:
        model = Recipe
        fields = ["title", "ingredient_lines", "method", "extras"]
        widgets = {"title": forms.TextInput({"class": "vTextField"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        recipe = self.instance
        present = {
            "description": recipe.description,
            "notes": recipe.notes,
            "tags": ", ".join(recipe.tags),
            "source": public_address(recipe),
            "photo": recipe.photo_digest and "the one above",
        }
        choices = [(name, f"{name.capitalize()}: {text}") for name, text in present.items() if text]
        self.fields["extras"].choices = choices  # type: ignore[attr-defined]


def _lines(texts: Iterable[str]) -> list[str]:
    return lines_from_text("\n".join(texts))


def _as_input(fields: dict[str, Any]) -> dict[str, Any]:
    given = dict(fields)
    if "ingredient_lines" in given:
        given["ingredients"] = given.pop("ingredient_lines")
    if "method" in given:
        given["instructions"] = steps_from_text(given.pop("method"))
    return given
