"""Ask the gate about a few lines in one call."""

from mealplanner.vocabulary import ALLERGENS
from recipes.foods.analysis import analyse
from recipes.foods.catalogue.index import load_catalogue
from recipes.foods.safety.gate import Eater, check


def eater(rule):
    rules = frozenset({rule})
    return Eater("Ada", allergens=rules) if rule in ALLERGENS else Eater("Ada", diets=rules)


def profile(*lines, steps=(), catalogue=None):
    return analyse(lines=lines, steps=steps, servings=2, catalogue=catalogue or load_catalogue()).profile


def status(rule, *lines, steps=()):
    return check(profile(*lines, steps=steps), [eater(rule)], load_catalogue()).status
