"""Recipes as they are cooked with swaps. Each is analysed afresh, so the gate reads what is eaten."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace

from recipes.foods import (
    Catalogue,
    Eater,
    Profile,
    RecipeText,
    Swap,
    check,
    may_be_mended,
    propose_swaps,
    rewrite,
)
from recipes.library.cards import Card, whole_rows
from recipes.library.computed import compute
from recipes.models import Recipe

MOST_KEPT = 2_000

# Threads may work out the same entry twice, which does no harm.
_swapped: dict[tuple[object, ...], Card] = {}
_mended: dict[tuple[object, ...], Card | None] = {}


def mended_recipe(recipe: Recipe, eaters: Sequence[Eater], catalogue: Catalogue) -> Recipe | None:
    """A blocked recipe with the swaps that let it through, as a copy that cannot be saved."""
    card = mended_cards([replace(Card.of(recipe), recipe=recipe)], eaters, catalogue).get(recipe.id)
    return copy(card.recipe) if card else None


def swapped_card(recipe: Recipe, swaps: Sequence[Swap], catalogue: Catalogue) -> Card:
    key = (recipe.id, recipe.updated_at, tuple(swaps), catalogue)
    card = _swapped.get(key)
    if card is None:
        cooked = _cooked_with(recipe, tuple(swaps), catalogue)
        card = replace(Card.of(cooked), recipe=cooked)
        if len(_swapped) > MOST_KEPT:
            _swapped.clear()
        _swapped[key] = card
    return card


def mended_cards(offered: Iterable[Card], eaters: Sequence[Eater], catalogue: Catalogue) -> dict[int, Card]:
    """By id, the swapped cards of blocked recipes that the gate passes with swaps. One query at most."""
    found: dict[int, Card | None] = {}
    hopeful = []
    # Swaps depend on the rules and not on whose they are, so households with the same rules share them.
    rules = tuple(dict.fromkeys((eater.rules, eater.avoid) for eater in eaters if eater.rules or eater.avoid))
    for card in offered:
        if card.swaps or card.id is None:
            continue
        known = _mended.get((card.id, card.updated_at, rules, catalogue), card)
        if known is not card:
            found[card.id] = known
        elif may_be_mended(card.profile, check(card.profile, eaters, catalogue)):
            hopeful.append(card)
    rows = [card.recipe for card in hopeful if card.recipe]
    unread = [card.id for card in hopeful if not card.recipe]
    rows += whole_rows(Recipe.objects.filter(id__in=unread)) if unread else []
    if len(_mended) > MOST_KEPT:
        _mended.clear()
    for row in rows:
        found[row.id] = _mended[row.id, row.updated_at, rules, catalogue] = _mend(row, eaters, catalogue)
    return {id: card for id, card in found.items() if card}


def _mend(recipe: Recipe, eaters: Sequence[Eater], catalogue: Catalogue) -> Card | None:
    swaps = propose_swaps(_text_of(recipe), Profile.from_json(recipe.profile), eaters, catalogue)
    if not swaps:
        return None
    card = swapped_card(recipe, swaps, catalogue)
    return card if check(card.profile, eaters, catalogue).fits else None


def _text_of(recipe: Recipe) -> RecipeText:
    return RecipeText(recipe.title, tuple(recipe.sectioned_lines), tuple(recipe.instructions), recipe.notes)


def _cooked_with(recipe: Recipe, swaps: tuple[Swap, ...], catalogue: Catalogue) -> Recipe:
    text = rewrite(_text_of(recipe), swaps, catalogue)
    cooked = copy(recipe)
    cooked.swaps = swaps
    cooked.listed = [{"text": each.text, "section": each.section} for each in text.listed]
    steps = zip(recipe.steps, text.steps, strict=True)
    cooked.steps = [step | {"instruction": words} for step, words in steps if words]
    cooked.notes = text.notes
    cooked.stated_nutrition = None  # The source's figures are for its own ingredients.
    compute(cooked, catalogue)
    if text.lost:
        cooked.profile = Profile.from_json(cooked.profile).with_lost(s.line for s in text.lost).to_json()
    return cooked
