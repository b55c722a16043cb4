from mealplanner.llm.failures import Fault
from mealplanner.llm.models import ModelCall
from mealplanner.llm.trial import REMEDIES
from tests.stand_ins import openai_replies as replies
from tests.web.reading import words_of


def test_with_no_model_the_page_says_how_to_connect_one(pages):
    assert "None is connected" in words_of(pages.get("/settings/model"))


def test_the_page_tests_the_model_and_shows_the_cost(pages, household, model):
    model.script("trial", {"title": "Leek soup"}, "nonsense")

    assert "answered in" in words_of(pages.post("/settings/model"))
    words = words_of(pages.post("/settings/model"))

    assert "failed our checks" in words
    assert f"{household.today:%B %Y} 2 " in words


def test_a_failed_test_asks_once_and_says_what_to_try(pages, model):
    advice = [
        (replies.BAD_KEY, "Copy the key again"),
        (replies.NO_ACCESS, "The key itself is fine"),
        (replies.UNKNOWN_MODEL, "Check the name in MEALPLANNER_MODEL"),
        (replies.rate_limited(60), "Try again in a minute"),
        (replies.Truncated("completed"), "MEALPLANNER_MODEL_REASONING"),
    ]
    model.script("trial", *(reply for reply, _ in advice))

    for _, words in advice:
        assert words in words_of(pages.post("/settings/model"))
    assert len(model.requests()) == len(advice)


def test_every_fault_has_advice():
    assert set(REMEDIES) == {fault.name.lower() for fault in Fault}


def test_an_unknown_price_counts_as_a_high_one_until_it_is_set(pages, household, model, settings):
    settings.MODEL = "local"
    model.always("trial", {"title": "Leek soup"})
    ModelCall.objects.create(household=household, model="local", input_tokens=100_000, output_tokens=100_000)

    words = words_of(pages.post("/settings/model"))
    assert "$6.000 of this month’s $5.00" in words and "$6.000 (assumed)" in words
    assert "$10 a million tokens in, and $50 out" in words and "0,0,0" in words
    assert not model.requests()

    settings.MODEL_PRICES = {"local": (0, 0, 0, 0)}

    words = words_of(pages.post("/settings/model"))
    assert "answered in" in words and "$0.000 of this month’s" in words and "assumed" not in words
