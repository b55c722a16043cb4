"""The fixed words of the API. No Django here, so that every layer can use them."""

MEAL_TYPES = ("breakfast", "lunch", "dinner", "snack", "dessert", "late_snack")

# The order in which meals join a day as `meals_per_day` grows.
MEAL_TYPES_BY_COUNT = ("dinner", "lunch", "breakfast", "snack", "dessert", "late_snack")

# What "quick" means, in a search, a wish or a message.
QUICK_MINUTES = 30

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
)

# Diets that are targets for the day, and never refuse a recipe.
SOFT_DIETS = ("low_carb", "high_protein")
# What they mean, in a plan or a search: the most and the least share of energy.
LOW_CARB = 0.26
HIGH_PROTEIN = 0.25
KCAL_PER_GRAM = 4

DIETS = STRICT_DIETS + SOFT_DIETS

UNIT_SYSTEMS = ("metric", "us")


def label(word: str) -> str:
    """A vocabulary word as a person reads it: `tree_nuts` is "tree nuts"."""
    return word.replace("_free", "-free").replace("_", " ")
