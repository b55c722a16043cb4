from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from mealplanner.household_data.deletion import erase
from mealplanner.household_data.member_forms import MemberForm, MemberFormSet
from mealplanner.households.inputs import MAX_MEMBERS
from mealplanner.households.members import remove_member, save_member
from mealplanner.households.models import Household, Member
from mealplanner.households.scope import household_of
from mealplanner.web.admin import BaseAdmin


class Members(admin.StackedInline[Member, Household]):
    """No role can be given the permissions over members, so only an administrator changes them."""

    model = Member
    form, formset = MemberForm, MemberFormSet
    fields = [("name", "child", "portion", "calories", "protein_g"), "allergens", "diets", "avoid"]
    extra, max_num = 0, MAX_MEMBERS

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class HouseholdForm(forms.ModelForm[Household]):
    monthly_budget_usd = forms.DecimalField(
        label="Monthly budget",
        help_text="In US dollars, for the model. Leave it empty for the server’s setting; 0 allows no calls.",
        min_value=0,
        decimal_places=2,
        required=False,
    )


@admin.register(Household)
class HouseholdAdmin(BaseAdmin):
    form = HouseholdForm
    list_display = ["name", "time_zone", "created_at"]
    search_fields = ["name"]
    ordering = ["-id"]
    fields = ["name", "monthly_budget_usd", ("accounts", "time_zone", "created_at")]
    readonly_fields = ["accounts", "time_zone", "created_at"]
    inlines = [Members]
    actions = None

    def accounts(self, household: Household) -> str:
        return ", ".join(user.username for user in household.users.order_by("username"))

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        formset.save(commit=False)  # This only sorts the rows into changed and deleted.
        for row in formset.saved_forms:
            save_member(household=form.instance, change=row.change)
        for member in formset.deleted_objects:
            remove_member(household=form.instance, member_id=member.id)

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
