"""What a recipe's analysis was made with, and whether that still holds.

`Recipe.analysed_with` has three parts: the catalogue's version, a digest of all the names taught to its
owner, and a digest of those among them that its words could name.
"""

import hashlib
from functools import lru_cache

from django.db.models import Q

from recipes.foods import Catalogue, Profile, load_catalogue, meant_word, phrase_key
from recipes.models import Recipe

# All that `stamp` reads.
STAMP_FIELDS = ("title", "tags", "listed", "steps", "notes", "profile")


def stamp(recipe: Recipe, catalogue: Catalogue) -> str:
    return f"{stamp_prefix(catalogue)}{_digest(_lessons_for(recipe, catalogue))}"


@lru_cache(maxsize=256)
def stamp_prefix(catalogue: Catalogue) -> str:
    """How the stamp of every up-to-date recipe starts."""
    return f"{catalogue.version}:{_digest(sorted(catalogue.taught_keys.items()))}:"


def reads_alike(old: str, new: str) -> bool:
    """Whether two stamps differ only in names that the recipe does not have."""
    return old.split(":")[::2] == new.split(":")[::2]


def is_outdated(analysed_with: str) -> bool:
    """It was read with another catalogue, so the gate must not be shown its profile.

    A teaching never makes it so, since the gate applies those itself.
    """
    return not analysed_with.startswith(f"{load_catalogue().version}:")


def outdated() -> Q:
    """`is_outdated`, for a query."""
    return ~Q(analysed_with__startswith=f"{load_catalogue().version}:")


def _lessons_for(recipe: Recipe, catalogue: Catalogue) -> list[tuple[str, tuple[str, ...]]]:
    """Errs towards too many: a name's words may be anywhere, in any order, and inside other words."""
    if not catalogue.taught_keys:
        return []
    sections = {part.get("section") or "" for part in (*recipe.listed, *recipe.steps)}
    foods = Profile.from_json(recipe.profile).foods
    texts = (recipe.title, *recipe.tags, *recipe.lines, *recipe.instructions, recipe.notes, *sections, *foods)
    words = " ".join(map(phrase_key, texts)).split()
    # The reader joins "corn starch", and mends "mozzarrella".
    letters = " ".join(["".join(words), *map(_respelt, set(words))])
    lessons = catalogue.taught_keys.items()
    return sorted((key, names) for key, names in lessons if all(word in letters for word in key.split()))


@lru_cache(maxsize=20_000)
def _respelt(word: str) -> str:
    return meant_word(word, load_catalogue())


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:24]
