"""A first dish for every meal that can have one, by augmenting paths.

Within seven days this is bipartite matching, so no assignment fills more meals. In a longer plan
one dish can be in the way twice, and the search is thorough but not exhaustive.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum

from plans.optimiser.bookings import gives_way
from plans.optimiser.cookings import Cooking
from plans.optimiser.repeats import REPEAT_DAYS
from plans.optimiser.week import Arrangement

_FIRST_SERVED = {"dinner": 0, "lunch": 1}


class Slack(IntEnum):
    """What may give way. Each level includes those before it."""

    NOTHING = 0
    LATE_REPEATS = 1
    TIME = 2
    EARLY_REPEATS = 3


def fill(week: Arrangement) -> None:
    """Fill the open cookings, moving other dishes about if that is what it takes."""
    first = week.cookings[0].day

    def dinners_first(cooking: Cooking) -> tuple[int, int]:
        return (cooking.day - first) // REPEAT_DAYS, _FIRST_SERVED.get(cooking.meal.meal_type, 2)

    best = _Matching(week).run(sorted(week.free, key=dinners_first), tuple(Slack))
    if None in best and week.cookings[-1].day - first >= REPEAT_DAYS:
        # Putting off repeats can scatter a scarce dish so that it blocks more days than it need.
        in_turn = _Matching(week).run(week.free, (Slack.TIME, Slack.EARLY_REPEATS))
        best = min(best, in_turn, key=lambda chosen: chosen.count(None))
    week.lay_out(best)


class _Matching:
    def __init__(self, week: Arrangement) -> None:
        self.week = week
        self.chosen = list(week.chosen)
        self.cooked: dict[int, list[Cooking]] = defaultdict(list)
        for dish_id, cookings in week.bookings.cookings.items():
            self.cooked[dish_id] = list(cookings)
        self.slack = Slack.NOTHING
        self.tried: set[int] = set()
        self.trail: list[tuple[Cooking, int | None]] = []

    def run(self, order: Sequence[Cooking], levels: Sequence[Slack]) -> list[int | None]:
        for slack in levels:
            self.slack = slack
            for cooking in order:
                if self.chosen[cooking.index] is None:
                    self.tried, self.trail = {cooking.index}, []
                    self._place(cooking)
        return self.chosen

    def _place(self, cooking: Cooking) -> bool:
        menu, bookings = self.week.menus[cooking.index], self.week.bookings
        dishes = menu.without_fault
        if self.slack >= Slack.TIME:
            dishes = [option.dish_id for option in menu.options]
        if self.slack is Slack.EARLY_REPEATS and cooking.may_repeat and dishes:
            self._set(cooking, min(menu.without_fault or dishes, key=lambda d: len(self.cooked[d])))
            return True
        taken = []
        for dish_id in dishes:
            if bookings.clashes_outside(dish_id, cooking):
                continue
            if not (in_the_way := self._in_the_way(cooking, dish_id)):
                self._set(cooking, dish_id)
                return True
            if all(other.meal.fixed is None for other in in_the_way):
                taken.append((dish_id, in_the_way))
        taken.sort(key=lambda pair: len(pair[1]))
        return any(self._take_over(cooking, dish_id, in_the_way) for dish_id, in_the_way in taken)

    def _take_over(self, cooking: Cooking, dish_id: int, in_the_way: list[Cooking]) -> bool:
        """Give it the dish if all those in the way can have another. If not, put everything back."""
        if any(other.index in self.tried for other in in_the_way):
            return False
        mark = len(self.trail)
        for other in in_the_way:
            self.tried.add(other.index)
            self._set(other, None)
        self._set(cooking, dish_id)
        if all(self._place(other) for other in in_the_way):
            return True
        while len(self.trail) > mark:
            self._assign(*self.trail.pop())
        return False

    def _in_the_way(self, cooking: Cooking, dish_id: int) -> list[Cooking]:
        others = self.cooked[dish_id]
        if self.slack is Slack.NOTHING:
            return list(others)
        lenient = self.slack is Slack.EARLY_REPEATS
        too_close = self.week.bookings.too_close
        return [other for other in others if too_close(cooking, other) and not (lenient and gives_way(other))]

    def _set(self, cooking: Cooking, dish_id: int | None) -> None:
        self.trail.append((cooking, self.chosen[cooking.index]))
        self._assign(cooking, dish_id)

    def _assign(self, cooking: Cooking, dish_id: int | None) -> None:
        if (old := self.chosen[cooking.index]) is not None:
            self.cooked[old] = [other for other in self.cooked[old] if other is not cooking]
        if dish_id is not None:
            self.cooked[dish_id].append(cooking)
        self.chosen[cooking.index] = dish_id
