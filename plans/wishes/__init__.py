"""A plan's free-text notes, read as rules without a model."""

from plans.wishes.reading import read_wishes
from plans.wishes.wishes import Wishes

__all__ = ["Wishes", "read_wishes"]
