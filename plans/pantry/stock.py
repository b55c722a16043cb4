"""What is on hand, in the terms that recipes use."""

import datetime as dt
from collections.abc import Iterable, Sequence

from django.db.models import Q
from django.utils import timezone

from mealplanner.vocabulary import ALLERGENS
from plans.models import PantryItem
from plans.optimiser import Stock
from plans.optimiser.waste import PERISHABLE_DAYS
from plans.pantry.stand_ins import listed_for
from recipes.foods import Catalogue
from recipes.library.cards import Card


def on_hand(household_id: int, session_id: int | None = None) -> list[PantryItem]:
    """A session's items or else the pantry's, and the staples either way. Unknown lines are left out."""
    items = PantryItem.objects.filter(Q(session_id=session_id) | Q(staple=True), household_id=household_id)
    return list(items.exclude(food="").exclude(gone_on__lte=timezone.localdate()))


def stands_in(have: str, need: str, catalogue: Catalogue) -> bool:
    """Cheddar will do for "cheese", and "rice" for basmati; dried basil will not do for fresh."""
    if have == need:
        return True
    return need in listed_for(have) and _allergens(have, catalogue) <= _allergens(need, catalogue)


def _allergens(name: str, catalogue: Catalogue) -> frozenset[str]:
    food = catalogue.foods[name]
    doubts = food.may_contain.difference(catalogue.teachings.free_of.get(name, ()))
    return (food.contains | doubts).intersection(ALLERGENS)


def covering(items: Iterable[PantryItem], need: str, catalogue: Catalogue) -> list[PantryItem]:
    return [item for item in items if stands_in(item.food, need, catalogue)]


def still_good(items: Iterable[PantryItem], day: dt.date) -> list[PantryItem]:
    return [item for item in items if item.use_by is None or item.use_by >= day]


def as_stock(items: Sequence[PantryItem], offered: Iterable[Card], catalogue: Catalogue) -> tuple[Stock, ...]:
    return tuple(
        Stock(
            item.food,
            item.grams,
            item.use_by,
            item.staple,
            _is_wanted(item, catalogue),
            frozenset(need for need in listed_for(item.food) if stands_in(item.food, need, catalogue)),
        )
        for item in items
    )


def _is_wanted(item: PantryItem, catalogue: Catalogue) -> bool:
    """It was listed for this very plan, or it will go off though nobody typed a date."""
    food = catalogue.foods.get(item.food)  # A later catalogue may have dropped it.
    perishable = food is not None and food.keeps_days <= PERISHABLE_DAYS
    return item.session_id is not None or (perishable and item.use_by is None)
