"""Clauses that take a meal to another day."""

from plans.chat.phrases import patterns
from plans.chat.phrases.clauses import Clause, not_understood
from plans.chat.phrases.patterns import AGAINST, WANTS, Role
from plans.chat.phrases.targets import Calendar, Target
from plans.chat.phrases.words import ChatWord
from plans.language.scene import Unclear

Move = tuple[Target, Target]  # From, and to.

_MOVE_WHERE = "Move which meal, and to which day? For example: “move Tuesday to Friday”."


def read_move(clause: Clause, verb: Role | None, calendar: Calendar, near: list[Target]) -> Move | None:
    if shifts := clause.of(Role.SHIFT):
        return _shifted(clause, verb, shifts[0], calendar, near)
    if verb is Role.LOCK and clause.of(Role.DISH) and clause.says("for"):
        verb = None  # "Save the salmon for Friday."
    if clause.of(*WANTS, Role.NUMBER, Role.ELSE, *AGAINST) or verb not in (None, Role.SWAP, Role.MOVE):
        if verb is Role.MOVE:
            raise not_understood(clause)
        return None
    words = clause.words if verb else _with_destination(clause, calendar)
    if not words:
        return None
    targets = calendar.targets(words, ranges=False, near=near[0].date if near else None)
    if verb is Role.MOVE and len(targets) == 1 and len(near) == 1 and clause.says("it", "that"):
        targets = [*near, *targets]
    if verb is Role.SWAP and not _change_places(clause, targets):
        return None
    if len(targets) != 2 or targets[0] == targets[1]:
        raise Unclear(_MOVE_WHERE)
    return targets[0], targets[1]


def _change_places(clause: Clause, targets: list[Target]) -> bool:
    """Whether "swap" exchanges two meals. Otherwise each is to get a new dish."""
    named = len(clause.of(Role.DAY, Role.DISH)) > 1 or len(clause.of(Role.MEAL)) > 1
    if not named or len(targets) != 2 or clause.says("both", ",", "through", "until", "till"):
        return False
    if clause.says(*patterns.EXCHANGING, "around", "round", "over"):
        return True
    if clause.says("with", "to", "for"):
        raise Unclear("Should those two change places (say “move”), or get new meals (say “and”)?")
    return False


def _with_destination(clause: Clause, calendar: Calendar) -> list[ChatWord]:
    """ "The tacos tomorrow" and "Friday's meal on Monday" are moves with no verb. Empty if this is none."""
    named = clause.of(Role.DAY, Role.DISH)
    if len(named) != 2 or named[1].role is not Role.DAY or clause.of(Role.JOIN, Role.FINE):
        return []
    if named[0].role is Role.DISH:
        dates = {target.date for target in calendar.targets(named[1:], ranges=False)}
        if any(meal.date in dates for meal in calendar.dishes(named[0])):
            return []
    elif not (clause.says("'s", "put", "should", "have") and clause.says("on")):
        return []
    place = clause.words.index(named[1])
    return [*clause.words[:place], ChatWord(Role.LINK, "to"), *clause.words[place:]]


def _shifted(
    clause: Clause, verb: Role | None, shift: ChatWord, calendar: Calendar, near: list[Target]
) -> Move:
    meals = calendar.targets(clause.words, ranges=False) or near
    if verb is not Role.MOVE or len(meals) != 1:
        raise Unclear(_MOVE_WHERE)
    return meals[0], calendar.shifted(meals[0], int(shift.value))
