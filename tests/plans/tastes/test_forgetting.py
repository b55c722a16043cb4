"""Tastes on Household and in the API."""

import pytest

from tests.plans.tastes.opinions import leanings, say, seafood, thai
from tests.web.reading import words_of

TASTES = "/api/household/tastes"


@pytest.fixture(autouse=True)
def _opinions(household):
    say(household, seafood(household), stars=1)
    say(household, [card for card in thai(household) if "fish" not in card.main_protein][:3], stars=5)


def test_the_page_shows_each_taste_with_its_evidence_and_forgets_one_or_all(pages, household):
    shown = words_of(pages.get("/household"))
    assert "Seafood Much less often You gave 5 dishes 1 star." in shown

    first, again = (pages.post("/household/tastes/forget", {"subject": "seafood"}, follow=True) for _ in "12")

    assert "Forgot what was learnt about seafood" in words_of(first) and "already" in words_of(again)
    assert list(leanings(household)) == ["Thai food"]
    assert "Nothing yet" in words_of(pages.post("/household/tastes/forget-all", follow=True))


def test_the_api_lists_and_forgets_only_its_own_households_tastes(api, stranger, household):
    assert stranger.get(TASTES).json() == {"results": []}
    stranger.delete(TASTES)
    strongest = api.get(TASTES).json()["results"][0]
    assert strongest == {"subject": "seafood", "leaning": -0.71, "evidence": "You gave 5 dishes 1 star."}

    left = api.post(f"{TASTES}/forget", {"subject": "Thai food"}).json()

    assert left == {"results": [strongest]}
    assert api.delete(TASTES).status_code == 204 and api.get(TASTES).json() == {"results": []}
    assert household.ratings.count() == 8
