"""Find the foods that a method uses and the ingredient list leaves out."""

from collections.abc import Sequence

from recipes.foods.catalogue.food import Food, Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import clean, phrase_key
from recipes.foods.lines.line import Line
from recipes.foods.prose.made_here import Makings
from recipes.foods.prose.mentions import Mention, find_mentions
from recipes.foods.prose.unknown_foods import strangers
from recipes.foods.safety.labels import label_use
from recipes.foods.safety.profile import Entry

# "The butter" can be vegan butter, but no cook calls peanut butter that.
_NEVER_SHORTENED = frozenset({"peanuts", "tree_nuts", "sesame"})


def method_only(steps: Sequence[str], lines: Sequence[Line], title: str, catalogue: Catalogue) -> list[Entry]:
    """Each such food as the method wrote it, with its labels, and then what could not be identified."""
    if not steps:
        return []
    listed = [(use, f" {phrase_key(line.item)} ") for line in lines for use in line.uses if use.food]
    makings = Makings(lines, steps, catalogue)
    found: dict[Use, str] = {}
    for step in map(clean, steps):
        previous: Mention | None = None
        for mention in find_mentions(step, catalogue, in_method=True):
            food = catalogue.foods[mention.food]
            follows = previous is not None and mention.start - previous.end <= 1
            previous = mention
            if food.aisle in ("none", "household") or makings.make(mention, food, follows=follows):
                continue
            if not any(_refers_to(mention, food, use, words, catalogue) for use, words in listed):
                use = label_use(food, catalogue, lifts=mention.lifts)
                found.setdefault(use, step[mention.start : mention.end])
    known = [Entry(text, (use,), place="method") for use, text in found.items()]
    return known + [
        Entry(text, (), known=False, place="method") for text in strangers(steps, lines, title, catalogue)
    ]


def _is_loose_name(mention: Mention, food: Food, listed: Food, catalogue: Catalogue) -> bool:
    """ "The spices" for cumin, "the peppers" for chillies, "the shredded chicken" for chicken thighs."""
    if food.name == "spice blend":
        return listed.aisle == "spices"
    if food.name == "meat drippings":
        return listed.aisle == "meat"
    if mention.added:
        return False
    kinds = catalogue.kinds(listed.name)
    if food.name.startswith("cooked ") and food.parent in kinds:
        return food.contains <= listed.contains
    if mention.key == "pepper":
        return "chilli" in catalogue.lineage(listed.name) and listed.aisle in ("produce", "spices")
    return food.name == "margarine" and listed.name == "vegan butter"


def _refers_to(mention: Mention, food: Food, use: Use, written: str, catalogue: Catalogue) -> bool:
    """Whether the mention is the listed food again, perhaps by a shorter or a wider name."""
    has = use.contains | use.may_contain
    nothing_new = food.contains - mention.lifts <= has
    # Peanuts and ginger nuts are called nuts, but "chopped nuts" may as well mean others.
    if food.name == "nuts" and not nothing_new:
        return False
    if _is_loose_name(mention, food, catalogue.foods[use.food], catalogue):
        return True
    if food.name in catalogue.kinds(use.food):
        return nothing_new or not mention.added
    if food.name in catalogue.lineage(use.food) and nothing_new and food.may_contain <= has:
        return True
    names = (written, f" {phrase_key(use.food)} ")
    if not any(f" {mention.key} " in name for name in names):
        # Juice comes from a listed lemon and yolks from listed eggs, but no one churns the listed milk.
        home_made = food.aisle == "produce" or use.food in (food.parent, "lemon", "lime", "orange")
        is_part = use.food in catalogue.lineage(food.name) and home_made
        return is_part and nothing_new and food.may_contain <= has
    if nothing_new and (not mention.added or food.may_contain <= has):
        return True
    if mention.added or not any(name.endswith(f" {mention.key} ") for name in names):
        return False
    return mention.key != "butter" or "vegan" in written or _NEVER_SHORTENED.isdisjoint(use.contains)
