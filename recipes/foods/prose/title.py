"""Find what a title or a section's name promises and the ingredient list lacks, as after a cut-off import."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from recipes.foods.catalogue.food import Food, Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.traits import FINER, MEATS
from recipes.foods.catalogue.vocabulary import keys
from recipes.foods.lines.line import Line
from recipes.foods.prose.passage import Finding, Passage
from recipes.foods.prose.prose_words import prose_table, prose_words
from recipes.foods.prose.title_names import Name, names_in
from recipes.foods.safety.dismissals import Doubt, Rule, Word
from recipes.foods.safety.labels import label_use
from recipes.foods.safety.profile import Entry, Place, Profile

_GRAIN = frozenset({"wheat", "gluten"})


class Ingredients:
    """What a recipe's ingredient lines hold."""

    def __init__(self, uses: Iterable[Use], items: Iterable[str], catalogue: Catalogue) -> None:
        uses = list(uses)
        foods = {use.food for use in uses if use.food}
        self.labels = frozenset().union(*(use.contains for use in uses))
        self.kinds = {kind for food in foods for kind in catalogue.kinds(food)}
        self.sources = frozenset().union(*map(catalogue.lineage, foods))
        self.names = {phrase_key(name) for name in (*items, *self.kinds)}

    @classmethod
    def of(cls, lines: Sequence[Line], catalogue: Catalogue) -> "Ingredients":
        uses = (use for line in lines for use in line.uses)
        return cls(uses, (line.item for line in lines if line.foods), catalogue)

    def has_name(self, key: str) -> bool:
        """Whether a listed food is called this, as rice noodles are "noodles"."""
        return any(f" {name}".endswith(f" {key}") for name in self.names)

    def has_any(self, choices: str) -> bool:
        return any(map(self.has_name, keys(choices)))

    def lacks(self, labels: frozenset[str]) -> frozenset[str]:
        """A line that only may contain a label lacks it, since a household's brand can lift that."""
        some_meat = {"meat"} if self.labels & MEATS else set()
        return labels - self.labels - some_meat - FINER


def read_title(
    text: str,
    place: Place,
    listed: Ingredients,
    catalogue: Catalogue,
    *,
    absent: Collection[str] = (),
    claims: frozenset[str] = frozenset(),
) -> Passage:
    """`claims` are the labels that the recipe's title says are not there, for reading its headings."""
    findings = _accounts(names_in(text, catalogue, claims), place, listed, catalogue)
    return Passage.of(text, place, (_unless_absent(finding, absent) for finding in findings))


def could_make(name: Name, listed: Ingredients, catalogue: Catalogue) -> bool:
    """Whether the lines have every label that a dish of this name is sure to have."""
    return not any(_missing(food, name, listed, catalogue) for food in _wanted(name, listed, catalogue))


def promised_by(title: str, catalogue: Catalogue) -> Profile:
    """What a dish of this name is sure to hold, for asking the gate before there is a recipe."""
    nothing = Ingredients((), (), catalogue)
    entries = []
    for name in (part for whole in names_in(title, catalogue) for part in (whole, *whole.inner)):
        # A pancake can be made without egg for someone who needs that, but "with pancakes" are bought.
        if name.rule or (_is_made_many_ways(name) and not name.is_side):
            continue
        uses = [_use(food, name, catalogue) for food in _wanted(name, nothing, catalogue)]
        entries.append(Entry(name.text, tuple(uses), place="title"))
    return Profile(tuple(entries))


def is_borne_out(doubt: Entry, lines: Iterable[Entry], catalogue: Catalogue) -> bool:
    """Whether these lines, read again with what was taught, have what a title's doubt missed."""
    listed = Ingredients((use for line in lines for use in line.uses), (), catalogue)
    words = read_title(doubt.text, doubt.place, listed, catalogue).words
    return bool(words) and all(word.foods for word in words)


def _unless_absent(finding: Finding, absent: Collection[str]) -> Finding:
    is_absent = finding.entry is not None and finding.word.text.lower() in absent
    return Finding(Word(finding.word.text, rule=Rule.SAID_ABSENT)) if is_absent else finding


def _accounts(
    names: Iterable[Name], place: Place, listed: Ingredients, catalogue: Catalogue
) -> Iterator[Finding]:
    for name in names:
        finding = _account_for(name, place, listed, catalogue)
        yield finding
        if not (finding.word.is_doubt or name.rule or listed.has_name(name.key)):
            yield from _accounts(name.inner, place, listed, catalogue)


