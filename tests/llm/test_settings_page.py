from tests.web.reading import words_of


def test_with_no_model_the_page_says_how_to_connect_one(pages):
    assert "None is connected" in words_of(pages.get("/settings/model"))


def test_the_page_tests_the_model_and_shows_the_cost(pages, household, model):
    model.script("trial", {"title": "Leek soup"}, "nonsense")

    assert "answered in" in words_of(pages.post("/settings/model"))
    words = words_of(pages.post("/settings/model"))

    assert "failed our checks" in words
    assert f"{household.today:%B %Y} 2 " in words


def test_a_budget_that_cannot_be_kept_is_not_shown_as_kept(pages, model, settings):
    assert "of this month’s $5.00" in words_of(pages.get("/settings/model"))

    settings.MODEL = "unheard-of"

    words = words_of(pages.get("/settings/model"))
    assert "budgets do not limit it" in words and "$5.00" not in words
