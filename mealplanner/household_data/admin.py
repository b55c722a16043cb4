from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from mealplanner.household_data.deletion import erase
from mealplanner.households.models import Household, Member
from mealplanner.households.scope import household_of
from mealplanner.vocabulary import label
from mealplanner.web.admin import LightAdmin, ReadOnlyRows


# Read-only, because a household's own page holds the limits on members and their rules.
class Members(ReadOnlyRows):
    model = Member
    fields = ["name", "allergies", "follows", "avoid", "calories", "portion"]

    def allergies(self, member: Member) -> str:
        return ", ".join(map(label, member.allergens)) or "–"

    @admin.display(description="Diets")
    def follows(self, member: Member) -> str:
        return ", ".join(map(label, member.diets)) or "–"


class HouseholdForm(forms.ModelForm[Household]):
    monthly_budget_usd = forms.DecimalField(
        label="Monthly budget",
        help_text="In US dollars, for the model. Leave it empty for the server’s setting; 0 allows no calls.",
        min_value=0,
        decimal_places=2,
        required=False,
    )


@admin.register(Household)
class HouseholdAdmin(LightAdmin):
    form = HouseholdForm
    list_display = ["name", "time_zone", "created_at"]
    search_fields = ["name"]
    fields = ["name", "monthly_budget_usd", ("accounts", "time_zone", "created_at")]
    readonly_fields = ["accounts", "time_zone", "created_at"]
    inlines = [Members]
    actions = None

    def accounts(self, household: Household) -> str:
        return ", ".join(user.username for user in household.users.order_by("username"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        """A household comes with its first user."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Household | None = None) -> bool:
        """Not one's own, so the server keeps an administrator."""
        return request.user.is_superuser and obj != household_of(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts alone. Its plans and jobs go with it, though they cannot be deleted one by one."""
        _, counts, _, protected = super().get_deleted_objects(objs, request)
        return [str(household) for household in objs], counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: Household) -> None:
        erase(obj)
