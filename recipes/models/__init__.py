from recipes.models.imports import Fingerprint, ImportOutcome, Share, SharedChunk, UploadChunk, WantedPhoto
from recipes.models.opinions import Rating, Teaching
from recipes.models.recipe import (
    DIMENSIONS,
    SIDE_MEALS,
    Embedding,
    Photo,
    Recipe,
    RecipeQuerySet,
    Scan,
    owned_by,
    suiting_meal,
)

__all__ = [
    "DIMENSIONS",
    "SIDE_MEALS",
    "Embedding",
    "Fingerprint",
    "ImportOutcome",
    "Photo",
    "Rating",
    "Recipe",
    "RecipeQuerySet",
    "Scan",
    "Share",
    "SharedChunk",
    "Teaching",
    "UploadChunk",
    "WantedPhoto",
    "owned_by",
    "suiting_meal",
]
