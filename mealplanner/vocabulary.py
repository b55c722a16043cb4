"""The fixed words of the API. No Django here, so that every layer can use them."""

from dataclasses import dataclass

MEAL_TYPES = ("breakfast", "lunch", "dinner", "snack", "dessert", "late_snack")

# The order in which meals join a day as `meals_per_day` grows.
MEAL_TYPES_BY_COUNT = ("dinner", "lunch", "breakfast", "snack", "dessert", "late_snack")

# What "quick" means, in a search, a wish or a message.
QUICK_MINUTES = 30

# A recipe's cost by the serving, in words.
COSTS = {1: "low", 2: "medium", 3: "high"}
OWN_RECIPES = {"mostly": "Mostly our own", "only": "Only our own", "any": "Any in the library"}

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

ALLERGENS = (
    "gluten",
    "wheat",
    "milk",
    "eggs",
    "fish",
    "crustaceans",
    "molluscs",
    "peanuts",
    "tree_nuts",
    "soy",
    "sesame",
    "celery",
    "mustard",
    "lupin",
    "sulphites",
)

# Diets that the gate enforces.
STRICT_DIETS = (
    "vegetarian",
    "vegan",
    "pescatarian",
    "gluten_free",
    "dairy_free",
    "no_pork",
    "no_beef",
    "no_alcohol",
    "halal",
    "kosher",
    "no_mammal",
)

# What a diet rules out, and what a list of ingredients cannot show. Said wherever it is chosen.
DIET_NOTES = {
    "halal": "No pork, alcohol, blood or carmine, nor gelatine or fat of unknown origin. Ingredients cannot "
    "show how meat was slaughtered, where a cheese’s rennet is from, or what is certified.",
    "kosher": "No pork, shellfish, scaleless fish, rabbit, blood or insects, and no meat with milk. "
    "Ingredients cannot show slaughter, certified wine and cheese, separate utensils or Passover’s rules.",
    "no_mammal": "For alpha-gal syndrome: no meat, fat, stock or gelatine from a mammal. Milk and cheese "
    "are allowed, so add dairy-free if they cause reactions. Ingredients cannot show what a flavouring or "
    "an additive is made from.",
}

# Diets that are targets for the day, and never refuse a recipe.
SOFT_DIETS = ("low_carb", "high_protein")
# What they mean, in a plan or a search: the most and the least share of energy.
LOW_CARB = 0.26
HIGH_PROTEIN = 0.25
KCAL_PER_GRAM = 4

DIETS = STRICT_DIETS + SOFT_DIETS

LONGEST_AVOID = 100

UNIT_SYSTEMS = ("metric", "us")


def label(word: str) -> str:
    """A vocabulary word as a person reads it: `tree_nuts` is "tree nuts"."""
    return word.replace("_free", "-free").replace("_", " ")


def quoted(word: str) -> str:
    """A word to look for, as an avoid holds it. A long one is cut to fit, and so covers more."""
    word = " ".join(word.split())
    if len(word) > LONGEST_AVOID - 2:
        word = word[: LONGEST_AVOID - 1].rsplit(" ", 1)[0][: LONGEST_AVOID - 2]
    return f'"{word}"'


@dataclass(frozen=True)
class AvoidReading:
    """What the food reader makes of a phrase that someone wants to avoid."""

    diets: tuple[str, ...]
    only_diets: bool  # They say all that the phrase does.
    unknown: tuple[str, ...]  # The parts that name nothing known, and are not in quotes.
    near: tuple[str, ...]  # Known names that are spelt like those.
    words: tuple[str, ...]  # The parts in quotes that name nothing known.
    kept: tuple[str, ...]  # Avoids that cover all that the phrase does, with its unknown parts in quotes.
