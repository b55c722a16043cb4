"""Tell what a recipe makes from what it expects to be bought: "cool the cake", but "serve with cake"."""

from collections.abc import Iterable, Iterator, Sequence

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.traits import FINER
from recipes.foods.catalogue.vocabulary import keys
from recipes.foods.lines.line import Line
from recipes.foods.prose.mentions import SHAPED, Mention
from recipes.foods.prose.progress import (
    COMBINED,
    COOKED,
    FLOUR,
    FORMED,
    RICH,
    ROLLED,
    SEVERAL,
    WET,
    Point,
    Progress,
)
from recipes.foods.prose.prose_words import prose_table, prose_words
from recipes.foods.prose.title import Ingredients, could_make
from recipes.foods.prose.title_names import Name, claims_of, main_words, names_in
from recipes.foods.safety.dismissals import Rule

# A spoonful of flour thickens a sauce; it makes no bread.
_LEAST_FLOUR_G = 40


class Makings:
    """What one recipe has to make things from, and what it has made so far."""

    def __init__(
        self,
        lines: Sequence[Line],
        steps: Sequence[str],
        progress: Progress,
        title: str,
        headings: Sequence[str],
        catalogue: Catalogue,
    ) -> None:
        uses = [use for line in lines for use in line.uses if use.food]
        names = list(names_in(title, catalogue))
        self.catalogue = catalogue
        self.listed = Ingredients.of(lines, catalogue)
        self.progress = progress
        self.traits = frozenset().union(*(use.contains | use.may_contain for use in uses))
        self.headings = "|".join(f" {phrase_key(heading)} " for heading in headings)
        self.method = "|".join(_own_sentences(steps))
        self.title = f" {phrase_key(title)} "
        self.titled = f" {' '.join(main_words(title))} "
        self.title_claims = claims_of(title)
        self.imitated = {name.key for name in names if name.rule is Rule.IMITATION}
        self.imitated.update(_imitated_in(name.key, name.foods) for name in names)
        self.titled_foods = {food for name in names if not name.is_side for food in name.foods}
        self.made: set[str] = set()
        self._announced: dict[str, bool] = {}
        self.words = {*self.method.split()} & prose_words()["blending"]
        self.words.update(word for line in lines for word in _words_of(line, catalogue))

    def rule_for(self, mention: Mention, food: Food, at: Point) -> Rule | None:
        """The rule by which a food's name means the recipe's own work, if there is one."""
        self.imitated.add(_imitated_in(mention.key, [food.name]))
        if mention.imitation:
            self.imitated.add(mention.key)
            return Rule.IMITATION
        if mention.key in self.imitated and not _is_another(mention):
            return Rule.IMITATION
        if self._is_own(mention, food, at):
            self.made.add(mention.key)
            return Rule.MADE_HERE
        return None

    def has_made(self, key: str, verb: str, at: Point) -> bool:
        """Whether a dish that the catalogue has no labels for is the recipe's own by this point."""
        return self._is_under_way(key, verb, at) and self.has_parts(key)

    def has_parts(self, key: str) -> bool:
        """False for satay without peanuts, and for any dish without what its name promises."""
        food = self.catalogue.by_key(key)
        name = Name(key, key, (food.name,) if food else (), self.title_claims)
        return could_make(name, self.listed, self.catalogue)

    def is_titled(self, key: str) -> bool:
        """Whether the recipe is this dish, and does not only come with it."""
        return f" {key} " in self.titled or self.catalogue.keys.get(key) in self.titled_foods

    def is_announced(self, key: str) -> bool:
        """Whether a heading or the method says that the recipe makes it."""
        if key not in self._announced:
            signs = (f" {sign} ".replace(" x ", f" {key} ") for sign in prose_words()["announcements"])
            self._announced[key] = f" {key} " in self.headings or any(sign in self.method for sign in signs)
        return self._announced[key]

    def _is_own(self, mention: Mention, food: Food, at: Point) -> bool:
        words, key = prose_words(), mention.key
        if key in words["mixtures"]:
            is_coating = mention.link in ("in", "with")
            return self._has_makings("coating" if is_coating else key) and self._is_mixed(mention, at)
        if key in self.made and not _is_another(mention):
            return True
        if mention.link == SHAPED and key in words["dishes"] | words["sides"] | words["shapes"]:
            return True
        if _is_served(mention) and not (mention.follows or self.is_announced(key)):
            return key in words["rolled"] and self.progress.has(ROLLED, by=at) and not _is_another(mention)
        return self._is_ready(mention, at) and self._could_make(key, food, at)

    def _is_mixed(self, mention: Mention, at: Point) -> bool:
        """A listed dough needs no mixing, and crumbs are only crushed."""
        is_listed = mention.key in self.words or not self.words.isdisjoint(prose_words()["ready_doughs"])
        return (
            is_listed
            or mention.key in prose_words()["unmixed"]
            or self._is_under_way(mention.key, mention.verb, at)
        )

    def _is_ready(self, mention: Mention, at: Point) -> bool:
        if mention.verb in prose_words()["using_up"] and mention.key in prose_words()["baked"]:
            # Only biscuits that have been baked can be crushed, whatever the title says.
            is_named = self.is_titled(mention.key) or self.is_announced(mention.key)
            return self.progress.has(COOKED, *([] if is_named else [COMBINED, FLOUR]), by=at)
        return self._is_under_way(mention.key, mention.verb, at)

    def _is_under_way(self, key: str, verb: str, at: Point) -> bool:
        words = prose_words()
        if self.is_titled(key) or self.is_announced(key) or self._has_a_whole_recipe(key):
            return True
        if verb in words["mixing_up"] and len(self.listed.kinds) > 1:
            return True
        if key in words["rolled"] and self.progress.has(ROLLED, by=at):
            return True
        signs = _signs_of_making(key, is_in_title=f" {key} " in self.title)
        return any(self.progress.has(*some, by=at) for some in signs)

    def _has_a_whole_recipe(self, key: str) -> bool:
        """Flour and yeast are listed for nothing but bread."""
        return len(prose_table("makings").get(key, ())) > 1 and self._has_makings(key)

    def _could_make(self, key: str, food: Food, at: Point) -> bool:
        words = prose_words()
        if key in words["rolled"] and self.progress.has(ROLLED, by=at):
            return True
        has_source = not self.listed.sources.isdisjoint(food.made_from)
        if key in words["bought"] | words["sides"] and self.is_announced(key) and has_source:
            return True
        if key in prose_table("makings"):
            return self._has_makings(key)
        if key in words["sides"]:
            return food.contains - FINER <= self.traits and self._has_most_of(key, food)
        if key in words["dishes"]:
            return self.has_parts(key)
        return self.is_titled(key) and has_source and self.has_parts(key)

    def _has_most_of(self, key: str, food: Food) -> bool:
        """Rice alone makes no stuffed vine leaves, though they have no label that it lacks."""
        listed = self.listed.sources.intersection(food.made_from)
        is_named = self.is_titled(key) or self.is_announced(key)
        return (
            is_named
            or 2 * len(listed) > len(food.made_from)
            or key in prose_words()["of_anything"]
            or not food.made_from
        )

    def _has_makings(self, key: str) -> bool:
        return all(not self.words.isdisjoint(keys(choice)) for choice in prose_table("makings")[key])


