"""Keeps leftovers true: portions of a dish that an earlier meal cooks, eaten while they keep.

The dish that is cooked is called the pot. It may feed many meals, in its own plan or in another.
"""

from collections.abc import Sequence

from plans.meals.shelf_life import is_frozen_for, is_good_after
from plans.meals.storage import load_slots
from plans.meals.table import Table
from plans.models import Dish, Slot
from plans.optimiser import LEFTOVER_DAYS


def serve_leftovers(table: Table, slot: Slot, cooked: Slot) -> bool:
    """Makes the slot's main the leftovers of another meal's, if they keep and suit its eaters.

    That meal's other dishes come too, where they keep and suit, in place of any that came from it before.
    """
    if not (cooked.main and can_feed(table, cooked, cooked.main, slot)):
        return False
    before, card = slot.dishes, table.card(cooked.main)
    main = slot.main or Dish(recipe_id=card.id, swaps=list(cooked.main.swaps))
    slot.dishes = [main, *(dish for dish in before if dish is not main and dish.cooked_at_id != cooked.id)]
    # Those who have a main of their own must have it before the gate is asked about the common one.
    for pot in cooked.dishes:
        if pot.is_main and pot.only_for and pot is not cooked.main:
            _bring(table, slot, cooked, pot)
    if table.objections_as_cooked(slot, card, main):
        slot.dishes = before
        return False
    table.serve(slot, card, main, source=Dish.Source.LEFTOVERS).cooked_at_id = cooked.id
    bring_sides(table, slot, cooked)
    return True


def can_feed(table: Table, cooked: Slot, pot: Dish, slot: Slot) -> bool:
    """Whether more of the pot can be cooked for a later meal, and will be good then."""
    if pot.is_cooked_already or not _will_cook_for(table, cooked, slot):
        return False
    return cooked.when < slot.when and is_good_after(table.card(pot), (slot.date - cooked.date).days)


def mend_leftovers(table: Table, slots: Sequence[Slot]) -> list[Slot]:
    """Follows a change to a cooked meal through to its leftovers. Returns the slots that need a new main.

    Only `slots` are changed. A pot that is not among them is read as it is stored.
    """
    mender = _Mender(table, slots)
    in_order = sorted((slot for slot in slots if slot.is_on), key=lambda slot: slot.when)
    return [slot for slot in in_order if not mender.mend(slot)]


def cook_here(dish: Dish) -> None:
    dish.cooked_at_id = dish.frozen_id = None
    if dish.source != Dish.Source.MANUAL:
        dish.source = Dish.Source.LIBRARY


def hand_over_cooking(pot: Dish, *, to: Dish, at: Slot) -> None:
    """The pot becomes a portion. One that a person picked stays theirs, so that it follows no swap."""
    cook_here(to)
    to.spare, pot.spare, pot.cooked_at_id = to.spare + pot.spare, 0, at.id
    if pot.source != Dish.Source.MANUAL:
        pot.source = Dish.Source.LEFTOVERS


