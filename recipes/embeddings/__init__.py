"""Vectors for search and matching. Everything that uses them also works without them."""

import logging
from collections.abc import Sequence
from importlib.util import find_spec

from django.conf import settings

from mealplanner.llm import embeddings as remote
from mealplanner.llm import has_model
from mealplanner.llm.failures import ModelFailure
from recipes.models import DIMENSIONS

log = logging.getLogger(__name__)

LOCAL_MODEL = "Xenova/all-MiniLM-L6-v2"


def has_runtime() -> bool:
    """Whether the local model can run. Where onnxruntime has no wheel, we are installed without it."""
    return find_spec("onnxruntime") is not None


def model_name() -> str:
    return remote.MODEL if settings.EMBEDDINGS == "openai" else LOCAL_MODEL


def embed(
    texts: Sequence[str], *, household_id: int | None, job_id: int | None = None
) -> list[list[float]] | None:
    """A vector for each text, or None while the model is not to be had."""
    if settings.EMBEDDINGS == "local":
        if not has_runtime():
            return None
        # Imported late: onnxruntime is large, and most processes never embed.
        from recipes.embeddings import minilm

        return minilm.embed(texts)
    if not has_model():
        return None
    try:
        return remote.embed(texts, dimensions=DIMENSIONS, household_id=household_id, job_id=job_id)
    except ModelFailure as failure:
        log.warning("No embeddings: %s", failure)
        return None
