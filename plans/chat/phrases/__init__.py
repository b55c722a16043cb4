"""Everyday wording read as tool calls, with no language model."""

from plans.chat.phrases.interpreter import interpret
from plans.chat.phrases.offers import offer_taken
from plans.language.scene import Call, Interpretation, PlannedMeal, Scene

__all__ = ["Call", "Interpretation", "PlannedMeal", "Scene", "interpret", "offer_taken"]
