"""The food that no accepted meal has reserved, for whatever chooses what to cook next."""

import datetime as dt
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from weakref import WeakKeyDictionary

from mealplanner.households.models import Household
from plans.ingredients.purchases import needed_for
from plans.models import MealPlan, PantryItem
from plans.optimiser import Stock
from plans.optimiser.waste import PERISHABLE_DAYS
from plans.pantry.reserving import Reservations
from plans.pantry.stand_ins import listed_for
from plans.pantry.taking import take_eaten_food
from plans.pantry.walk import Lot, Walk, Want
from recipes.foods import Use, load_catalogue, may_be_set_apart
from recipes.library.cards import Card

_products: WeakKeyDictionary[Card, dict[str, str]] = WeakKeyDictionary()


class FreeFood:
    """With a plan, it has what that plan's meals, and those that it would replace, were to use.

    With an ingredient session, it is only the foods listed there and those that last.
    """

    def __init__(
        self, household: Household, *, plan: MealPlan | None = None, session_id: int | None = None
    ) -> None:
        take_eaten_food(household)
        self._stock = Reservations(household, plan=plan, without_its_meals=True, session_id=session_id)
        self.today, self.catalogue = self._stock.today, self._stock.catalogue
        self._lots = {lot.id: lot for lot in self._stock.lots}
        self._session_id = plan.ingredient_session_id if plan else session_id
        self.items = [item for item in self._stock.free() if item.session_id in (None, self._session_id)]
        if self._session_id:
            self.items = self._as_listed(household.pantry.filter(session=self._session_id))
        self._lots_for: dict[str, list[Lot]] = {}
        for item in self.items:
            lot = replace(self._lots[item.id], grams=item.grams or math.inf, unweighed=False, session_id=None)
            for name in (item.food, *self._does_for(item)):
                self._lots_for.setdefault(name, []).append(lot)

    def lasts(self, item: PantryItem) -> bool:
        """A staple, a spice or an oil. Nobody needs to use it up."""
        return self._lots[item.id].lasting

    def to_use_up(self) -> list[PantryItem]:
        """Soonest due first."""
        return [item for item in self.items if not self.lasts(item)]

    def has(self, food: str) -> bool:
        return food in self._lots_for

    def cook(self, wants: Iterable[Want]) -> Walk:
        """What one recipe would get. Nothing is reserved by asking."""
        wants = list(wants)
        lots = {lot for want in wants for lot in self._lots_for.get(want.food, ())}
        walk = Walk(lots, self._stock.stands_in)
        walk.serve(wants)
        return walk

    def for_optimiser(self) -> tuple[Stock, ...]:
        return tuple(
            Stock(
                food=item.product or item.food,
                grams=item.grams,
                use_by=item.use_by,
                staple=self.lasts(item),
                wanted=self._is_wanted(item),
                does_for=self._does_for(item),
                since=self.today,
            )
            for item in self.items
        )

    def _as_listed(self, listed: Iterable[PantryItem]) -> list[PantryItem]:
        """A listed food may be one of the pantry's lots, and the list may give it a nearer date."""
        dates: dict[str, dt.date | None] = {}
        for each in listed:
            dates[each.food] = dates.get(each.food) or each.use_by
        items = [item for item in self.items if item.food in dates or self.lasts(item)]
        for item in items:
            item.use_by = item.use_by or dates.get(item.food)
        return [item for item in items if item.use_by is None or item.use_by >= self.today]

    def _does_for(self, item: PantryItem) -> frozenset[str]:
        if item.product:
            return frozenset()
        others = {need for need in listed_for(item.food) if self._stock.stands_in(item.food, need)}
        # Typed as "smoked bacon", it does for that too.
        called = self._lots[item.id].called
        return frozenset(others | {called} if called.endswith(f" {item.food}") else others)

    def _is_wanted(self, item: PantryItem) -> bool:
        """It was listed for this very plan, or it will go off though nobody typed a date."""
        food = self.catalogue.foods.get(item.food)  # A later catalogue may have dropped it.
        perishable = food is not None and food.keeps_days <= PERISHABLE_DAYS
        return self._session_id is not None or (perishable and item.use_by is None)


def products_of(card: Card) -> Mapping[str, str]:
    """By food, what a recipe asks for in place of the plain one: "nut-free pesto" is not any pesto."""
    if card not in _products:
        lines = (entry for entry in card.profile.entries if entry.place == "line")
        special = (e.text for e in lines if may_be_set_apart(e.text) or any(map(_lacks_a_label, e.uses)))
        purchases = (each for text in special for each in needed_for(text, load_catalogue()))
        _products[card] = {each.food: each.name for each in purchases if each.food and each.name != each.food}
    return _products[card]


def named_needs(card: Card) -> dict[str, float | None]:
    """Its needs under the names that `for_optimiser` gives the stock."""
    products = products_of(card)
    return {products.get(food, food): grams for food, grams in card.needs.items()}


def _lacks_a_label(use: Use) -> bool:
    food = load_catalogue().foods.get(use.food)
    return food is not None and not food.contains | food.may_contain <= use.contains | use.may_contain
