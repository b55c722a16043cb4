import pytest
from django.db import connection

from mealplanner.llm.calls import Question, ask
from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.shapes import Answer


class Dish(Answer):
    title: str


def failure_of(asking):
    with pytest.raises(ModelFailure) as raised:
        asking()
    return raised.value


@pytest.fixture
def asking(model, model_lease):
    """Asks for a dish, and returns its title."""
    model.always("dish", {"title": "Soup"})
    question = Question("dish", "Name a dish.", Dish)
    return lambda lease=model_lease, **options: ask(
        lease, question, {"meal": "lunch"}, verify=lambda a: a.title, **options
    )


@pytest.fixture
def asking_in_a_thread(asking):
    def ask_and_close(subject):
        try:
            return asking(subject=str(subject))
        finally:
            connection.close()

    return ask_and_close
