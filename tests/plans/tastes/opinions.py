"""Starter dinners, and ratings of them."""

from plans.tastes.learning import learnt_by
from recipes.inputs import RatingChange
from recipes.library.cards import library_cards
from recipes.library.ratings import rate


def dinners(household, *proteins):
    cards = [card for card in library_cards(household) if "dinner" in card.meal_types]
    return [card for card in cards if not proteins or card.main_protein in proteins]


def seafood(household):
    return dinners(household, "fish")[:3] + dinners(household, "shellfish")[:2]


def thai(household):
    return [card for card in dinners(household) if card.cuisine.lower() == "thai"]


def say(household, cards, **opinion):
    for card in cards:
        rate(household=household, recipe_id=card.id, change=RatingChange(**opinion))


def leanings(household):
    return {taste.subject: taste.leaning for taste in learnt_by(household).tastes}
