"""A new household's answers. They only add: nobody is removed, and no rule is lifted."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from mealplanner.errors import Invalid
from mealplanner.households import members
from mealplanner.households.inputs import HouseholdChange, MemberChange
from mealplanner.households.models import Household, Member
from plans.routines.inputs import NewRoutine
from plans.routines.keeping import add_routine

CHILDS_PORTION = 0.5


@dataclass(frozen=True)
class Answers:
    """People and routines are keyed by the field under which a refusal of them is reported."""

    settings: HouseholdChange
    people: Mapping[str, MemberChange]
    routines: Mapping[str, NewRoutine]


def is_untouched(household: Household) -> bool:
    """Nobody has yet said who eats, or what."""
    people = list(household.members.all())
    return len(people) == 1 and not (people[0].has_rules or household.meal_types)


@transaction.atomic
def save_answers(*, household: Household, answers: Answers) -> None:
    """Someone is known again by their name, so the same answers can be saved twice."""
    members.change_household(household=household, change=answers.settings)
    _refuse_namesakes(answers.people)
    for person in answers.people.values():
        members.save_member(household=household, change=_added_to(_known_as(household, person), person))
    for field, routine in answers.routines.items():
        try:
            add_routine(household=household, asked=routine)
        except Invalid as refusal:
            raise refusal.under(field) from None


def _refuse_namesakes(people: Mapping[str, MemberChange]) -> None:
    """Two people of one name would be saved as one."""
    names = set()
    for field, person in people.items():
        if person.id is None and person.name.casefold() in names:
            raise Invalid(**{field: f"{person.name} is here twice. Add an initial to tell two people apart."})
        names.add(person.name.casefold())


def _known_as(household: Household, person: MemberChange) -> Member | None:
    if person.id:
        return household.members.get(id=person.id)
    return next(
        (one for one in household.members.all() if one.name.casefold() == person.name.casefold()), None
    )


def _added_to(known: Member | None, person: MemberChange) -> MemberChange:
    member = known or Member()
    becomes_a_child = person.child and not member.child
    return MemberChange(
        id=member.id,
        name=person.name if person.id or not known else known.name,
        allergens=[*member.allergens, *person.allergens],
        diets=[*member.diets, *person.diets],
        child=member.child or person.child,
        portion=CHILDS_PORTION if becomes_a_child and member.portion == 1 else member.portion,
    )
