"""The pantry as people see it: what to use up, what lasts, and what is past its date."""

import datetime as dt
from collections import defaultdict
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from mealplanner.households.models import Household
from plans.models import PantryItem
from plans.pantry.ideas import SOON
from plans.pantry.keeping import pantry_of
from plans.pantry.larder import left_to_spoil
from plans.pantry.lot_text import text_for
from plans.pantry.reserving import Reservations, is_worth_keeping
from plans.pantry.storage import freezes
from plans.pantry.walk import Lot, Want

# A date further off than this is shown with its year.
NEEDS_A_YEAR = dt.timedelta(days=60)


@dataclass(frozen=True)
class Row:
    item: PantryItem
    lasts: bool = False  # A staple, a spice or an oil: there until it runs out.
    reserved: str = ""  # "All", "4 eggs" or "Some".
    meal_dates: tuple[dt.date, ...] = ()
    freeze_for: dt.date | None = None  # A meal that could have it if it were frozen.


class Shelves:
    def __init__(self, household: Household) -> None:
        self.today = household.today
        self.soon, self.far = self.today + SOON, self.today + NEEDS_A_YEAR
        self._items = list(pantry_of(household))
        self.stock = Reservations(household)

    @cached_property
    def expired(self) -> list[Row]:
        return [Row(item) for item in self._items if self._is_expired(item)]

    @property
    def to_use_up(self) -> list[Row]:
        return [row for row in self._rows if not row.lasts]

    @property
    def lasting(self) -> list[Row]:
        return [row for row in self._rows if row.lasts]

    @cached_property
    def spoiling(self) -> list[PantryItem]:
        """Due soon, and in no accepted meal. No meal can use an unknown food."""
        dated = (item for item in self._items if item.use_by and self.today <= item.use_by <= self.soon)
        unknown = [item for item in dated if not item.food]
        known = [item for item in left_to_spoil(self.stock, by=self.soon) if not item.session_id]
        return sorted(known + unknown, key=lambda item: item.use_by or self.soon)

    @cached_property
    def _rows(self) -> list[Row]:
        lots = {lot.id: lot for lot in self.stock.lots}
        lasting = {lot.id for lot in lots.values() if lot.lasting}
        wanted_by: dict[int, list[Want]] = defaultdict(list)
        for want, draws in self.stock.walk.draws.items():
            for lot, grams in draws.items():
                if grams or not want.grams:
                    wanted_by[lot].append(want)
        rows = []
        for item in self._items:
            if self._is_expired(item):
                continue
            if item.staple or item.id in lasting:
                rows.append(Row(item, lasts=True))
            else:
                dates = tuple(sorted({want.date for want in wanted_by[item.id]}))
                reserved = self._reserved(item) if dates else ""
                freeze_for = self._freeze_for(lots.get(item.id))
                rows.append(Row(item, reserved=reserved, meal_dates=dates, freeze_for=freeze_for))
        return rows

    def _freeze_for(self, lot: Lot | None) -> dt.date | None:
        if lot is None or self.stock.items[lot.id].frozen:
            return None
        food = self.stock.catalogue.foods.get(lot.food)
        return self.stock.walk.first_missed(lot) if food and freezes(food) else None

    def _reserved(self, item: PantryItem) -> str:
        grams = self.stock.reserved_grams(item)
        if not (grams and item.grams):
            return "Some"
        if not is_worth_keeping(item.grams - grams, self.stock.catalogue.foods.get(item.food)):
            return "All"
        part = copy(item)
        part.grams = grams
        return text_for(part, self.stock.catalogue)

    def _is_expired(self, item: PantryItem) -> bool:
        return item.use_by is not None and item.use_by < self.today
