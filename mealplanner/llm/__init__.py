"""The language model: the only package that imports `openai`. Every call leaves a row in the ledger."""

from django.conf import settings


def has_model() -> bool:
    return bool(settings.OPENAI_API_KEY or settings.OPENAI_BASE_URL)
