import pytest

from mealplanner.llm.calls import Question, ask
from mealplanner.llm.shapes import Answer


class Dish(Answer):
    title: str


@pytest.fixture
def asking(model, model_lease):
    """Asks for a dish, and returns its title."""
    model.always("dish", {"title": "Soup"})
    question = Question("dish", "Name a dish.", Dish)
    return lambda **options: ask(
        model_lease, question, {"meal": "lunch"}, verify=lambda a: a.title, **options
    )
