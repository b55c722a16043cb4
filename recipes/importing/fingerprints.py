"""Whether a household has a recipe already: one with the same title, lines and method."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from django.db.models import Q

from mealplanner.households.models import Household
from recipes.importing.found import Found, storable
from recipes.importing.tidying import tidied
from recipes.importing.values import unnumbered
from recipes.models import Fingerprint, Recipe


class Arrival:
    """A recipe that is being imported. `recipe` is not saved yet."""

    def __init__(self, household: Household, recipe: Recipe, *, as_read: Found, settled: Found) -> None:
        self._household, self._recipe, self._as_read = household, recipe, as_read
        self._digest = self._digest_of(settled)
        self._method = _method_digest(recipe)

    def earlier(self) -> Recipe | None:
        """What was imported from the same words, even if it was edited since, or has the same words now."""
        return self._imported() or self._namesake()

    def remember_as(self, recipe: Recipe) -> None:
        Fingerprint.objects.bulk_create(
            [Fingerprint(household=self._household, digest=self._digest, method=self._method, recipe=recipe)],
            update_conflicts=True,
            unique_fields=["household", "digest", "method"],
            update_fields=["recipe"],
        )

    def _imported(self) -> Recipe | None:
        # An old row was made before anything was added to the lines that were read.
        digests = {self._digest, self._digest_of(self._as_read)}
        # Not only among its own: a curator may have merged it into a shared recipe.
        readable = Recipe.objects.readable_by(self._household).filter(archived=False)
        alike = Q(digest__in=digests) | Q(old_title=self._recipe.title.casefold())
        rows = Fingerprint.objects.filter(alike, household=self._household, recipe__in=readable)
        # Old rows come last, and of them those with the very lines come first.
        for row in sorted(rows, key=lambda row: (not row.method, row.digest not in digests, row.id)):
            if row.method and self._has_method(row.method):
                return row.recipe
            if not row.method and self._is_read_anew(row.old_text, has_its_lines=row.digest in digests):
                # From now on it is known exactly, so the next recipe that is merely like it is added.
                self.remember_as(row.recipe)
                row.delete()
                return row.recipe
        return None

    def _namesake(self) -> Recipe | None:
        lines = _digest("", map(tidied, self._recipe.lines))
        for other in self._household.recipes.filter(archived=False, title=self._recipe.title):
            if _digest("", map(tidied, other.lines)) == lines and self._has_method(_method_digest(other)):
                return other
        return None

    def _has_method(self, digest: str) -> bool:
        """A bare list of ingredients brings nothing that the whole recipe lacks."""
        return digest == self._method or not self._recipe.steps

    def _digest_of(self, found: Found) -> str:
        """Of the lines as they came, headings and all: stored fingerprints must go on matching."""
        lines = [line for line in map(storable, found.ingredients) if line.strip()]
        return _digest(self._recipe.title, lines or self._recipe.instructions)

    def _is_read_anew(self, old: dict[str, str], *, has_its_lines: bool) -> bool:
        """Better readers split, move, tidy, find and drop words. They put none in the place of another.

        `old` has no method if a person may have rewritten it.
        """
        old_words = _words(old.values())
        parts = [(old.get("method", ""), self._recipe.instructions)]
        if not has_its_lines:
            parts.append((old["lines"], self._recipe.lines))
        return not any(self._lacks_any(_words([was])) and _words(now) - old_words for was, now in parts)

    def _lacks_any(self, words: set[str]) -> bool:
        """An old reader ran some words together: "1 cupgranulated sugar"."""
        joined = {first + second for first, second in pairwise(self._all_words)}
        return bool(words - joined - set(self._all_words))

    @cached_property
    def _all_words(self) -> list[str]:
        found = self._as_read
        steps = [text for step in found.steps for text in (step.section, step.instruction)]
        rest = [found.title, found.description, *found.notes, *found.set_aside]
        return _in_order([*found.ingredients, *steps, *rest])


def _digest(title: str, texts: Iterable[str]) -> str:
    words = "\n".join(" ".join(part.split()) for part in (title, *texts))
    return hashlib.sha256(unicodedata.normalize("NFKC", words).casefold().encode()).hexdigest()


def _method_digest(recipe: Recipe) -> str:
    """Apps differ in how they number, part and punctuate the same steps."""
    return _digest("", _in_order(recipe.instructions))


def _words(texts: Iterable[str]) -> set[str]:
    return set(_in_order(texts))


def _in_order(texts: Iterable[str]) -> list[str]:
    """Words and numbers. "6.0tbsp" is "6 tbsp"."""
    rows = (unnumbered(row.strip()) for text in texts for row in text.splitlines())
    plain = re.sub(r"(?<=\d)\.0+(?!\d)", "", unicodedata.normalize("NFKC", " ".join(rows)).casefold())
    return re.findall(r"\d+|[^\W\d_]+", plain)
