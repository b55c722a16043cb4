"""Who is eating, and the household's own settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.households import members
from mealplanner.households.inputs import HouseholdChange, MemberChange, time_zones
from mealplanner.households.models import Household, Member, Preference
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.vocabulary import ALLERGENS, DAYS, DIETS
from mealplanner.web.forms import Form, render_form

SETTINGS = ("name", "time_zone", "week_starts", "units")
MEMBER_FIELDS = ("name", "calories", "protein_g", "portion")


def overview(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = _settings_form(household)
    if request.method == "POST":
        form = Form.sent(request.POST, *SETTINGS, *Preference.Type.values, *DAYS)
        with form.catching():
            likes = [
                {"type": kind, "value": word} for kind in Preference.Type.values for word in form.commas(kind)
            ]
            limits = {day: form.values[day] for day in DAYS if form.values[day]}
            data = {name: form.values[name] for name in SETTINGS} | {
                "preferences": likes,
                "weekday_minutes": limits,
            }
            members.change_household(household=household, change=parse(HouseholdChange, data))
            messages.success(request, "Saved.")
            return redirect("household")
    return render_form(
        request,
        "households/household.html",
        form,
        members=household.members.all(),
        days=DAYS,
        zones=[(zone, zone.replace("_", " ")) for zone in sorted(time_zones())],
        systems=[("metric", "Metric"), ("us", "US cups and ounces")],
    )


def welcome(request: HttpRequest) -> HttpResponse:
    """After set-up, the owner describes their own plate first."""
    return redirect("member", one(household_of(request).members.all()).id)


def member(request: HttpRequest, member_id: int | None = None) -> HttpResponse:
    household = household_of(request)
    person = one(household.members.all(), id=member_id) if member_id is not None else Member()
    form = Form({name: getattr(person, name) for name in (*MEMBER_FIELDS, "allergens", "diets")})
    form.values["avoid"] = ", ".join(person.avoid)
    if request.method == "POST":
        form = Form.sent(request.POST, *MEMBER_FIELDS, "avoid", lists=("allergens", "diets"))
        with form.catching():
            data = {"calories": None, "protein_g": None} | form.filled()
            change = parse(MemberChange, data | {"id": member_id, "avoid": form.commas("avoid")})
            saved = members.save_member(household=household, change=change)
            messages.success(request, f"Saved {saved.name}.")
            return redirect("member-add" if "another" in request.POST else "household")
    return render_form(
        request, "households/member.html", form, member=person, allergens=ALLERGENS, diets=DIETS
    )


@require_POST
def remove_member(request: HttpRequest, member_id: int) -> HttpResponse:
    members.remove_member(household=household_of(request), member_id=member_id)
    return redirect("household")


def _settings_form(household: Household) -> Form:
    likes = list(household.preferences.all())
    words = {kind: ", ".join(p.value for p in likes if p.type == kind) for kind in Preference.Type.values}
    return Form({name: getattr(household, name) for name in SETTINGS} | words | household.weekday_minutes)
