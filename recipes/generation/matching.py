"""Is there already a recipe for this title?

Nearness of vectors only proposes: chicken salad is nearer to salmon salad than to a chicken salad
under another name, and leek soup is near to leek pie. A match must also have the foods that the
title names, and account for every word that says what the dish is.
"""

import re
import unicodedata
from collections.abc import Sequence, Set
from functools import lru_cache

from pgvector.django import CosineDistance

from mealplanner.jobs.lease import Lease
from recipes.embeddings import embed, model_name
from recipes.foods import (
    Catalogue,
    clean,
    find_mentions,
    foods_named,
    load_catalogue,
    normalise_names,
    phrase_key,
)
from recipes.library.cards import Card
from recipes.models import Embedding

FILLERS = frozenset(
    "a an and the with in on of over easy quick simple classic homemade best fresh healthy hearty "  # noqa: SIM905
    "weeknight style my our perfect delicious recipe traditional tasty alla al la".split()
)
# How a dish is praised or heated, which two names for it need not agree on.
FLOURISHES = (
    "creamy crispy crisp crunchy fluffy fudgy sticky smoky spicy spiced zesty herby herbed cheesy golden "
    "warm warming cosy cozy rich light tender juicy glazed roast roasted baked grilled seared charred "
    "slow cooked oven one pan pot sheet rustic loaded family authentic"
)
SIDES = re.compile(r"\s(?:with|over|served)\s", re.IGNORECASE)
# The mean of cosine and word overlap that a match needs, and the overlap alone without vectors.
CLOSE_ENOUGH = 0.70
SAME_WORDS = 0.75


@lru_cache(maxsize=20_000)
def title_key(title: str) -> frozenset[str]:
    """Titles with equal keys name one dish: "Easy Eggplant Curry" and "Aubergine curry"."""
    plain = unicodedata.normalize("NFKD", _in_catalogue_names(title).casefold())
    words = re.findall(
        r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c) and c not in "'’")
    )
    # British spelling doubles the l: devilled, chilli.
    keys = frozenset(phrase_key(word).replace("ll", "l") for word in words if word not in FILLERS)
    return keys or frozenset([title])


def _in_catalogue_names(title: str) -> str:
    """Synonyms become one name, but a narrower name keeps its words: mango sorbet is not any sorbet."""
    title = clean(title)
    pieces, done = [], 0
    for mention in find_mentions(title, load_catalogue()):
        narrower = set(phrase_key(mention.food).split()) < set(mention.key.split())
        if mention.start >= done and not narrower:
            pieces += [title[done : mention.start], mention.food]
            done = mention.end
    return "".join([*pieces, title[done:]])


def title_vectors(titles: Sequence[str], lease: Lease) -> Sequence[list[float] | None]:
    plain = [normalise_names(title, load_catalogue()) for title in titles]
    return embed(plain, household_id=lease.job.household_id, job_id=lease.job.id) or [None] * len(titles)


def best_match(
    title: str, vector: list[float] | None, candidates: Sequence[Card], catalogue: Catalogue
) -> Card | None:
    """`candidates` have passed the gate and suit the meal. Of equals, the newest wins."""
    key = title_key(title)
    overlap = {card: share_in_common(key, title_key(card.title)) for card in reversed(candidates)}
    alike = sorted((card for card in overlap if overlap[card]), key=lambda card: -overlap[card])
    if alike and overlap[alike[0]] == 1:
        return alike[0]
    named = foods_named(title, catalogue)
    possible = {
        card.id: card
        for card in alike
        if _is_that_dish(card, title, named) and _has_all(card, named, catalogue)
    }
    cosines = _cosines(vector, list(possible))

    def margin(card: Card) -> float:
        if card.id in cosines:
            return (cosines[card.id] + overlap[card]) / 2 - CLOSE_ENOUGH
        return overlap[card] - SAME_WORDS

    return max((card for card in possible.values() if margin(card) >= 0), key=margin, default=None)


def share_in_common(one: Set[str], other: Set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 0


def _is_that_dish(card: Card, title: str, foods: Sequence[str]) -> bool:
    """Side dishes aside. The title's foods are not compared here: the recipe's title may omit them."""
    dish, theirs = (title_key(SIDES.split(words)[0]) for words in (title, card.title))
    known = title_key(card.title).union(*map(title_key, [card.cuisine, *foods]))
    dish -= title_key(FLOURISHES)
    return bool(dish & theirs) and dish <= known


def _has_all(card: Card, foods: Sequence[str], catalogue: Catalogue) -> bool:
    if not foods:
        return True
    present = {kind for name in card.needs if name in catalogue.foods for kind in catalogue.lineage(name)}
    # A dish can be a food itself: pancakes have no pancakes in them.
    return set(foods) <= present | set(foods_named(card.title, catalogue))


def _cosines(vector: list[float] | None, recipe_ids: list[int]) -> dict[int, float]:
    if vector is None or not recipe_ids:
        return {}
    rows = Embedding.objects.filter(recipe_id__in=recipe_ids, model=model_name())
    distances = rows.annotate(distance=CosineDistance("title", vector)).values_list("recipe_id", "distance")
    return {recipe_id: 1 - distance for recipe_id, distance in distances}
