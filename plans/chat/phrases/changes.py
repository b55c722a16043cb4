"""Clauses about the plan's meals: what is to be done, and to which."""

from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import Any

from plans.chat.phrases import patterns
from plans.chat.phrases.clauses import Clause, not_understood
from plans.chat.phrases.criteria import criteria_in, with_dishes_named
from plans.chat.phrases.moves import read_move
from plans.chat.phrases.patterns import AGAINST, TARGETS, VERBS, WANTS, Role
from plans.chat.phrases.targets import Calendar, Target
from plans.inputs import FEWEST_SERVINGS, MOST_ALTERNATIVES, MOST_SERVINGS
from plans.language.scene import Unclear

# "No swap Friday" may lack a comma, and "I can't move Friday" may be a complaint.
_NO_INSTRUCTION = ("no", "can't", "cannot", "didn't")
_ONLY_SOME = (
    "{} away? Choose who is eating on the meal itself, "
    "or say “skip” and the day to drop the meal for everyone."
)
_MOST_PASSED_OVER = 2
_OPPOSITE = {
    **dict.fromkeys((Role.SWAP, Role.MOVE, Role.UNLOCK), Role.LOCK),
    **dict.fromkeys((Role.SKIP, Role.OUT), Role.HOME),
    Role.HOME: Role.SKIP,
    Role.LOCK: Role.UNLOCK,
}
# Two verbs in one clause that come to the first: "options to replace Friday", "move it back".
_SAME_WISH = (
    (Role.OPTIONS, Role.SWAP),
    (Role.SKIP, Role.OUT),
    (Role.SWAP, Role.OUT),
    (Role.MOVE, Role.SWAP),
    (Role.MOVE, Role.HOME),
)


@dataclass
class MealWish:
    """`targets` is empty when the clause names no meal, and a clause beside it must."""

    tool: str
    targets: list[Target] = field(default_factory=list)
    criteria: list[str] = field(default_factory=list)
    arguments: dict[str, Any] = field(default_factory=dict)
    negated: bool = False
    content: bool = False  # "Monday is fine"
    in_passing: bool = False  # "we had fish on Monday"


def read_change(clause: Clause, calendar: Calendar, near: list[Target]) -> MealWish:
    """`near` is the meals of the clause before. The tool is "" when the clause only names meals."""
    verb, negated = _verb(clause)
    _refuse_a_choice(clause, verb, negated=negated)
    if verb is Role.SKIP and _skips_a_food(clause, negated=negated):
        clause = Clause([replace(w, role=Role.BAN) if w.role is Role.SKIP else w for w in clause.words])
        verb = None if clause.says("drop", "skip", *patterns.REMOVING) else verb
    if verb in (Role.SKIP, Role.OUT):
        return _skip(clause, calendar, near)
    clause = with_dishes_named(clause, verb, calendar)
    if clause.of(Role.UNKNOWN) and not _is_plain_anyway(clause, verb):
        raise not_understood(clause)
    if clause.of(Role.MEMBER) and clause.of(Role.LACK):
        raise not_understood(clause)
    if not negated and (move := read_move(clause, verb, calendar, near)):
        return MealWish("move_meal", [move[0]], [], calendar.arguments(move[1], "to_"))
    targets = calendar.targets(clause.words, ranges=not negated, near=near[0].date if near else None)
    criteria = criteria_in(clause)
    if verb is Role.OPTIONS or clause.of(Role.NUMBER, Role.PEOPLE, Role.GUESTS):
        return _counted(clause, verb, targets, criteria)
    if verb is Role.LOCK and criteria and clause.says("keep") and not negated:
        verb = Role.SWAP  # "Keep Friday light."
    if verb in (Role.LOCK, Role.UNLOCK, Role.HOME):
        return _lock_or_restore(clause, verb, targets, criteria, calendar, negated=negated)
    return _swap(clause, targets, criteria) if verb or criteria else _implied(clause, targets, calendar)


def _skips_a_food(clause: Clause, *, negated: bool) -> bool:
    """ "Drop mushrooms on Thursday" is about the mushrooms, and not the meal."""
    an_ingredient = clause.of(Role.DISH) and clause.of(Role.DAY) and clause.says("from", "out of")
    if clause.of(Role.DISH) and clause.says(*patterns.REMOVING) and not an_ingredient:
        raise Unclear(
            "Should that meal be swapped for another, or skipped? Say “swap” or “skip”, and the day."
        )
    if negated or clause.of(Role.OUT) or not (clause.of(Role.THING) or an_ingredient):
        return False
    if clause.of(*AGAINST) and not an_ingredient:
        raise not_understood(clause)
    return True


