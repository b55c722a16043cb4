"""Ids of the recipes that answer some words, best first."""

from collections.abc import Sequence
from functools import reduce
from operator import and_, or_

from django.contrib.postgres.search import SearchQuery, SearchRank, TrigramWordSimilarity
from django.db.models import F, QuerySet
from django.db.models.functions import Length, Lower
from pgvector.django import CosineDistance

from recipes.embeddings import model_name
from recipes.foods import Catalogue, normalise_names
from recipes.models import Recipe

MOST_BY_MEANING = 24


def in_library_order(recipes: QuerySet[Recipe]) -> list[int]:
    """The household's own, newest first, then the rest by title."""
    own = ids_of(recipes.exclude(household=None).order_by("-id"))
    return own + ids_of(recipes.filter(household=None).order_by(Lower("title"), "id"))


def by_words(recipes: QuerySet[Recipe], words: Sequence[str], catalogue: Catalogue) -> list[int]:
    """Those that have every word. The words are letters and digits only, so none is query syntax."""
    text = " ".join(words)
    whole = [SearchQuery(word, config="english") for word in words]
    # The last may still be being typed. It is not stemmed, or "fry" would find fritters.
    begun = SearchQuery(f"{words[-1]}:*", config="simple", search_type="raw")
    in_our_names = SearchQuery(normalise_names(text, catalogue), config="english")
    found = recipes.filter(words=reduce(and_, whole[:-1], whole[-1] | begun) | in_our_names)
    rank = SearchRank(F("words"), reduce(or_, [*whole, begun, in_our_names]))
    ranked = found.alias(score=rank * len(words) + TrigramWordSimilarity(text, "title"))
    return ids_of(ranked.order_by("-score", Length("title"), "id"))


def by_meaning(recipes: QuerySet[Recipe], vectors: Sequence[list[float]], *, least: float) -> list[int]:
    """Those whose cosine to any of the vectors is at least `least`."""
    cosines: dict[int, float] = {}
    embedded = recipes.filter(embedding__model=model_name())
    for vector in vectors:
        nearest = embedded.annotate(distance=CosineDistance("embedding__summary", vector)).order_by(
            "distance"
        )
        for id, distance in nearest.values_list("id", "distance")[:MOST_BY_MEANING]:
            cosines[id] = max(1 - distance, cosines.get(id, 0))
    return sorted((id for id in cosines if cosines[id] >= least), key=lambda id: -cosines[id])


def ids_of(recipes: QuerySet[Recipe]) -> list[int]:
    return list(recipes.values_list("id", flat=True))
