"""Everyday wording, in a chat message or a plan's notes, read with no language model."""

from plans.language.messages import interpret
from plans.language.notes import read_wishes
from plans.language.scene import Call, Interpretation, PlannedMeal, Scene
from plans.language.wishes import Wishes

__all__ = ["Call", "Interpretation", "PlannedMeal", "Scene", "Wishes", "interpret", "read_wishes"]
