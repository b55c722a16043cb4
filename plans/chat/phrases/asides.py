"""Clauses that give a reason and ask for nothing: "the kids have swimming on Thursday"."""

from contextlib import suppress
from dataclasses import replace

from plans.chat.phrases import patterns
from plans.chat.phrases.clauses import Clause
from plans.chat.phrases.patterns import TARGETS, VERBS, WANTS, Role
from plans.chat.phrases.targets import Calendar, Target
from plans.language.scene import Unclear
from plans.wishes.patterns import ALLERGENS_OF

_WISHES = (*VERBS, Role.ALLERGY, Role.FREE, Role.DIET, Role.QUALITY, Role.ELSE, Role.IF)


def is_aside(clause: Clause) -> bool:
    """In doubt it is none, and so must be understood or asked about."""
    if clause.of(*_WISHES, Role.BAN, Role.LIKE) or _may_warn_of_a_food(clause):
        return False
    if clause.of(Role.NUMBER) and not clause.of(Role.THING):
        return False
    if clause.of(Role.LACK):
        return True
    if any(patterns.REQUEST.fullmatch(word.text) for word in clause.words):
        return False
    if clause.of(Role.NOT) and not clause.of(*patterns.SUBJECTS) and not clause.says("didn't"):
        # "Skip Friday, not definite yet" takes the wish back.
        return False
    told = clause.says(*patterns.TELLING)
    if not clause.of(Role.UNKNOWN, Role.VAGUE):
        named = clause.of(*TARGETS, Role.THING, Role.NOT, Role.GUESTS, Role.PEOPLE)
        return clause.says("had", "ate", "did") or (told and not named)
    # "... and order me a taxi" is a second order, and a lone strange word may be a dish.
    an_order = clause.words[0].role is Role.UNKNOWN and clause.join in ("and", "then", "also")
    return told or (not an_order and len(clause.words) > 1)


def follows_up_a_rule(clause: Clause) -> bool:
    """As in "Sam is allergic to eggs, can you fix the plan". A new rule replaces meals unasked."""
    if clause.of(*TARGETS, *WANTS, Role.MEMBER, Role.ALLERGY, Role.NUMBER):
        return False
    if clause.of(Role.HEDGE, Role.IF, Role.UNDO, Role.REPLAN):
        return False
    a_grumble = bool(clause.of(Role.BAN)) and clause.says("it")
    return a_grumble or clause.says("anything", "them", "plan", "meals", "recipes", "menu", "those")


def _may_warn_of_a_food(clause: Clause) -> bool:
    """As in "prawns nearly finished Sam off", which must not be passed over as small talk."""
    foods = clause.of(Role.THING, Role.DISH)
    if foods and clause.of(Role.MEMBER, Role.SOMEONE, Role.NOT, Role.FINE):
        return not clause.says("didn't")
    shopping = clause.of(Role.LACK) or clause.says("had", "ate", "did", "got", "bought", "defrost")
    return not shopping and any(food.text in ALLERGENS_OF for food in foods)


def meals_spoken_of(clause: Clause, calendar: Calendar) -> list[Target]:
    """What "it" means in the wish beside an aside: its day, or else the planned dish that it names."""
    if clause.of(Role.DAY):
        return calendar.targets(clause.of(Role.DAY, Role.MEAL, Role.WHICH, Role.JOIN, Role.LINK), ranges=True)
    missing = [replace(word, role=Role.DISH) for word in clause.of(Role.THING) if clause.of(Role.LACK)]
    with suppress(Unclear):
        return calendar.targets(clause.of(Role.DISH) or missing, ranges=False)
    return []
