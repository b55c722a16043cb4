"""Everyday wording read as tool calls, with no language model."""

from plans.chat.phrases.interpreter import interpret
from plans.chat.phrases.offers import offer_taken
from plans.chat.phrases.scene import Call, PlannedMeal, Reading, Scene

__all__ = ["Call", "PlannedMeal", "Reading", "Scene", "interpret", "offer_taken"]
