"""A household's members in the admin, held to the same limits as on the household's own page."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from mealplanner.errors import Refusal
from mealplanner.households import avoids
from mealplanner.households.inputs import MemberChange
from mealplanner.inputs import parse
from mealplanner.vocabulary import ALLERGENS, DIETS, label
from mealplanner.web.admin_forms import MergingForm

# Going back, a browser would otherwise put its old ticks and words over rules that were added since.
_UNREMEMBERED = {"autocomplete": "off"}


def _ticks(words: tuple[str, ...], title: str) -> forms.Field:
    choices = [(word, label(word)) for word in words]
    return forms.MultipleChoiceField(
        label=title, choices=choices, widget=forms.CheckboxSelectMultiple(_UNREMEMBERED), required=False
    )


class MemberForm(MergingForm):
    """After `is_valid`, `change` has what this person changed."""

    allergens = _ticks(ALLERGENS, "Allergies")
    diets = _ticks(DIETS, "Diets")

    class Meta:
        labels = {"avoid": "Foods to avoid", "protein_g": "Protein (g)"}
        help_texts = {"avoid": "Separated by commas."}
        widgets = {"avoid": forms.TextInput(_UNREMEMBERED)}

    def clean(self) -> None:
        if "id" in self.errors:
            raise ValidationError("This person was removed while you had the page open. Open it again.")
        super().clean()
        if self.errors:
            return
        # Django's field would split an avoid at a comma inside its quotes.
        typed: dict[str, Any] = self.cleaned_data | {"avoid": self.merged.values["avoid"]}
        changed = {name: typed[name] for name in self.merged.changed}
        try:
            self.change = parse(MemberChange, changed | {"id": self.instance.id})
            new_avoids = [phrase for phrase in self.change.avoid if phrase not in self.instance.avoid]
            avoids.refuse_unknown(self.instance.household, new_avoids, field="avoid")
        except Refusal as refusal:
            raise ValidationError(refusal.fields) from None


class MemberFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def clean(self) -> None:
        if self.forms and len(self.deleted_forms) == len(self.forms):
            raise ValidationError("A household needs at least one person to cook for.")
