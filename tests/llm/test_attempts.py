import pytest

from mealplanner.llm.attempts import Attempt, keep_trying
from mealplanner.llm.failures import Fault, ModelFailure, Rejected


def failing(seen, *failures):
    def once(attempt):
        seen.append(attempt)
        if attempt.number <= len(failures):
            raise failures[attempt.number - 1]
        return "Soup"

    return once


def test_what_was_wrong_is_still_told_after_an_outage(model_lease):
    seen = []
    once = failing(seen, Rejected("Too salty."), ModelFailure(Fault.DOWN))

    assert keep_trying(model_lease, once) == "Soup"
    assert seen == [Attempt(1, ""), Attempt(2, "Too salty."), Attempt(3, "Too salty.")]


@pytest.mark.parametrize(("fault", "attempts"), [(Fault.DOWN, 3), (Fault.BAD_KEY, 1)])
def test_trying_ends_after_three_attempts_or_a_lasting_failure(model_lease, fault, attempts):
    seen = []

    with pytest.raises(ModelFailure, match=fault):
        keep_trying(model_lease, failing(seen, *[ModelFailure(fault)] * 4))
    assert len(seen) == attempts
