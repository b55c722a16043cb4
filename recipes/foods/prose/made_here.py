"""Tell what a recipe makes from what it expects to be bought: "cool the cake", but "serve with cake"."""

from collections.abc import Sequence

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import keys
from recipes.foods.lines.line import Line
from recipes.foods.prose.mentions import SHAPED, Mention
from recipes.foods.prose.prose_words import prose_table, prose_words

# A spoonful of flour thickens a sauce; it makes no bread.
_LEAST_FLOUR_G = 40


class Makings:
    """What one recipe has to make things from, and what it has made so far."""

    def __init__(self, lines: Sequence[Line], steps: Sequence[str], catalogue: Catalogue) -> None:
        uses = [use for line in lines for use in line.uses if use.food]
        self.traits = frozenset().union(*(use.contains | use.may_contain for use in uses))
        self.sources = frozenset().union(*(catalogue.lineage(use.food) for use in uses))
        self.headings = "|".join(f" {phrase_key(line.text)} " for line in lines if line.is_heading)
        self.method = f" {phrase_key(' '.join(steps))} "
        self.made: set[str] = set()
        self.announced: dict[str, bool] = {}
        self.words = {*self.method.split()} & prose_words()["blending"]
        for line in lines:
            names = (kind for name in line.foods for kind in catalogue.kinds(name))
            words = {word for name in (line.item, *names) for word in phrase_key(name).split()}
            if line.grams is not None and line.grams < _LEAST_FLOUR_G:
                words -= {"flour"}
            self.words |= words

    def make(self, mention: Mention, food: Food, *, follows: bool) -> bool:
        """Whether the mention is the recipe's own work. `follows`: it comes straight after another food."""
        words, key = prose_words(), mention.key
        ending = key.rpartition(" ")[2]
        if phrase_key(food.name) in keys(prose_table("imitations").get(ending, "")):
            # After "cauliflower steaks", "the steaks" are those.
            self.made.add(ending)
        if key in words["mixtures"]:
            return self._has_makings("coating" if mention.link in ("in", "with") else key)
        if key in self.made and (
            not self._is_served(mention) or key in words["poured"] or mention.link == "of"
        ):
            return True
        shaped = mention.link == SHAPED and key in words["dishes"] | words["sides"] | words["shapes"]
        if not (mention.imitation or shaped or self._could_make(mention, food)):
            return False
        if self._is_served(mention) and not (follows or mention.imitation or self._is_announced(key)):
            return False
        self.made.add(key)
        return True

    def _could_make(self, mention: Mention, food: Food) -> bool:
        words, key = prose_words(), mention.key
        has_source = not self.sources.isdisjoint(food.made_from)
        if key in words["bought"] | words["sides"] and self._is_announced(key) and has_source:
            return True
        if key in prose_table("makings"):
            return self._has_makings(key)
        return food.contains <= self.traits if key in words["sides"] else key in words["dishes"]

    def _is_announced(self, key: str) -> bool:
        if key not in self.announced:
            signs = (f" make the {key} ", f" make {key} ", f" {key} ingredient ")
            self.announced[key] = f" {key} " in self.headings or any(sign in self.method for sign in signs)
        return self.announced[key]

    def _has_makings(self, key: str) -> bool:
        return all(not self.words.isdisjoint(keys(choice)) for choice in prose_table("makings")[key])

    @staticmethod
    def _is_served(mention: Mention) -> bool:
        words = prose_words()
        return mention.link in words["servings"] or (
            mention.link in ("in", "into", "between") and mention.key in words["holders"]
        )
