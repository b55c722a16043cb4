import pytest

from plans.chat.briefing import choices_in, open_request, question_in
from plans.models import Message


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Sam can eat it. Which day do you mean?", "Which day do you mean?"),
        ("For how many people?", "For how many people?"),
        ("Wednesday is lasagne, is that all?", ""),
        ("Did you know that it has no nuts?", ""),
    ],
)
def test_a_models_claim_is_not_shown_even_when_it_ends_like_a_question(said, shown):
    assert question_in(said) == shown


def test_a_models_question_gets_buttons_for_what_it_names():
    assert choices_in("Which meal on Sunday: lunch or dinner?", ["Ana"]) == ("Lunch", "Dinner", "Both")
    assert choices_in("How many are coming to Sunday dinner?", ["Ana"]) == ()


def test_a_request_is_all_that_was_said_since_the_last_reply_that_was_no_question():
    history = []
    for said, is_question in [("swap Monday", False), ("we have guests on Sunday", True), ("6", True)]:
        history += [Message(role="user", content=said), Message(role="assistant", is_question=is_question)]

    assert open_request(history) == {"request": ["we have guests on Sunday", "6"]}
    assert open_request(history[:2]) == {}