class _Mender:
    """Give it the meals in their order."""

    def __init__(self, table: Table, slots: Sequence[Slot]) -> None:
        self.table = table
        self.changeable = {slot.id for slot in slots}
        self.known = {slot.id: slot for slot in slots}
        # A pot elsewhere may have become a portion itself, so its pot is read too.
        while missing := self._pots_named() - self.known.keys():
            found = load_slots(Slot.objects.filter(id__in=missing).select_related("plan"))
            if not found:
                break
            self.known |= {slot.id: slot for slot in found}
        # By the slot and recipe of a pot that is gone: the meal that cooks it now, for the rest too.
        self.heirs: dict[tuple[int | None, int], Slot] = {}

    def mend(self, slot: Slot) -> bool:
        """False if the slot needs a new main."""
        main = slot.main
        if main and main.cooked_at_id:
            pot_at = main.cooked_at_id
            if not self._mend_dish(slot, main):
                stale = {pot_at, main.cooked_at_id}
                cook_here(main)
                slot.dishes = [dish for dish in slot.dishes if dish.cooked_at_id not in stale]
                self._mend_others(slot)
                return False
        self._mend_others(slot)
        return True

    def _pots_named(self) -> set[int]:
        dishes = (dish for slot in self.known.values() for dish in slot.dishes)
        return {dish.cooked_at_id for dish in dishes if dish.cooked_at_id}

    def _mend_others(self, slot: Slot) -> None:
        for dish in [dish for dish in slot.dishes if dish.cooked_at_id and dish is not slot.main]:
            self._mend_dish(slot, dish)

    def _mend_dish(self, slot: Slot, dish: Dish) -> bool:
        """Only the first main can fail. Any other dish is cooked on the day instead."""
        lineage = (dish.cooked_at_id, dish.recipe_id)
        cooked = self.heirs.get(lineage) or self._cooking_of(dish)
        dish.cooked_at_id = cooked.id if cooked else None
        if cooked and cooked is not slot and self._follows(slot, dish, cooked):
            return True
        if cooked and dish is slot.main and self._needs_another_dish(slot, dish, cooked):
            return False
        cook_here(dish)
        self.heirs[lineage] = slot
        return True

    def _cooking_of(self, dish: Dish) -> Slot | None:
        cooked = self.known.get(dish.cooked_at_id or 0)
        if cooked is None:
            return None
        link = cooked.dish_of(dish.recipe_id) or (cooked.main if dish.is_main else None)
        # The first of its leftovers may have become the meal that is cooked.
        return self.known.get(link.cooked_at_id or 0, cooked) if link else cooked

    def _follows(self, slot: Slot, dish: Dish, cooked: Slot) -> bool:
        pot = cooked.dish_of(dish.recipe_id)
        if pot is None:
            return self._may_follow_swap(slot, dish, cooked) and self._follow_swap(slot, dish, cooked)
        if pot.is_cooked_already:
            return False
        if _will_cook_for(self.table, cooked, slot) and self._may_stand(dish, cooked, slot):
            return self._takes_swaps(slot, dish, pot)
        if not self._may_take_over(slot, pot, cooked):
            return False
        hand_over_cooking(pot, to=dish, at=slot)
        return True

    def _may_take_over(self, slot: Slot, pot: Dish, cooked: Slot) -> bool:
        """The pot's meal is off, or has been moved to after this one. A draft changes no accepted meal."""
        if cooked.id not in self.changeable or slot.plan.is_draft != cooked.plan.is_draft:
            return False
        return not cooked.is_on or (not cooked.cooked and self._may_stand(pot, slot, cooked))

    def _may_stand(self, dish: Dish, cooked: Slot, eaten: Slot) -> bool:
        """Wider than `can_feed`: people may keep any dish for three days, though the meal advises them."""
        days = (eaten.date - cooked.date).days
        if cooked.when >= eaten.when:
            return False
        return days <= LEFTOVER_DAYS or is_frozen_for(self.table.card(dish), days)

    def _takes_swaps(self, slot: Slot, dish: Dish, pot: Dish) -> bool:
        """One pot is made one way."""
        if dish.swaps != pot.swaps:
            if not self.table.admits(slot, dish, self.table.card(pot)):
                return False
            dish.swaps = list(pot.swaps)
        return True

    def _is_free(self, slot: Slot, dish: Dish) -> bool:
        is_held = slot.locked or dish.source == Dish.Source.MANUAL
        return not (is_held or slot.is_over(self.table.household.today))

    def _may_follow_swap(self, slot: Slot, dish: Dish, cooked: Slot) -> bool:
        # A pot that comes after its leftovers had handed its cooking over, and is nothing to them now.
        return self._is_free(slot, dish) and cooked.when < slot.when

    def _follow_swap(self, slot: Slot, dish: Dish, cooked: Slot) -> bool:
        table = self.table
        if dish is slot.main:
            return serve_leftovers(table, slot, cooked)
        if slot.leftovers_of_id != cooked.id:
            return False
        before = slot.dishes
        slot.dishes = [other for other in before if other is not dish]
        if not dish.is_main:
            bring_sides(table, slot, cooked)
            return True
        for pot in cooked.dishes:
            if pot.is_main and pot.only_for == dish.only_for and _bring(table, slot, cooked, pot):
                return True
        slot.dishes = before
        return False

    def _needs_another_dish(self, slot: Slot, dish: Dish, cooked: Slot) -> bool:
        """Cooking it here would repeat the pot, or keep a dish that people have swapped away."""
        if not self._is_free(slot, dish) or cooked is slot:
            return False
        pot = cooked.dish_of(dish.recipe_id)
        if pot is None:
            return cooked.when < slot.when
        return _will_cook_for(self.table, cooked, slot) and not self._may_stand(dish, cooked, slot)


def _will_cook_for(table: Table, cooked: Slot, slot: Slot) -> bool:
    """Nobody cooks for a draft, so a pot that is over before its plan is accepted has nothing left for it."""
    return cooked.is_on and not (slot.plan.is_draft and cooked.is_over(table.household.today))


def bring_sides(table: Table, slot: Slot, cooked: Slot) -> None:
    for pot in cooked.dishes:
        if not pot.is_main:
            _bring(table, slot, cooked, pot)


def _bring(table: Table, slot: Slot, cooked: Slot, pot: Dish) -> bool:
    """Adds a portion of a side or a second main, for those who had it, if it keeps and suits them."""
    portion, card = Dish(role=pot.role), table.card(pot)
    portion.only_for = pot.only_for
    diners = {diner.id for diner in table.diners(slot, portion)}
    have_a_main = {id for dish in slot.dishes if dish.is_main for id in dish.only_for or ()}
    if not diners or (pot.is_main and diners & have_a_main):
        return False
    if not can_feed(table, cooked, pot, slot) or table.objections_as_cooked(slot, card, portion):
        return False
    table.serve(slot, card, portion, source=Dish.Source.LEFTOVERS).cooked_at_id = cooked.id
    return True