def _signs_of_making(key: str, *, is_in_title: bool) -> list[tuple[str, ...]]:
    """What a method must have done to have made this dish. Any one set of signs will do."""
    words = prose_words()
    if key in words["shaped_dishes"]:
        return [(FORMED,)]
    is_checked_by_its_parts = key in prose_table("dish_parts") or key in prose_table("makings")
    if not (is_in_title or is_checked_by_its_parts or key in words["loose_dishes"] | words["sides"]):
        return []
    works = [COMBINED, COOKED] if key in words["only_cooked"] else [COMBINED]
    several = () if key in words["of_one_food"] else (SEVERAL,)
    if key in words["baked"]:
        return [(work, *several, base) for work in works for base in (FLOUR, RICH)]
    wet = (WET,) if key in words["wet_dishes"] else ()
    return [(work, *several, *wet) for work in works]


def _own_sentences(steps: Sequence[str]) -> Iterator[str]:
    """Their words. "Make the sauce as the packet says" makes nothing of the recipe's own."""
    for sentence in (phrase_key(sentence) for step in steps for sentence in step.split(". ")):
        if prose_words()["packets"].isdisjoint(sentence.split()):
            yield f" {sentence} "


def _imitated_in(key: str, foods: Iterable[str]) -> str:
    """After "cauliflower steaks" and "courgette noodles", "the steaks" and "the noodles" are those."""
    start, _, ending = key.rpartition(" ")
    stand_ins = keys(prose_table("imitations").get(ending, ""))
    return "" if stand_ins.isdisjoint([start, *map(phrase_key, foods)]) else ending


def _words_of(line: Line, catalogue: Catalogue) -> set[str]:
    kinds = (kind for name in line.foods for kind in catalogue.kinds(name))
    words = {word for name in (line.item, *kinds) for word in phrase_key(name).split()}
    is_a_spoonful = line.grams is not None and line.grams < _LEAST_FLOUR_G
    return words - {"flour"} if is_a_spoonful else words


def _is_served(mention: Mention) -> bool:
    words = prose_words()
    is_a_holder = mention.link in words["inside"] and mention.key in words["holders"]
    return is_a_holder or mention.link in words["servings"]


def _is_another(mention: Mention) -> bool:
    """ "Serve with rolls" means bread, even when the recipe has made rolls. "Pour over rolls" does not."""
    words = prose_words()
    if not _is_served(mention) or mention.key in words["poured"] or mention.link == "of":
        return False
    return mention.link not in words["upon"] or mention.verb in words["serving"]
