"""The language model: the only package that imports `openai`. Every call leaves a row in the ledger."""

from django.conf import settings

NO_PRICE = (
    "The model's price is not known, so monthly budgets do not limit it. "
    "Set MEALPLANNER_MODEL_PRICES, to 0,0,0 if it is free."
)


def has_model() -> bool:
    return bool(settings.OPENAI_API_KEY or settings.OPENAI_BASE_URL)


def lacks_price() -> bool:
    """Whether the model's calls cost an unknown sum, which no budget can count."""
    return has_model() and settings.MODEL not in settings.MODEL_PRICES
