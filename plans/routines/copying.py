"""Serves an earlier week's meals again. Every dish passes the gate as it is today."""

from collections.abc import Sequence

from django.utils import timezone

from plans.meals.seating import no_main_warning
from plans.meals.table import Table
from plans.models import Dish, Slot
from plans.routines.originals import Original
from plans.routines.wishes import MealWishes, asks_for_a_dish
from recipes.library.cards import library_cards
from recipes.models import Recipe

MOST_NAMED = 5


def copy_meals(table: Table, original: Original, slots: Sequence[Slot]) -> str:
    """Fills what it can of `slots`, in memory, and returns a notice of what it left to the planner."""
    pairs = [(slot, earlier) for slot in slots if slot.enabled and (earlier := original.slot_for(slot))]
    faults = copy_pairs(table, pairs, otherwise="is planned afresh")
    first, last = original.scope.start_date, original.scope.end_date
    return " ".join([f"Copied from {first.day} {first:%B} to {last.day} {last:%B}.", *faults])


def copy_pairs(table: Table, pairs: Sequence[tuple[Slot, Slot]], *, otherwise: str) -> list[str]:
    """Gives each empty slot its earlier meal. `otherwise` says what becomes of one that stays empty."""
    copier = _Copier(table, [earlier for _, earlier in pairs])
    for slot, earlier in pairs:
        copier.copy(slot, earlier, otherwise)
    copier.link_leftovers(pairs)
    faults = copier.faults[:MOST_NAMED]
    if more := len(copier.faults) - len(faults):
        faults.append(f"{more} more could not be copied either.")
    return faults


class _Copier:
    def __init__(self, table: Table, originals: Sequence[Slot]) -> None:
        self.faults: list[str] = []
        self._table, self._wishes = table, MealWishes(table)
        self._library = library_cards(table.household)
        table.remember(self._library)
        ids = {dish.recipe_id for slot in originals for dish in slot.dishes}
        rows = list(Recipe.objects.filter(id__in=ids).values_list("id", "title", "merged_into"))
        self._titles = {id: title for id, title, _ in rows}
        # Each recipe as the library has it now: itself, the household's copy, or what it was merged into.
        copies = table.household.recipes.filter(archived=False, copied_from__isnull=False)
        now = dict(copies.values_list("copied_from", "id")) | {card.id: card.id for card in self._library}
        self._now = {id: now.get(id) or now.get(merged_into) for id, _, merged_into in rows}

    def copy(self, slot: Slot, earlier: Slot, otherwise: str) -> None:
        if earlier.words and not asks_for_a_dish(self._table, slot):
            slot.words, slot.assigned_at = earlier.words, timezone.now()
        if not earlier.main:
            return
        if fault := self._serve_mains(slot, earlier) or self._unmet_wish(slot):
            self._table.clear(slot)
            self.faults.append(f"{slot} {otherwise}. {fault}")
            return
        for side in (dish for dish in earlier.dishes if not dish.is_main):
            dish = self._like(side)
            if self._table.diners(slot, dish) and (fault := self._serve(slot, dish, side)):
                self.faults.append(f"{slot} loses a side. {fault}")

    def _serve_mains(self, slot: Slot, earlier: Slot) -> str:
        """They are all set out first, since each decides who eats the others."""
        mains = [(self._like(dish), dish) for dish in earlier.dishes if dish.is_main]
        slot.dishes = [dish for dish, _ in mains]
        mains = [(dish, was) for dish, was in mains if self._table.diners(slot, dish)]
        slot.dishes = [dish for dish, _ in mains]
        for dish, was in mains:
            if fault := self._serve(slot, dish, was):
                return fault
        return no_main_warning(slot, self._table.members) if mains else "Those who ate it are not there."

    def _like(self, was: Dish) -> Dish:
        """Without its swaps. Serving it works out those that today's eaters need."""
        dish = Dish(recipe_id=self._now[was.recipe_id] or was.recipe_id, role=was.role)
        dish.only_for = was.only_for
        return dish

    def _serve(self, slot: Slot, dish: Dish, was: Dish) -> str:
        """Empty if it is served, and otherwise why it is not."""
        title = self._titles[was.recipe_id]
        if not self._now[was.recipe_id]:
            return f"{title} is no longer in your library."
        card = self._table.card(dish)
        if objections := self._table.objections(slot, card, dish):
            return f"{title} no longer fits: {objections[0]}"
        wish = self._wishes.at(slot)
        if wish and not dish.is_main and not wish.suits_side(card):
            return f"{wish.reason}."
        self._table.serve(slot, card, dish, source=Dish.Source.LIBRARY)
        return ""

    def _unmet_wish(self, slot: Slot) -> str:
        """A note or a routine comes before the copy, if any recipe could meet it."""
        wish = self._wishes.at(slot)
        if wish is None or any(wish.matches(self._table.card(dish)) for dish in slot.dishes):
            return ""
        matching = [card for card in self._library if wish.matches(card)]
        return f"{wish.reason}." if self._table.allowed([slot], matching)[slot.id] else ""

    def link_leftovers(self, pairs: Sequence[tuple[Slot, Slot]]) -> None:
        """Portions stay portions where their pot was copied too, as many days before. The rest are cooked."""
        copies = {(earlier.id, slot.date - earlier.date): slot for slot, earlier in pairs}
        for slot, earlier in pairs:
            for was in earlier.dishes:
                cooked = copies.get((was.cooked_at_id or 0, slot.date - earlier.date))
                dish = slot.dish_of(self._now[was.recipe_id])
                if dish and cooked:
                    self._take_from_pot(slot, dish, cooked)

    def _take_from_pot(self, slot: Slot, dish: Dish, cooked: Slot) -> None:
        pot = cooked.dish_of(dish.recipe_id)
        if pot and not self._table.objections_as_cooked(slot, self._table.card(pot), dish):
            self._table.serve(slot, self._table.card(pot), dish, source=Dish.Source.LEFTOVERS)
            dish.cooked_at_id = cooked.id
