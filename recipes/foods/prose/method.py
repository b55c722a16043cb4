"""Read a method: the foods that it uses and the ingredient list leaves out, and what cannot be identified."""

from collections.abc import Sequence
from functools import lru_cache

from recipes.foods.catalogue.food import Food, Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import clean, phrase_key
from recipes.foods.lines.line import Line
from recipes.foods.prose.made_here import Makings
from recipes.foods.prose.mentions import Mention, read_mentions
from recipes.foods.prose.passage import Finding, Passage
from recipes.foods.prose.progress import Progress
from recipes.foods.prose.prose_words import STEPS_REMEMBERED, prose_table, prose_words
from recipes.foods.prose.unknown_foods import UnknownFoods
from recipes.foods.safety.dismissals import Rule, Word
from recipes.foods.safety.labels import label_use
from recipes.foods.safety.profile import Entry

# "The butter" can be vegan butter, but no cook calls peanut butter that.
_NEVER_SHORTENED = frozenset({"peanuts", "tree_nuts", "sesame"})


def read_method(
    steps: Sequence[str], lines: Sequence[Line], title: str, headings: Sequence[str], catalogue: Catalogue
) -> list[Passage]:
    if not steps:
        return []
    steps = [clean(step) for step in steps]
    listed = [(use, f" {phrase_key(line.item)} ") for line in lines for use in line.uses if use.food]
    mentions = [list(_mentions_in(step, catalogue)) for step in steps]
    makings = Makings(lines, steps, Progress(steps, mentions, catalogue), title, headings, catalogue)
    strangers = UnknownFoods(lines, makings, catalogue)
    passages = []
    for number, step in enumerate(steps):
        found = [(m.start, _account_for(m, number, step, listed, makings)) for m in mentions[number]]
        found += strangers.read(number, step)
        found.sort(key=lambda placed: placed[0])
        passages.append(Passage.of(step, "method", (finding for _, finding in found)))
    return passages


@lru_cache(maxsize=STEPS_REMEMBERED)
def _mentions_in(step: str, catalogue: Catalogue) -> tuple[Mention, ...]:
    return tuple(read_mentions(step, catalogue, in_method=True))


def _account_for(
    mention: Mention, number: int, step: str, listed: Sequence[tuple[Use, str]], makings: Makings
) -> Finding:
    text, catalogue = step[mention.start : mention.end], makings.catalogue
    if mention.rule:
        return Finding(Word(text, rule=mention.rule))
    food = catalogue.foods[mention.food]
    if food.aisle == "household":
        return Finding(Word(text, rule=Rule.EQUIPMENT))
    if food.aisle == "none":
        return Finding(Word(text, (food.name,)))
    rule = makings.rule_for(mention, food, (number, mention.start))
    meant = [use.food for use, written in listed if _refers_to(mention, food, use, written, catalogue)]
    if meant:
        return Finding(Word(text, tuple(dict.fromkeys(meant))))
    if rule:
        return Finding(Word(text, rule=rule))
    if " and " in mention.key and all(map(makings.listed.has_name, mention.key.split(" and "))):
        # "Add the rice and peas" means the two that are listed.
        return Finding(Word(text, rule=Rule.SHORT_NAME))
    use = label_use(food, catalogue, lifts=mention.lifts)
    return Finding(Word(text, (food.name,)), Entry(text, (use,), place="method"))


def _refers_to(mention: Mention, food: Food, use: Use, written: str, catalogue: Catalogue) -> bool:
    """Whether the mention is the listed food again, perhaps by a shorter or a wider name."""
    has = use.contains | use.may_contain
    nothing_new = food.contains - mention.lifts <= has
    no_new_risk = nothing_new and food.may_contain <= has
    if phrase_key(food.name) in prose_words()["never_wider"] and not nothing_new:
        return False
    if _is_loose_name(mention, food, catalogue.foods[use.food], catalogue):
        return True
    if food.name in catalogue.kinds(use.food):
        return nothing_new or not mention.added
    if food.name in catalogue.lineage(use.food) and no_new_risk:
        return True
    names = (written, f" {phrase_key(use.food)} ")
    if not any(f" {mention.key} " in name for name in names):
        return no_new_risk and _is_taken_from(food, use, catalogue)
    if no_new_risk or (nothing_new and not mention.added):
        return True
    is_last_word = any(name.endswith(f" {mention.key} ") for name in names)
    return is_last_word and not mention.added and _may_be_shortened(mention, use, written)


def _is_loose_name(mention: Mention, food: Food, listed: Food, catalogue: Catalogue) -> bool:
    """ "The spices" for cumin, "the peppers" for chillies, "the shredded chicken" for chicken thighs."""
    if listed.aisle == prose_table("names_of_aisles").get(phrase_key(food.name)):
        return True
    if mention.added:
        return False
    if food.name.startswith("cooked ") and food.parent in catalogue.kinds(listed.name):
        return food.contains <= listed.contains
    loose = prose_table("loose_names").get(mention.key)
    return bool(loose and loose["food"] in catalogue.lineage(listed.name) and listed.aisle in loose["aisles"])


def _is_taken_from(food: Food, use: Use, catalogue: Catalogue) -> bool:
    """Juice comes from a listed lemon and yolks from listed eggs, but no one churns the listed milk."""
    is_easy = food.aisle == "produce" or use.food == food.parent or use.food in prose_words()["squeezed"]
    return is_easy and use.food in catalogue.lineage(food.name)


def _may_be_shortened(mention: Mention, use: Use, written: str) -> bool:
    if mention.key not in prose_words()["never_shortened"]:
        return True
    return "vegan" in written or _NEVER_SHORTENED.isdisjoint(use.contains)
