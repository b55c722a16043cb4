"""Changing a household: its settings, who eats, and what they like."""

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact

from mealplanner.errors import Conflict, Invalid
from mealplanner.households.inputs import MAX_MEMBERS, HouseholdChange, MemberChange, PreferenceChange
from mealplanner.households.models import Household, Member
from mealplanner.households.scope import one


@transaction.atomic
def change_household(*, household: Household, change: HouseholdChange) -> None:
    household.lock()
    given = change.given()
    settings = given.keys() - {"members", "preferences", "today"}
    for name in settings:
        setattr(household, name, given[name])
    household.save(update_fields=settings)
    if "members" in given:
        _replace_members(household, change.members)
    if "preferences" in given:
        household.preferences.all().delete()
        for preference in change.preferences:
            add_preference(household=household, preference=preference)


@transaction.atomic
def save_member(*, household: Household, change: MemberChange) -> Member:
    household.lock()
    if change.id is not None:
        return _apply(one(household.members.all(), id=change.id), change)
    members = list(household.members.all())
    if len(members) >= MAX_MEMBERS:
        raise Conflict(f"A household has at most {MAX_MEMBERS} members.")
    if not change.name:
        raise Invalid(name="This is required.")
    last = max((member.position for member in members), default=0)
    return _apply(Member(household=household, position=last + 1), change)


@transaction.atomic
def remove_member(*, household: Household, member_id: int) -> None:
    household.lock()
    member = one(household.members.all(), id=member_id)
    if household.members.count() == 1:
        raise Conflict("A household needs at least one person to cook for.")
    member.delete()


def add_preference(*, household: Household, preference: PreferenceChange) -> bool:
    """False when the household had it already."""
    # Compared as the unique constraint compares, which `iexact` does not for letters such as ẞ.
    same = household.preferences.filter(Exact(Lower("value"), Lower(Value(preference.value))))
    _, added = same.get_or_create(
        household=household, type=preference.type, defaults={"value": preference.value}
    )
    return added


@transaction.atomic
def withdraw_preference(*, household: Household, type: str, value: str, member_id: int | None) -> None:
    household.lock()
    if member_id is None:
        household.preferences.filter(type=type, value=value).delete()
    for member in household.members.filter(id=member_id or 0):
        member.avoid = [word for word in member.avoid if word != value]
        member.save(update_fields=["avoid"])


def _replace_members(household: Household, changes: list[MemberChange]) -> None:
    unlisted = {member.id: member for member in household.members.all()}
    for position, change in enumerate(changes):
        where = f"Item {position + 1}"
        if change.id is None and not change.name:
            raise Invalid(members=f"{where}, name: A new member needs a name.")
        if change.id is not None and change.id not in unlisted:
            raise Invalid(members=f"{where}, id: {change.id} is not one of your members, or is listed twice.")
        member = unlisted.pop(change.id) if change.id else Member(household=household)
        member.position = position
        _apply(member, change)
    if with_rules := [member for member in unlisted.values() if member.has_rules]:
        # A list that was read before they joined would take their allergies away in silence.
        names = ", ".join(member.name for member in with_rules)
        routes = ", ".join(f"DELETE /api/household/members/{member.id}" for member in with_rules)
        raise Conflict(
            f"This list leaves out someone who has allergies, diets or foods to avoid: {names}. "
            f"List them by id, or remove them with {routes}."
        )
    household.members.filter(id__in=unlisted).delete()


def _apply(member: Member, change: MemberChange) -> Member:
    for name, value in change.given().items():
        if name != "id":
            setattr(member, name, value)
    member.save()
    return member