def _counted(clause: Clause, verb: Role | None, targets: list[Target], criteria: list[str]) -> MealWish:
    """A clause about how many: options to choose from, or people to feed."""
    numbers = clause.of(Role.NUMBER)
    if verb is Role.OPTIONS:
        count = {"count": int(_number(clause, "options", 1, MOST_ALTERNATIVES))} if numbers else {}
        return MealWish("get_alternatives", targets, criteria, count)
    if numbers and verb in (None, Role.SWAP) and not criteria and _counts_people(clause):
        servings = _number(clause, "servings", FEWEST_SERVINGS, MOST_SERVINGS)
        return MealWish("set_servings", targets, [], {"servings": servings})
    if numbers or verb or criteria:
        raise not_understood(clause)
    return MealWish("guests", targets)


def _lock_or_restore(
    clause: Clause,
    verb: Role,
    targets: list[Target],
    criteria: list[str],
    calendar: Calendar,
    *,
    negated: bool,
) -> MealWish:
    if criteria or (negated and len(targets) > 1 and clause.says("to", "with")):
        raise not_understood(clause)
    if verb is not Role.HOME:
        return MealWish("lock_meal", targets, [], {"locked": verb is Role.LOCK}, negated)
    if clause.of(Role.DISH) and not all(map(calendar.is_skipped, targets)):
        raise Unclear("That dish is in the plan. To take back the last change, say “undo”.")
    return MealWish("enable_day", targets, negated=negated)


def _swap(clause: Clause, targets: list[Target], criteria: list[str]) -> MealWish:
    if clause.of(Role.FINE):
        raise not_understood(clause)
    return MealWish("swap_meal", targets, criteria)


def _implied(clause: Clause, targets: list[Target], calendar: Calendar) -> MealWish:
    """A clause with no verb and no wish for a dish: "nothing on Friday", "not the risotto"."""
    if _wants_no_meal(clause):
        return MealWish("disable_day", targets)
    refuses_a_dish = clause.says("not", "never", "rather not") and clause.of(Role.DISH)
    if refuses_a_dish or clause.of(Role.ELSE, Role.BAN, Role.LACK):
        if len(clause.of(*AGAINST)) > 1:
            raise not_understood(clause)
        return MealWish("swap_meal", targets)
    if clause.of(Role.NOT):
        raise not_understood(clause)
    is_wanted = clause.says("need", "want", "plan", "add", "include", "turn")
    if targets and is_wanted and all(map(calendar.is_skipped, targets)):
        return MealWish("enable_day", targets)
    return MealWish("", targets, content=bool(clause.of(Role.FINE, Role.LIKE)))


def _is_plain_anyway(clause: Clause, verb: Role | None) -> bool:
    """Whether a strange word or two can be passed over. Not in "change the sheets on Sunday"."""
    strange = clause.of(Role.UNKNOWN)
    if len(strange) > _MOST_PASSED_OVER or clause.of(*AGAINST, Role.MEMBER, Role.THING):
        return False
    if verb is Role.OPTIONS:
        return True
    if any(
        a.text in ("the", "'s", "my", "our") and b.role is Role.UNKNOWN for a, b in pairwise(clause.words)
    ):
        return False
    trailing = clause.of(*TARGETS) and clause.content[-len(strange) :] == strange
    if verb in (Role.SWAP, Role.LOCK) and trailing:
        return True
    return (
        verb in (None, Role.SWAP) and bool(clause.of(Role.QUALITY, Role.ELSE)) and not clause.of(Role.MEMBER)
    )


def _refuse_a_choice(clause: Clause, verb: Role | None, *, negated: bool) -> None:
    """ "Swap Thursday or Friday" leaves the choice open. "Not Thursday or Friday" is both."""
    after_or = [second for first, second in pairwise(clause.words) if first.text == "or"]
    denying = (
        negated or clause.of(*AGAINST) or any("n't" in w.text or "no" in w.text[:2] for w in clause.words)
    )
    if (
        verb is not Role.OPTIONS
        and not denying
        and any(word.role in (*TARGETS, Role.THE) for word in after_or)
    ):
        raise Unclear("Which of those do you mean?")


