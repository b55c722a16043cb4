"""Who is eating, and the household's own settings."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.errors import UnknownFood
from mealplanner.households import avoids, members
from mealplanner.households.inputs import HouseholdChange, MemberChange, time_zones
from mealplanner.households.models import Household, Member, Preference
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.vocabulary import ALLERGENS, DAYS, DIETS, MEAL_TYPES, OWN_RECIPES
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form

SETTINGS = (
    "name",
    "time_zone",
    "week_starts",
    "units",
    "own_recipes",
    "two_mains",
    "meal_types",
    "cook_days",
)
TARGETS = ("calories", "protein_g")
MEMBER_FIELDS = ("name", "portion", "child", "allergens", "diets", "avoid", *TARGETS)


def overview(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = EditForm(lambda: _settings_of(household), commas=Preference.Type.values)
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=household.lock) as changes:
            data = {name: changes[name] for name in SETTINGS if name in changes}
            if changes.keys() & Preference.Type.values:
                data["preferences"] = [
                    {"type": kind, "value": word}
                    for kind in Preference.Type.values
                    for word in form.merged[kind]
                ]
            if changes.keys() & DAYS:
                data["weekday_minutes"] = {day: form.merged[day] for day in DAYS if form.merged[day]}
            _save_settings(household, parse(HouseholdChange, data))
            messages.success(request, "Saved.")
            return redirect("household")
    return render_form(
        request,
        "households/household.html",
        form,
        members=household.members.all(),
        open_words=avoids.open_words(household),
        no_answer=Form(),
        days=DAYS,
        short_days=[(day, day[:3].capitalize()) for day in household.week_days],
        meal_types=MEAL_TYPES,
        own_recipes=OWN_RECIPES.items(),
        zones=[(zone, zone.replace("_", " ")) for zone in sorted(time_zones())],
        systems=[("metric", "Metric"), ("us", "US cups and ounces")],
    )


def _save_settings(household: Household, change: HouseholdChange) -> None:
    try:
        members.change_household(household=household, change=change)
    except UnknownFood as refusal:
        # The API's one list of preferences is two boxes here.
        raise refusal.under("avoid") from None


def member(request: HttpRequest, member_id: int | None = None) -> HttpResponse:
    household = household_of(request)

    def person() -> Member:
        return Member() if member_id is None else one(household.members.all(), id=member_id)

    form = EditForm(lambda: model_to_dict(person(), MEMBER_FIELDS), commas=["avoid"], optional=TARGETS)
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=household.lock) as changes:
            change = parse(MemberChange, changes | {"id": member_id})
            saved = members.save_member(household=household, change=change)
            messages.success(request, f"Saved {saved.name}.")
            return redirect("member-add" if "another" in request.POST else "household")
    return render_form(
        request, "households/member.html", form, member=person(), allergens=ALLERGENS, diets=DIETS
    )


@require_POST
def remove_member(request: HttpRequest, member_id: int) -> HttpResponse:
    members.remove_member(household=household_of(request), member_id=member_id)
    messages.success(request, "Removed from the household.")
    return redirect("household")


def _settings_of(household: Household) -> dict[str, Any]:
    household.refresh_from_db()
    likes = list(household.preferences.all())
    words = {kind: [p.value for p in likes if p.type == kind] for kind in Preference.Type.values}
    limits = {day: household.weekday_minutes.get(day) for day in DAYS}
    return model_to_dict(household, SETTINGS) | words | limits