def _account_for(name: Name, place: Place, listed: Ingredients, catalogue: Catalogue) -> Finding:
    if name.rule:
        return Finding(Word(name.text, rule=name.rule))
    if _is_listed(name, listed, catalogue):
        return Finding(Word(name.text, name.foods))
    if not could_make(name, listed, catalogue):
        return Finding(
            Word(name.text, doubt=Doubt.NOT_LISTED), Entry(name.text, (), known=False, place=place)
        )
    wanted = _wanted(name, listed, catalogue)
    if _is_dish(name, catalogue) or any(_has_its_source(food, listed) for food in wanted):
        return Finding(Word(name.text, rule=Rule.MADE_HERE))
    if any(food.contains & name.lifts for food in wanted):
        return Finding(Word(name.text, rule=Rule.FREE_FROM))
    # It brings no new label, but someone may avoid the food itself.
    lacking = [food for food in wanted if food.name not in listed.sources and food.aisle != "household"]
    uses = tuple(Use(food.name, frozenset(), frozenset()) for food in lacking)
    return Finding(Word(name.text, name.foods), Entry(name.text, uses, place=place) if uses else None)


def _is_listed(name: Name, listed: Ingredients, catalogue: Catalogue) -> bool:
    """The food itself, a kind of it, or a stand-in under its name: gluten-free pasta, vegan cheese."""
    if not name.foods:
        return False
    if name.key in prose_words()["never_shortened"]:
        return listed.kinds.issuperset(name.foods) and not _lacks_a_label(name, listed, catalogue)
    return listed.kinds.issuperset(name.foods) or listed.has_name(name.key)


def _lacks_a_label(name: Name, listed: Ingredients, catalogue: Catalogue) -> bool:
    return any(listed.lacks(catalogue.foods[food].contains) for food in name.foods)


def _wanted(name: Name, listed: Ingredients, catalogue: Catalogue) -> list[Food]:
    """The foods that the name stands for. For a known dish, the usual one for each unlisted part."""
    parts = _parts_of(name.key)
    if parts is None:
        return [catalogue.foods[food] for food in name.foods]
    usual = (catalogue.find(part.split()[0].replace("-", " ")) for part in parts if not _has(part, listed))
    return [food for food in usual if food]


def _parts_of(key: str) -> list[str] | None:
    """A bean burger needs what any burger does, whatever the shop's may hold."""
    table, ending = prose_table("dish_parts"), key.rpartition(" ")[2]
    return table.get(key) or (table.get(ending) if ending in prose_table("imitations") else None)


def _has(part: str, listed: Ingredients) -> bool:
    return listed.has_any(
        " ".join(prose_table("stand_ins").get(phrase_key(word), word) for word in part.split())
    )


def _use(food: Food, name: Name, catalogue: Catalogue) -> Use:
    if _parts_of(name.key):
        # There is no peanut-free peanut, but there is a peanut-free satay.
        return Use(food.name, food.contains - name.lifts, frozenset())
    return replace(label_use(food, catalogue, lifts=name.lifts), may_contain=frozenset())


def _missing(food: Food, name: Name, listed: Ingredients, catalogue: Catalogue) -> frozenset[str]:
    missing = listed.lacks(_use(food, name, catalogue).contains)
    if "wheat" not in missing and "wheat" in food.contains:
        missing -= _GRAIN
    if _parts_of(name.key) or not _is_dish(name, catalogue):
        return missing
    if "wheat" in food.contains and (_GRAIN.isdisjoint(missing) or _has("any-flour", listed)):
        # With its flour, a bake can do without egg or milk. But not without the nuts in its name.
        missing -= _GRAIN | {"eggs", "milk"}
    return missing - {"milk"} if _has("any-milk", listed) else missing


def _is_made_many_ways(name: Name) -> bool:
    return name.key in prose_words()["dishes"] | prose_words()["sides"]


def _is_dish(name: Name, catalogue: Catalogue) -> bool:
    """Whether a recipe could make it from other foods."""
    words = prose_words()
    dishes = words["dishes"] | words["sides"] | words["bought"]
    if name.key in prose_table("dish_parts") or name.key in prose_table("makings") or name.key in dishes:
        return True
    if name.key.rpartition(" ")[2] in words["dishes"]:
        return True
    return any(not words["bakes"].isdisjoint(map(phrase_key, catalogue.kinds(food))) for food in name.foods)


def _has_its_source(food: Food, listed: Ingredients) -> bool:
    """Tomatoes for "tomato salsa" and chicken for "cooked chicken", but not any mushroom for shiitake."""
    is_prepared = food.name.endswith(f" {food.parent}") and food.aisle != "produce"
    return (is_prepared and food.parent in listed.sources) or not listed.sources.isdisjoint(food.made_from)
