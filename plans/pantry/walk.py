"""The walk: lots and dated needs in, who gets what out. No Django here.

Needs are served in the order given, so a later meal never takes from an earlier one. Taking a
need away together with what it drew leaves enough for all the others, so cooking uncovers nothing.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

# Food with no stated amount is enough for this long from the first meal that uses it.
FIRST_WEEK = dt.timedelta(days=7)
# Less than this is rounding, not food.
CRUMB = 0.001


@dataclass(frozen=True)
class Lot:
    """Some of one food, with one date."""

    id: int
    food: str
    grams: float  # Of an unweighed lot, what may be counted on after its first week.
    use_by: dt.date | None = None
    product: str = ""  # As in "egg-free mayonnaise". Only the same product will do for it.
    lasting: bool = False  # Meals never use it up.
    unweighed: bool = False
    first_used: dt.date | None = None
    session_id: int | None = None  # It is only for the meals of plans made from that session.
    called: str = ""  # What its own words say. Typed as "smoked bacon", it does for that too.


@dataclass(frozen=True, eq=False)
class Want:
    """All that one batch needs of one food. With no slot, it is a single recipe's."""

    slot_id: int | None
    recipe_id: int
    food: str
    grams: float | None  # None: some.
    date: dt.date
    product: str = ""
    session_id: int | None = None

    @property
    def name(self) -> str:
        return self.product or self.food


class Walk:
    def __init__(self, lots: Iterable[Lot], stands_in: Callable[[str, str], bool]) -> None:
        self.lots = sorted(lots, key=lambda lot: (lot.lasting, lot.use_by or dt.date.max, lot.id))
        self.left = {lot.id: lot.grams for lot in self.lots}
        self.first_used = {lot.id: lot.first_used for lot in self.lots}
        self.draws: dict[Want, dict[int, float]] = {}  # Grams by lot, for every want that was served.
        self._stands_in = stands_in
        self._by_food: dict[str, list[Lot]] = {}
        self._drawn_by: dict[int, list[Want]] = defaultdict(list)

    def serve(self, wants: Iterable[Want]) -> None:
        """One batch's wants. Cheddar goes to its "cheddar" before its "cheese"."""
        foods = {lot.food for lot in self.lots}
        for want in sorted(wants, key=lambda want: want.food not in foods):
            self.draws[want] = {}
            for lot in self._suitable(want):
                self._draw(want, lot)
            for lot in filter(_is_finite, self._suitable(want)):
                while self._make_room(lot, self.lack(want), seen=set()):
                    self._draw(want, lot)

    def got(self, want: Want) -> float:
        return sum(self.draws[want].values())

    def lack(self, want: Want) -> float:
        return max(0.0, (want.grams or 0) - self.got(want))

    def is_met(self, want: Want) -> bool:
        return bool(self.draws[want]) and self.lack(want) < CRUMB

    def share(self, want: Want) -> float:
        """How much of it is there, from 0 to 1."""
        return 1.0 if self.is_met(want) else self.got(want) / (want.grams or 1)

    def reserved(self, lot_id: int) -> float:
        return sum(self.draws[want].get(lot_id, 0.0) for want in self._drawn_by[lot_id])

    def is_drawn_on(self, lot_id: int) -> bool:
        return bool(self._drawn_by[lot_id])

    def is_ample(self, lot: Lot, day: dt.date) -> bool:
        """Whether it is unweighed and still in its first week."""
        first = self.first_used[lot.id]
        return lot.unweighed and (first is None or day < first + FIRST_WEEK)

    def first_missed(self, lot: Lot) -> dt.date | None:
        """The day of the first meal that goes short only because what is left of it will be out of date."""
        is_all_taken = self.is_drawn_on(lot.id) if lot.unweighed else self.left[lot.id] < CRUMB
        if is_all_taken:
            return None
        short = (want for want in self.draws if not self.is_met(want) and not _is_good(lot, want.date))
        return min((want.date for want in short if lot in self._matching(want)), default=None)

    def _suitable(self, want: Want) -> list[Lot]:
        return [lot for lot in self._matching(want) if _is_good(lot, want.date)]

    def _matching(self, want: Want) -> list[Lot]:
        """The very food before its stand-ins, and then the soonest due."""
        if want.food not in self._by_food:
            found = (lot for lot in self.lots if self._stands_in(lot.food, want.food))
            self._by_food[want.food] = sorted(found, key=lambda lot: lot.food != want.food)
        return [
            lot
            for lot in self._by_food[want.food]
            if _is_the_product(lot, want) and lot.session_id in (None, want.session_id)
        ]

    def _draw(self, want: Want, lot: Lot) -> None:
        ample = self.is_ample(lot, want.date)
        if self.is_met(want) or not (ample or self.left[lot.id] >= CRUMB):
            return
        self._record(want, lot, self.lack(want) if ample else min(self.lack(want), self.left[lot.id]))
        self.first_used[lot.id] = self.first_used[lot.id] or want.date

    def _record(self, want: Want, lot: Lot, grams: float) -> None:
        if want not in self._drawn_by[lot.id]:
            self._drawn_by[lot.id].append(want)
        self.draws[want][lot.id] = self.draws[want].get(lot.id, 0.0) + grams
        if not lot.lasting:
            self.left[lot.id] -= grams

    def _make_room(self, lot: Lot, grams: float, seen: set[int]) -> bool:
        """Moves an earlier meal to another lot that suits it: Monday's "cheese" leaves Friday the cheddar.

        That lot may need room made in turn. Frees up to `grams`, and says whether it freed any.
        """
        seen.add(lot.id)
        for earlier in self._drawn_by[lot.id]:
            movable = min(grams, self.draws[earlier][lot.id])
            for other in filter(_is_finite, self._suitable(earlier)):
                if movable < CRUMB or other.id in seen:
                    continue
                if self.left[other.id] >= CRUMB or self._make_room(other, movable, seen):
                    moved = min(movable, self.left[other.id])
                    self._record(earlier, lot, -moved)
                    self._record(earlier, other, moved)
                    return True
        return False


def _is_the_product(lot: Lot, want: Want) -> bool:
    return lot.product == want.product or bool(want.product and lot.called == want.product)


def _is_good(lot: Lot, day: dt.date) -> bool:
    return lot.use_by is None or lot.use_by >= day


def _is_finite(lot: Lot) -> bool:
    return not (lot.lasting or lot.unweighed)
