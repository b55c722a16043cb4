"""Doubts about a meal's recipe that a person has checked and accepted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from plans.models import Confirmation, ConfirmedDoubt, MealPlan
from recipes.foods import Eater

Whose = ConfirmedDoubt.Whose


@dataclass(frozen=True)
class UncheckedPart:
    """A part of a recipe that the gate cannot check for one eater."""

    eater: Eater
    place: str
    text: str

    @property
    def whose(self) -> str:
        if self.eater.member_id:
            return Whose.MEMBER
        return Whose.HOUSEHOLD if self.eater.is_person else Whose.PLAN


class Confirmations:
    """One household's. They are read in one query, and only once a confirmed meal has a doubt."""

    def __init__(self, household_id: int) -> None:
        self._household_id = household_id

    def cover(self, confirmation_id: int | None, doubts: Sequence[UncheckedPart], plan_id: int) -> bool:
        if confirmation_id is None:
            return not doubts
        # A meal can move to another plan, whose rules nobody has checked it for.
        rows = [
            row
            for row in self._rows[confirmation_id]
            if row.whose != Whose.PLAN or row.confirmation.plan_id == plan_id
        ]
        return all(any(_answers(row, doubt) for row in rows) for doubt in doubts)

    def record(self, plan: MealPlan, doubts: Iterable[UncheckedPart]) -> int:
        """Returns the new confirmation's id."""
        confirmation = Confirmation.objects.create(plan=plan)
        rows = ConfirmedDoubt.objects.bulk_create(_as_row(confirmation, doubt) for doubt in doubts)
        self._rows[confirmation.id] = rows
        return confirmation.id

    @cached_property
    def _rows(self) -> dict[int, list[ConfirmedDoubt]]:
        rows = defaultdict(list)
        ours = ConfirmedDoubt.objects.filter(confirmation__plan__household_id=self._household_id)
        for row in ours.select_related("confirmation"):
            rows[row.confirmation_id].append(row)
        return rows


def _as_row(confirmation: Confirmation, doubt: UncheckedPart) -> ConfirmedDoubt:
    return ConfirmedDoubt(
        confirmation=confirmation,
        whose=doubt.whose,
        member_id=doubt.eater.member_id,
        place=doubt.place,
        text=doubt.text,
        allergens=sorted(doubt.eater.allergens),
        diets=sorted(doubt.eater.diets),
        avoid=list(doubt.eater.avoid),
    )


def _answers(row: ConfirmedDoubt, doubt: UncheckedPart) -> bool:
    same_eater = (row.whose, row.member_id) == (doubt.whose, doubt.eater.member_id)
    same_words = (row.place, row.text) == (doubt.place, doubt.text)
    return same_eater and same_words and not _has_new_rule(doubt.eater, row)


def _has_new_rule(eater: Eater, row: ConfirmedDoubt) -> bool:
    """Whoever read a label for peanuts did not read it for sesame."""
    if row.whose == Whose.PLAN:
        return False  # A plan's rules are fixed when it is asked for.
    # `rules` leaves out the diets that are only targets.
    new_rules = {rule for rule, _ in eater.rules} - {*row.allergens, *row.diets}
    new_avoids = set(map(str.casefold, eater.avoid)) - set(map(str.casefold, row.avoid))
    return bool(new_rules or new_avoids)
