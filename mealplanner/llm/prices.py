"""What tokens cost."""

from decimal import Decimal

from django.conf import settings

from mealplanner.llm.apis.exchange import Usage


def cost_of(model: str, usage: Usage) -> Decimal | None:
    """None for a model with no price: an unknown cost is not zero."""
    prices = settings.MODEL_PRICES.get(model)
    return None if prices is None else _at(prices, usage)


def assumed_cost(usage: Usage) -> Decimal:
    return _at(settings.MODEL_ASSUMED_PRICES, usage)


def _at(prices: tuple[float, ...], usage: Usage) -> Decimal:
    plain = usage.input_tokens - usage.cached_tokens - usage.cache_write_tokens
    counts = (plain, usage.cached_tokens, usage.output_tokens, usage.cache_write_tokens)
    return sum((Decimal(str(price)) * n for price, n in zip(prices, counts, strict=True)), Decimal()) / 10**6