def _verb(clause: Clause) -> tuple[Role | None, bool]:
    """What the clause asks for, once any "don't" before it has been applied."""
    verbs = clause.of(*VERBS)
    if not verbs:
        return None, False
    roles = {word.role for word in verbs}
    pairs = (pair[0] for pair in _SAME_WISH if roles == set(pair))
    role = verbs[0].role if len(roles) == 1 else next(pairs, None)
    before = clause.words[: clause.words.index(verbs[0])]
    denials = [word for word in before if word.role in AGAINST]
    if role is None or role in (Role.UNDO, Role.REPLAN) or len(denials) > 1:
        raise not_understood(clause)
    if not denials:
        # "Swap Monday not Tuesday" names a day that is to be left alone.
        if clause.of(*AGAINST) and not clause.of(*WANTS):
            raise not_understood(clause)
        return role, False
    between = before[before.index(denials[0]) :]
    if role is Role.HOME and denials[0].text in ("can't", "cannot"):
        return Role.SKIP, True
    if role not in _OPPOSITE or denials[0].text in _NO_INSTRUCTION or any(w.role in WANTS for w in between):
        raise not_understood(clause)
    if denials[0].role is Role.BAN and any(word.role in TARGETS for word in between):
        # "I don't like Tuesday change it" and "I don't want Tuesday changed" are too alike.
        raise not_understood(clause)
    return _OPPOSITE[role], True


def _skip(clause: Clause, calendar: Calendar, near: list[Target]) -> MealWish:
    subject = Clause(list(takewhile(lambda word: word.role is not Role.OUT, clause.words)))
    hosted = any("us" in word.text.split() for word in clause.of(Role.OUT))  # "Gran is feeding us"
    if not hosted and (members := clause.of(Role.MEMBER) or subject.of(Role.SOMEONE)):
        place = clause.words.index(members[0])
        if [word.text for word in clause.words[place + 1 : place + 2]] != ["'s"] or place == 0:
            raise Unclear(_ONLY_SOME.format(f"Is only {members[0].value or 'one person'}"))
    if clause.of(Role.OUT) and patterns.KIDS.match(clause.text):
        raise Unclear(_ONLY_SOME.format("Are only the children"))
    # Where and why can be anything, but only after a word that leads to it: "out for Gran's birthday".
    explaining = any(word.value == "takeaway" or word.text.startswith("at ") for word in clause.of(Role.OUT))
    excused = clause.of(Role.OUT) or (clause.says("for") and not clause.of(Role.THING, Role.NUMBER))
    for word in clause.words:
        explaining = explaining or word.text in ("for", "at", "to", "with", "in") or word.role is Role.OUT
        if word.role in (Role.UNKNOWN, Role.THING, Role.NUMBER) and not (explaining and excused):
            raise not_understood(clause)
    if clause.of(Role.QUALITY, Role.DIET, Role.PEOPLE, Role.ELSE):
        raise not_understood(clause)
    since = any(first.text == "from" and second.role is Role.DAY for first, second in pairwise(clause.words))
    if since and clause.of(Role.OUT) and len(clause.of(Role.DAY)) == 1:
        raise Unclear("Until when? For example: “away from Friday to Sunday”.")
    reasons = sorted((word.value for word in clause.of(Role.OUT)), key=lambda reason: reason == "out")
    targets = calendar.targets(clause.words, ranges=True, near=near[0].date if near else None)
    return MealWish("disable_day", targets, [], {"reason": reasons[0]} if reasons else {})


def _wants_no_meal(clause: Clause) -> bool:
    if clause.of(Role.DISH) or len(clause.of(*AGAINST)) != 1 or clause.of(Role.ELSE):
        return False
    return clause.says("nothing") or (clause.says("no") and bool(clause.of(Role.MEAL)))


def _counts_people(clause: Clause) -> bool:
    # "Two more" and "two guests" are on top of a number that is not known here.
    if clause.of(Role.LIKE, Role.GUESTS, Role.ELSE, *AGAINST) and not clause.says("want"):
        raise Unclear("How many will be eating in all? For example: “6 people on Sunday”.")
    return bool(clause.of(Role.PEOPLE)) or clause.says(
        "for", "be", "are", "up", "just", "only", *patterns.ALONE
    )


def _number(clause: Clause, what: str, fewest: float, most: int) -> float:
    numbers = [float(word.value) for word in clause.of(Role.NUMBER)]
    if len(numbers) > 1 or not fewest <= numbers[0] <= most:
        raise Unclear(f"How many {what} would you like? Give one number, up to {most}.")
    return int(numbers[0]) if numbers[0].is_integer() else numbers[0]
