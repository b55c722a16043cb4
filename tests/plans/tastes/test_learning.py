import datetime as dt

import pytest

from plans.models import Slot
from plans.tastes.evidence import STARS, Opinion
from plans.tastes.generalising import generalise
from plans.tastes.learning import forget, forget_everything, learnt_by
from tests.plans.editing.changes import change, dishes, people, swap
from tests.plans.tastes.opinions import dinners, leanings, say, seafood, thai
from tests.plans.weeks import make_plan


def rated(stars, *subjects):
    return Opinion(frozenset(subjects), (stars - 3) / 2, 1, STARS, None, stars)


def learnt_from(opinions):
    shares = {"seafood": 0.2, "fish": 0.15, "shellfish": 0.05, "lemon": 0.1, "chicken": 0.25, "onion": 0.5}
    return {taste.subject: taste.leaning for taste in generalise(opinions, shares)}


def test_a_food_that_rides_along_is_not_blamed():
    opinions = [rated(1, "seafood", "lemon")] * 3 + [rated(1, "seafood")] * 4
    assert list(learnt_from(opinions)) == ["seafood"]


def test_what_half_of_all_dishes_have_is_not_blamed_for_three():
    assert not learnt_from([rated(1, "onion")] * 3)


def test_liking_everything_is_no_taste():
    assert not learnt_from([rated(5, "chicken")] * 10 + [rated(5)] * 30)


def test_fish_and_shellfish_part_when_they_are_rated_differently():
    learnt = learnt_from([rated(1, "seafood", "fish")] * 5 + [rated(5, "seafood", "shellfish")] * 4)
    assert learnt.keys() == {"fish", "shellfish"} and learnt["fish"] < 0 < learnt["shellfish"]


def test_more_evidence_leans_further():
    few, many = (learnt_from([rated(1, "chicken")] * count)["chicken"] for count in (4, 12))
    assert -1 < many < few < 0


@pytest.mark.parametrize("opinion", [{"stars": 1}, {"never_again": True}])
def test_five_bad_seafood_dinners_mean_less_seafood_and_nothing_else(household, opinion):
    say(household, seafood(household), **opinion)

    learnt = learnt_by(household)

    assert [taste.subject for taste in learnt.tastes] == ["seafood"]
    assert all(learnt.leaning(card) < -0.6 for card in dinners(household, "fish", "shellfish"))
    assert all(learnt.leaning(card) == 0 for card in dinners(household, "chicken", "pulses"))
    assert learnt.because(dinners(household, "fish")[-1]) == ""


def test_two_bad_dinners_mean_nothing_general_even_with_a_copy_of_each(household, api):
    say(household, seafood(household)[:2], stars=1)
    for card in seafood(household)[:2]:
        assert api.patch(f"/api/recipes/{card.id}", {"title": f"Our {card.title}"}).status_code < 300
    assert household.ratings.count() == 4 and not leanings(household)


def test_favourites_speak_for_their_cuisine(household):
    *liked, untried = thai(household)
    say(household, liked[:4], favourite=True)

    learnt = learnt_by(household)

    assert learnt.because(untried) == "you like Thai food"
    assert learnt.tastes[0].evidence == "You marked 4 dishes as a favourite."


def test_swaps_teach_less_than_ratings(household, api):
    week = make_plan(api, start_date=str(household.today + dt.timedelta(days=1)))
    unplanned = [card for card in dinners(household, "beef") if card.id not in dishes(week)][:5]
    for place, card in enumerate(unplanned):
        change(api, week, place, recipe_id=card.id)
        Slot.objects.filter(id=week["plan"]["slots"][place]["id"]).update(passed_over=[])
        swap(api, week, place, "vegetarian")
    by_swaps = leanings(household)["beef"]

    say(household, unplanned, stars=1)

    assert leanings(household)["beef"] < by_swaps < 0


def test_meals_that_a_new_rule_replaced_teach_nothing(household, api):
    tomorrow = str(household.today + dt.timedelta(days=1))
    week = make_plan(api, start_date=tomorrow, recipe_ids=[card.id for card in seafood(household)])
    api.post(f"/api/meal-plans/{week['plan']['id']}/accept")
    api.patch(f"/api/household/members/{next(iter(people(api).values()))['id']}", {"diets": ["vegetarian"]})

    assert len(api.post("/api/household/conflicts/replace").json()["changed"]) >= 5
    assert not leanings(household)


def test_a_forgotten_taste_does_not_return_under_another_name_and_the_others_stay(household):
    say(household, dinners(household, "fish")[:6], stars=1)
    say(household, [card for card in thai(household) if card.main_protein != "fish"][:4], stars=5)
    before = leanings(household)

    assert forget(household=household, subject="seafood")

    assert leanings(household) == {"Thai food": before["Thai food"]}
    assert household.ratings.count() == 10


def test_only_new_opinions_teach_a_forgotten_taste_again(household):
    say(household, seafood(household), stars=1)
    forget_everything(household=household)
    say(household, seafood(household), stars=1)
    assert not leanings(household)

    say(household, dinners(household, "fish")[-5:], stars=2)

    assert [taste.evidence for taste in learnt_by(household).tastes] == ["You gave 5 dishes 2 stars."]
