"""The language model: the only package that imports `openai`. Every call leaves a row in the ledger."""

from django.conf import settings


def has_model() -> bool:
    return bool(settings.OPENAI_API_KEY or settings.OPENAI_BASE_URL)


def price_warning() -> str:
    """Nothing, unless there is a model whose price is unknown."""
    if not has_model() or settings.MODEL in settings.MODEL_PRICES:
        return ""
    sent, _, written, _ = settings.MODEL_ASSUMED_PRICES
    return (
        f"The model's price is not known, so budgets count it at a high one: ${sent:g} a million tokens in, "
        f"and ${written:g} out. Set MEALPLANNER_MODEL_PRICES, to 0,0,0 if it is free, as a local model is."
    )
