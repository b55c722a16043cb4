"""Everyday wording, in a chat message or a plan's notes, read with no language model."""

from plans.language.scene import Call, Interpretation, PlannedMeal, Scene

__all__ = ["Call", "Interpretation", "PlannedMeal", "Scene"]
