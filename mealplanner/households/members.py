"""Changing a household: its settings, who eats, and what they like."""

from django.conf import settings
from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.utils.module_loading import import_string

from mealplanner.errors import Conflict, Invalid, UnknownFood
from mealplanner.households import avoids
from mealplanner.households.inputs import (
    MAX_MEMBERS,
    HouseholdChange,
    MemberChange,
    PreferenceChange,
    WordMeaning,
)
from mealplanner.households.models import Household, Member
from mealplanner.households.scope import one
from mealplanner.inputs import parse


@transaction.atomic
def change_household(*, household: Household, change: HouseholdChange) -> None:
    household.lock()
    given = change.given()
    names = given.keys() - {"members", "preferences", "today", "conflicts"}
    for name in names:
        setattr(household, name, given[name])
    household.save(update_fields=names)
    if "members" in given:
        _replace_members(household, change.members)
    if "preferences" in given:
        _replace_preferences(household, change.preferences)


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
    # A job takes no household lock. This stops it giving them a dish between the cascade and the commit.
    member = one(household.members.select_for_update(), id=member_id)
    if household.members.count() == 1:
        raise Conflict("A household needs at least one person to cook for.")
    member.delete()


def add_preference(*, household: Household, preference: PreferenceChange) -> bool:
    """False when the household had it already."""
    added = [_store_preference(household, one) for one in _accepted(household, [preference])]
    return any(added)


@transaction.atomic
def explain_word(*, household: Household, meaning: WordMeaning) -> None:
    """Whoever avoids the word now avoids its foods too. The word stays, since a recipe may use it."""
    household.lock()
    looked_for = {one.word: one for one in avoids.words_looked_for(household)}
    if meaning.word not in looked_for:
        raise Conflict(f"Nobody avoids “{meaning.word}” any more, so nothing was saved.")
    if not (meaning.foods or meaning.only_a_word):
        raise Invalid(foods="Name at least one food.")
    avoids.refuse_unknown(household, meaning.foods, field="foods")
    for member in looked_for[meaning.word].members:
        _apply(member, parse(MemberChange, {"avoid": [*member.avoid, *meaning.foods]}))
    for food in meaning.foods if looked_for[meaning.word].is_the_households else ():
        add_preference(household=household, preference=PreferenceChange(type="avoid", value=food))
    avoids.stop_asking(household, meaning.word)


@transaction.atomic
def withdraw_preference(*, household: Household, type: str, value: str, member_id: int | None) -> None:
    household.lock()
    if member_id is None:
        household.preferences.filter(type=type, value=value).delete()
    for member in household.members.filter(id=member_id or 0):
        member.avoid = [word for word in member.avoid if word != value]
        member.save(update_fields=["avoid"])


def _replace_preferences(household: Household, preferences: list[PreferenceChange]) -> None:
    accepted = _accepted(household, preferences)
    household.preferences.all().delete()
    for preference in accepted:
        _store_preference(household, preference)


def _accepted(household: Household, preferences: list[PreferenceChange]) -> list[PreferenceChange]:
    accepted = []
    for preference in preferences:
        typed = [preference.value]
        values = avoids.accept_for_everyone(household, typed) if preference.type == "avoid" else typed
        accepted += [PreferenceChange(type=preference.type, value=value) for value in values]
    return accepted


def _store_preference(household: Household, preference: PreferenceChange) -> bool:
    # Compared as the unique constraint compares, which `iexact` does not for letters such as ẞ.
    same = household.preferences.filter(Exact(Lower("value"), Lower(Value(preference.value))))
    _, added = same.get_or_create(
        household=household, type=preference.type, defaults={"value": preference.value}
    )
    return added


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
        try:
            _apply(member, change)
        except UnknownFood as refusal:
            raise refusal.under("members") from None
    if with_rules := [member for member in unlisted.values() if member.has_rules]:
        # A list that was read before they joined would take their allergies away in silence.
        names = ", ".join(member.name for member in with_rules)
        routes = ", ".join(f"DELETE /api/household/members/{member.id}" for member in with_rules)
        raise Conflict(
            f"This list leaves out someone who has allergies, diets or foods to avoid: {names}. "
            f"List them by id, or remove them with {routes}."
        )
    for member in household.members.filter(id__in=unlisted).select_for_update():
        member.delete()


def _apply(member: Member, change: MemberChange) -> Member:
    given, targets = change.given(), _targets_of(member)
    if "avoid" in given:
        given["avoid"] = avoids.accept(member.household, change.avoid, held=member.avoid, field="avoid")
    for name, value in given.items():
        if name not in ("id", "conflicts"):
            setattr(member, name, value)
    if "avoid" in given:
        avoids.file_diets(member)
    member.save()
    if any(targets) and targets != _targets_of(member):
        for follower in settings.TARGET_FOLLOWERS:
            import_string(follower)(member.household)
    return member


def _targets_of(member: Member) -> tuple[int | None, int | None]:
    return member.calorie_target, member.protein_target
