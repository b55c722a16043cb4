"""The first run: one page of the few things that matter."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from mealplanner.errors import Invalid
from mealplanner.households.inputs import MAX_MEMBERS, HouseholdChange, MemberChange
from mealplanner.households.models import Household, Member
from mealplanner.households.scope import household_of
from mealplanner.inputs import Shape, parse
from mealplanner.vocabulary import ALLERGENS, DAYS, DIETS, MEAL_TYPES
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from plans.planning.first_run import Answers, save_answers
from plans.routines.inputs import NewRoutine

WEEKNIGHTS = DAYS[:5]
TIMES = [("20", "20 min"), ("30", "30 min"), ("45", "45 min"), ("60", "An hour"), ("", "No limit")]
EMPTY_ROWS = 3  # For more people, and as many again at each press of "More people".
THEMES = [(f"day-{n}", f"theme-{n}", example) for n, example in enumerate(("tacos", "soup", "pizza"))]


class Row:
    """One person's fields. A member's are named by their id, so that a stale page cannot mix people up."""

    def __init__(self, key: str, member: Member | None = None) -> None:
        self.member = member
        self.name, self.child = f"name-{key}", f"child-{key}"
        self.allergens, self.diets = f"allergens-{key}", f"diets-{key}"


def welcome(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = EditForm(lambda: _stored(household))
    form.values |= _typed(request.POST, _rows(household, request.POST))
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=household.lock) as changes:
            if "more" not in request.POST:
                rows = [row for row in _rows(household, request.POST) if row.name in request.POST]
                answers = Answers(_settings(household, form, changes), _people(form, rows), _routines(form))
                save_answers(household=household, answers=answers)
                return _next_step(request)
    return render_form(
        request,
        "plans/welcome.html",
        form,
        rows=_rows(household, request.POST),
        allergens=ALLERGENS,
        diets=DIETS,
        meal_types=MEAL_TYPES,
        times=TIMES,
        themes=THEMES,
        days=[("", "Choose"), *household.week_days],
        short_days=[(day, day[:3].capitalize()) for day in household.week_days],
    )


def _next_step(request: HttpRequest) -> HttpResponse:
    if "import" in request.POST:
        messages.success(request, "Saved. Once your recipes are in, plan a week from Today.")
        return redirect("recipe-import")
    messages.success(request, "Saved. You can change any of it on Household.")
    return redirect("plan-new")


def _rows(household: Household, sent: QueryDict) -> list[Row]:
    had = sum(name.startswith("name-new") for name in sent)
    count = had + EMPTY_ROWS if "more" in sent else max(had, EMPTY_ROWS)
    new = [Row(f"new{number}") for number in range(min(count, MAX_MEMBERS))]
    return [Row(str(member.id), member) for member in household.members.all()] + new


def _stored(household: Household) -> dict[str, Any]:
    household.refresh_from_db()
    limits = {household.weekday_minutes.get(day) for day in WEEKNIGHTS}
    return {
        "meal_types": household.meal_types or ["dinner"],
        "minutes": limits.pop() if len(limits) == 1 else "different each day",
        **{Row(str(member.id)).name: member.name for member in household.members.all()},
    }


def _typed(sent: QueryDict, rows: list[Row]) -> dict[str, Any]:
    """The fields that start empty, and so only add."""
    boxes = [row.name for row in rows if not row.member] + [row.child for row in rows]
    boxes += [name for day, theme, _ in THEMES for name in (day, theme)]
    ticks = [name for row in rows for name in (row.allergens, row.diets)]
    return Form.sent(sent, *boxes, lists=[*ticks, "takeaway"]).values


def _settings(household: Household, form: Form, changes: dict[str, Any]) -> HouseholdChange:
    if not form.values["meal_types"]:
        raise Invalid(meal_types="Choose at least one meal.")
    settings = parse(HouseholdChange, {"meal_types": form.values["meal_types"]}).given()
    if "minutes" in changes:
        weekend = {day: limit for day, limit in household.weekday_minutes.items() if day not in WEEKNIGHTS}
        weeknights = dict.fromkeys(WEEKNIGHTS, changes["minutes"]) if changes["minutes"] else {}
        settings["weekday_minutes"] = weekend | weeknights
    return _parse_under("minutes", HouseholdChange, settings)


def _people(form: Form, rows: list[Row]) -> dict[str, MemberChange]:
    """A row with a tick and no name is refused, or an allergy would be dropped in silence."""
    people = {}
    for row in rows:
        person = {
            "name": form.values[row.name].strip(),
            "child": bool(form.values[row.child]),
            "allergens": form.values[row.allergens],
            "diets": form.values[row.diets],
        }
        if row.member or any(person.values()):
            person["id"] = row.member.id if row.member else None
            people[row.name] = _parse_under(row.name, MemberChange, person)
    return people


def _routines(form: Form) -> dict[str, NewRoutine]:
    """They are for dinner, or for the first meal of a household that plans no dinners."""
    meal_types = form.values["meal_types"]
    meal = {"meal_type": "dinner" if "dinner" in meal_types else meal_types[0]}
    taken, routines = set(form.values["takeaway"]), {}
    if taken:
        takeaway = {"days": form.values["takeaway"], "skip": True, "note": "Takeaway"}
        routines["takeaway"] = _parse_under("takeaway", NewRoutine, meal | takeaway)
    for day_field, theme_field, _ in THEMES:
        day, theme = form.values[day_field], form.values[theme_field].strip()
        if not theme:
            continue
        if not day or day in taken:
            raise Invalid(**{day_field: "That day is taken." if day else "Choose a day."})
        taken.add(day)
        routines[theme_field] = _parse_under(theme_field, NewRoutine, meal | {"days": [day], "theme": theme})
    return routines


def _parse_under(field: str, shape: type[Shape], data: dict[str, Any]) -> Shape:
    try:
        return parse(shape, data)
    except Invalid as refusal:
        raise refusal.under(field) from None
