"""What a phrase on an avoid list covers, and whether all of it was understood."""

from functools import lru_cache

from mealplanner.vocabulary import AvoidReading, quoted
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.safety.avoid_names import (
    Avoided,
    cover_of_diet,
    cover_of_food,
    cover_of_word,
    names_a_food,
)
from recipes.foods.safety.avoid_parts import Part, near_names, parts_of


@lru_cache(maxsize=256)
def avoided(phrase: str, catalogue: Catalogue) -> Avoided:
    """Reads a phrase as a person types it. Covering too much is safer than covering nothing."""
    return Avoided.of_all(_cover(part, catalogue) for part in parts_of(phrase, catalogue))


@lru_cache(maxsize=256)
def read_avoid(phrase: str, catalogue: Catalogue) -> AvoidReading:
    parts = parts_of(phrase, catalogue)
    unknown = [part for part in parts if not part.understood]
    near = [name for part in unknown for name in (*part.foods, *near_names(part.text, catalogue))]
    covered = avoided(phrase, catalogue)
    only_diets = all(part.diets and part.understood and not part.foods for part in parts)
    kept = [avoid for part in parts for avoid in _kept(part)] if unknown else [phrase]
    return AvoidReading(
        diets=tuple(sorted(covered.diets)),
        only_diets=only_diets and not covered.traits,
        unknown=tuple(part.text or phrase for part in unknown),
        near=tuple(dict.fromkeys(near)),
        words=tuple(part.text for part in parts if part.in_quotes and not part.foods),
        kept=tuple(dict.fromkeys(kept)) or (phrase,),
    )


def plain_names(text: str, catalogue: Catalogue) -> list[str]:
    """The names in a list of foods. None, if the text says anything more."""
    parts = parts_of(text, catalogue)
    names = [part.text.strip(".! ") for part in parts]
    return names if all(names_a_food(name, catalogue) for name in names) else []


def _cover(part: Part, catalogue: Catalogue) -> Avoided:
    covers = [*map(cover_of_diet, part.diets), *(cover_of_food(name, catalogue) for name in part.foods)]
    if part.in_quotes or not part.understood:
        covers.append(cover_of_word(part.text))
    return Avoided.of_all(covers)


def _kept(part: Part) -> list[str]:
    if part.in_quotes:
        return [quoted(part.text)]
    if part.understood:
        return [part.text]
    return [quoted(part.text), *part.foods, *part.diets] if cover_of_word(part.text).words else []
