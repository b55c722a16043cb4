"""Finds recipes that are probably one dish.

Postgres proposes a few neighbours for each recipe asked about: by the title's words, by its vector,
and by having the very same foods. Only those pairs are weighed here.
"""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import connection
from django.db.models import F, Func, Value

from recipes.embeddings import model_name
from recipes.foods import load_catalogue
from recipes.generation.matching import share_in_common, title_key
from recipes.models import Recipe

NEIGHBOURS = 4
# Fewer foods than this say little: pancakes and Yorkshire puddings have the same three.
TELLING_FOODS = 5
# Each row is enough: the least likeness of title, and the least share of foods in common.
ALIKE = ((1.0, 0.5), (0.8, 0.7), (0.65, 0.85))

_NEIGHBOURS = """
WITH pool AS MATERIALIZED (
    SELECT r.id, r.household_id, r.copied_from_id, r.distinct_from, r.title_words,
        tsvector_to_array(ts_filter(r.words, '{a}')) AS stems,
        ARRAY(SELECT jsonb_object_keys(r.needs) ORDER BY 1) AS foods,
        -- Also reads each vector from storage once, and not once a comparison.
        l2_normalize(e.title) AS vector
    FROM recipes_recipe r LEFT JOIN recipes_embedding e ON e.recipe_id = r.id AND e.model = %(model)s
    WHERE NOT r.archived AND (r.household_id IS NULL OR r.id = ANY(%(ids)s))
)
SELECT DISTINCT least(one.id, near.id), greatest(one.id, near.id), 1 - (one.vector <=> near.vector)
FROM pool one, LATERAL (
    WITH others AS NOT MATERIALIZED (
        SELECT * FROM pool other
        WHERE other.id <> one.id
            AND other.household_id IS NULL
            AND other.copied_from_id IS DISTINCT FROM one.id AND one.copied_from_id IS DISTINCT FROM other.id
            AND other.id <> ALL(one.distinct_from) AND one.id <> ALL(other.distinct_from)
    )
    (SELECT id, vector FROM others WHERE stems && one.stems
        ORDER BY title_words <-> one.title_words, id LIMIT %(most)s)
    UNION ALL
    (SELECT id, vector FROM others WHERE vector IS NOT NULL AND one.vector IS NOT NULL
        ORDER BY vector <#> one.vector, id LIMIT %(most)s)
    UNION ALL
    (SELECT id, vector FROM others WHERE foods = one.foods ORDER BY id LIMIT %(most)s)
) near
WHERE one.id = ANY(%(ids)s)
"""


@dataclass(frozen=True)
class Pair:
    """Likeness runs from 0 to 1."""

    older: Recipe
    newer: Recipe
    titles: float
    foods: float


def duplicates_of(recipe_ids: Collection[int]) -> list[Pair]:
    """Shared recipes that resemble these, the likeliest first. Never a household's copy with its original."""
    with connection.cursor() as cursor:
        cursor.execute(_NEIGHBOURS, {"ids": list(recipe_ids), "model": model_name(), "most": NEIGHBOURS})
        proposed = cursor.fetchall()
    stored = Recipe.objects.only("title", "household", "origin", "needs")
    recipes = stored.in_bulk({id for row in proposed for id in row[:2]})
    pairs = []
    for older_id, newer_id, cosine in proposed:
        if (older := recipes.get(older_id)) and (newer := recipes.get(newer_id)):
            titles = max(share_in_common(title_key(older.title), title_key(newer.title)), cosine or 0)
            foods = share_in_common(_foods(older), _foods(newer))
            renamed = foods == 1 and len(_foods(older)) >= TELLING_FOODS
            if renamed or any(titles >= title and foods >= share for title, share in ALIKE):
                pairs.append(Pair(older, newer, titles, foods))
    return sorted(pairs, key=lambda pair: (-pair.titles - pair.foods, -pair.newer.id, pair.older.id))


def tell_apart(*, one: Recipe, other: Recipe) -> None:
    """The two are not offered as duplicates again."""
    longer = Func(F("distinct_from"), Value(other.id), function="array_append")
    Recipe.objects.filter(id=one.id).exclude(distinct_from__contains=[other.id]).update(distinct_from=longer)


def _foods(recipe: Recipe) -> set[str]:
    """Without staples such as salt and oil, which all dishes share, unless it has nothing else."""
    known = load_catalogue().foods
    return {name for name in recipe.needs if name in known and not known[name].staple} or set(recipe.needs)
