"""Answers to questions. Every word of one comes from the household's data, and none from a model."""

from collections.abc import Callable

from plans.chat.answers import home, meals, safety
from plans.chat.answers.asked import Asked

__all__ = ["Asked", "answer"]

_BY_TOPIC: dict[str, Callable[[Asked], list[str]]] = {
    "meals": meals.what_and_when,
    "time": meals.time,
    "nutrition": meals.nutrition,
    "eaters": meals.eaters,
    "ingredients": safety.ingredients,
    "can_eat": safety.can_eat,
    "rules": safety.rules,
    "list": home.shopping_list,
    "pantry": home.pantry,
    "help": home.what_can_be_said,
}


def answer(topic: str, asked: Asked) -> list[str]:
    """The lines of the reply."""
    return _BY_TOPIC[topic](asked)
