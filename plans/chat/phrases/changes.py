"""Clauses about the plan's meals: what is to be done, and to which."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from plans.chat.phrases import wording
from plans.chat.phrases.clauses import Clause
from plans.chat.phrases.scene import Unclear
from plans.chat.phrases.targets import Calendar, Target
from plans.chat.phrases.wording import TARGETS, VERBS, WANTS, Role
from plans.chat.phrases.words import Word

MOST_SERVINGS, MOST_OPTIONS = 100, 20
_AGAINST = (Role.BAN, Role.NOT, Role.LACK)
# "No swap Friday" may lack a comma, and "I can't move Friday" may be a complaint.
_NO_INSTRUCTION = ("no", "can't", "cannot", "didn't")
_WITHIN = ("in", "from", "out of")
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
class Change:
    """`targets` is empty when the clause names no meal, and a clause beside it must."""

    tool: str
    targets: list[Target] = field(default_factory=list)
    criteria: list[str] = field(default_factory=list)
    arguments: dict[str, Any] = field(default_factory=dict)
    negated: bool = False
    content: bool = False  # "Monday is fine"


def not_understood(clause: Clause) -> Unclear:
    return Unclear(
        f"I didn't follow “{clause.text[:80]}”, so nothing has changed. Could you put it another way? "
        "For example: “swap Tuesday for something quicker”, “skip Friday” or “no mushrooms”."
    )


def read_change(clause: Clause, calendar: Calendar, near: list[Target]) -> Change:
    """`near` is the meals of the clause before. The tool is "" when the clause only names meals."""
    verb, negated = _verb(clause)
    _refuse_a_choice(clause, verb, negated=negated)
    an_ingredient = clause.of(Role.DISH) and clause.of(Role.DAY) and clause.says("from", "out of")
    if verb is Role.SKIP and clause.of(Role.DISH) and clause.says(*wording.REMOVING) and not an_ingredient:
        raise Unclear(
            "Should that meal be swapped for another, or skipped? Say “swap” or “skip”, and the day."
        )
    if verb is Role.SKIP and not negated and (clause.of(Role.THING) or an_ingredient):
        # "Drop mushrooms on Thursday" is about the mushrooms.
        clause = Clause([replace(w, role=Role.BAN) if w.role is Role.SKIP else w for w in clause.words])
        verb = None if clause.says("drop", "skip", *wording.REMOVING) else verb
    if verb in (Role.SKIP, Role.OUT):
        return _skip(clause, calendar, near)
    if clause.of(Role.UNKNOWN):
        raise not_understood(clause)
    if not negated and (move := _move(clause, verb, calendar, near)):
        return move
    targets = calendar.targets(clause.words, ranges=not negated, near=near[0].date if near else None)
    criteria, numbers = _criteria(clause), clause.of(Role.NUMBER)
    if verb is Role.OPTIONS:
        count = {"count": int(_number(clause, MOST_OPTIONS, "options"))} if numbers else {}
        return Change("get_alternatives", targets, criteria, count)
    if numbers and verb in (None, Role.SWAP) and not criteria and _counts_people(clause):
        return Change("set_servings", targets, [], {"servings": _number(clause, MOST_SERVINGS, "servings")})
    if clause.of(Role.GUESTS, Role.PEOPLE) and not (numbers or verb or criteria):
        return Change("guests", targets)
    if numbers or clause.of(Role.PEOPLE, Role.GUESTS):
        raise not_understood(clause)
    if verb is Role.LOCK and criteria and clause.says("keep") and not negated:
        verb = Role.SWAP
    if verb in (Role.LOCK, Role.UNLOCK, Role.HOME):
        if criteria or (negated and len(targets) > 1 and clause.says("to", "with")):
            raise not_understood(clause)
        if verb is Role.HOME:
            return Change("enable_day", targets, negated=negated)
        return Change("lock_meal", targets, [], {"locked": verb is Role.LOCK}, negated)
    if verb is None and not criteria and _wants_no_meal(clause):
        return Change("disable_day", targets)
    if clause.of(Role.FINE) and (verb or criteria):
        raise not_understood(clause)
    if (
        verb
        or criteria
        or clause.of(Role.ELSE, Role.BAN, Role.LACK)
        or (clause.of(Role.NOT) and clause.of(Role.DISH))
    ):
        if not verb and not criteria and len(clause.of(*_AGAINST)) > 1:
            raise not_understood(clause)
        return Change("swap_meal", targets, criteria)
    if clause.of(Role.NOT):
        raise not_understood(clause)
    return Change("", targets, content=bool(clause.of(Role.FINE, Role.LIKE)))


def _refuse_a_choice(clause: Clause, verb: Role | None, *, negated: bool) -> None:
    """ "Swap Thursday or Friday" leaves the choice open. "Not Thursday or Friday" is both."""
    after_or = [second for first, second in pairwise(clause.words) if first.text == "or"]
    denying = (
        negated or clause.of(*_AGAINST) or any("n't" in w.text or "no" in w.text[:2] for w in clause.words)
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
    denials = [word for word in before if word.role in _AGAINST]
    if role is None or role in (Role.UNDO, Role.REPLAN) or len(denials) > 1:
        raise not_understood(clause)
    if not denials:
        # "Swap Monday not Tuesday" names a day that is to be left alone.
        if clause.of(*_AGAINST) and not clause.of(*WANTS):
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


def _skip(clause: Clause, calendar: Calendar, near: list[Target]) -> Change:
    if members := clause.of(Role.MEMBER, Role.SOMEONE):
        place = clause.words.index(members[0])
        if [word.text for word in clause.words[place + 1 : place + 2]] != ["'s"] or place == 0:
            raise Unclear(
                f"Is only {members[0].value or 'one person'} away? Choose who is eating on the meal itself, "
                "or say “skip” and the day to drop the meal for everyone."
            )
    # Where and why can be anything, but only after a word that leads to it: "out for Gran's birthday".
    explaining = False
    for word in clause.words:
        explaining = explaining or word.text in ("for", "at", "to", "with", "in") or word.role is Role.OUT
        if word.role in (Role.UNKNOWN, Role.THING, Role.NUMBER) and not (explaining and clause.of(Role.OUT)):
            raise not_understood(clause)
    if clause.of(Role.QUALITY, Role.DIET, Role.PEOPLE, Role.ELSE):
        raise not_understood(clause)
    if clause.of(Role.OUT) and clause.says("from") and len(clause.of(Role.DAY)) == 1:
        raise Unclear("Until when? For example: “away from Friday to Sunday”.")
    reasons = sorted((word.value for word in clause.of(Role.OUT)), key=lambda reason: reason == "out")
    targets = calendar.targets(clause.words, ranges=True, near=near[0].date if near else None)
    return Change("disable_day", targets, [], {"reason": reasons[0]} if reasons else {})


def _move(clause: Clause, verb: Role | None, calendar: Calendar, near: list[Target]) -> Change | None:
    if clause.of(*WANTS, Role.NUMBER, Role.ELSE, *_AGAINST) or verb not in (None, Role.SWAP, Role.MOVE):
        if verb is Role.MOVE:
            raise not_understood(clause)
        return None
    words = clause.words if verb else _with_destination(clause, calendar)
    if not words:
        return None
    targets = calendar.targets(words, ranges=False, near=near[0].date if near else None)
    if verb is Role.MOVE and len(targets) == 1 and len(near) == 1 and clause.says("it", "that"):
        targets = [*near, *targets]
    if verb is Role.SWAP:
        named = len(clause.of(Role.DAY, Role.DISH)) > 1 or len(clause.of(Role.MEAL)) > 1
        swapping = any(word.text in wording.EXCHANGING for word in clause.words)
        pair = named and len(targets) == 2 and not clause.says("both", ",", "through", "until", "till")
        if not pair or not (swapping or clause.says("around", "round", "over", "with", "to", "for")):
            return None
        if not swapping and not clause.says("around", "round", "over"):
            raise Unclear("Should those two change places (say “move”), or get new meals (say “and”)?")
    if len(targets) != 2 or targets[0] == targets[1]:
        raise Unclear("Move which meal, and to which day? For example: “move Tuesday to Friday”.")
    return Change("move_meal", targets[:1], [], dict(calendar.arguments(targets[1], "to_")))


def _with_destination(clause: Clause, calendar: Calendar) -> list[Word]:
    """ "The tacos tomorrow" and "Friday's meal on Monday" are moves with no verb. Empty if this is none."""
    named = clause.of(Role.DAY, Role.DISH)
    if len(named) != 2 or named[1].role is not Role.DAY or clause.of(Role.JOIN, Role.FINE):
        return []
    if named[0].role is Role.DISH:
        dates = {target.date for target in calendar.targets(named[1:], ranges=False)}
        if any(meal.date in dates for meal in calendar.dishes(named[0])):
            return []
    elif not (clause.says("'s", "put") and clause.says("on")):
        return []
    place = clause.words.index(named[1])
    return [*clause.words[:place], Word(Role.LINK, "to"), *clause.words[place:]]


def _criteria(clause: Clause) -> list[str]:
    criteria: list[str] = []
    against, previous = clause.says("out of"), None
    for word in clause.words:
        if word.role in _AGAINST or word.text in ("instead of", "rather than", "in place of"):
            against = True
        elif word.role is Role.LIKE or word.text == "with":
            against = False
        elif word.role is Role.FREE and previous is Role.THING:
            criteria[-1] = f"no {criteria[-1].removeprefix('no ')}"
        elif word.role is Role.THING and previous is Role.THING and not against:
            criteria[-1] += f" {word.text}"
        elif word.role is Role.THING:
            criteria.append("no " * against + word.text)
        elif word.role is Role.FREE or (word.role in WANTS and against and not _is_a_limit(word, clause)):
            raise not_understood(clause)
        elif word.role in WANTS:
            criteria.append(word.value or {"gf": "no gluten", "df": "no dairy"}.get(word.text, word.text))
        elif word.role is Role.DISH and against and clause.of(Role.DAY) and clause.says(*_WITHIN):
            criteria.append(f"no {word.text}")
        previous = word.role
    if clause.of(Role.BAN) and criteria and not any(wish.startswith(("no ", "under ")) for wish in criteria):
        # In "mushrooms are gross on Thursday" the ban comes after its food.
        raise not_understood(clause)
    return list(dict.fromkeys(criteria))


def _is_a_limit(word: Word, clause: Clause) -> bool:
    return word.value.startswith("under ") and clause.says("over", "more")


def _wants_no_meal(clause: Clause) -> bool:
    if clause.of(Role.DISH) or len(clause.of(*_AGAINST)) != 1 or clause.of(Role.ELSE):
        return False
    return clause.says("nothing") or (clause.says("no") and bool(clause.of(Role.MEAL)))


def _counts_people(clause: Clause) -> bool:
    # "Two more" and "two guests" are on top of a number that is not known here.
    if clause.of(Role.LIKE, Role.GUESTS, Role.ELSE, *_AGAINST) and not clause.says("want"):
        raise Unclear("How many will be eating in all? For example: “6 people on Sunday”.")
    return bool(clause.of(Role.PEOPLE)) or clause.says("for", "be", "are", "just", "only", *wording.ALONE)


def _number(clause: Clause, most: int, what: str) -> float:
    numbers = [float(word.value) for word in clause.of(Role.NUMBER)]
    if len(numbers) > 1 or not (1 if what == "options" else 0.5) <= numbers[0] <= most:
        raise Unclear(f"How many {what} would you like? Give one number, up to {most}.")
    return int(numbers[0]) if numbers[0].is_integer() else numbers[0]
