from dataclasses import replace
from itertools import pairwise

import pytest

from plans.optimiser import Diner, FoodNeed, Problem, Stock, Tastes, alternatives, optimise, repeat_clash
from tests.plans.optimiser.kitchen import day, dish, library, meals, problem


def served(plan):
    return [choice.dish_id for choice in optimise(plan)]


def with_meal(plan, key, **changes):
    return replace(plan, meals=tuple(replace(m, **changes) if m.key == key else m for m in plan.meals))


def plain(count, **facts):
    return [dish(number, **facts) for number in range(count)]


def test_a_plan_with_no_meals_has_no_choices():
    assert optimise(Problem()) == ()


def test_two_meals_with_one_key_are_refused():
    plan = problem(plain(3), days=1)
    with pytest.raises(ValueError, match="2 meals have the key 0"):
        optimise(replace(plan, meals=plan.meals * 2))


def test_a_seed_always_gives_the_same_week_whatever_order_the_library_is_in():
    plan = problem(library(120), seed=5)
    assert optimise(plan) == optimise(replace(plan, dishes=plan.dishes[::-1]))


def test_planning_again_gives_a_mostly_different_week():
    plan = problem(library(150))
    first = set(served(plan))
    assert len(first & set(served(replace(plan, shunned=frozenset(first))))) <= 1


def test_the_same_weekday_of_the_next_week_is_no_clash():
    planned = [(day(0), 1), (day(3), 2)]
    assert repeat_clash(1, day(6), planned) == day(0)
    assert repeat_clash(1, day(-6), planned) == day(0)
    assert repeat_clash(1, day(7), planned) is None
    assert repeat_clash(3, day(0), planned) is None


def test_a_scarce_dish_goes_to_the_only_meal_that_needs_it():
    plan = problem(plain(7))
    for key in range(7):
        plan = with_meal(plan, key, allowed=frozenset(range(7 - key)))
    assert served(plan) == [6, 5, 4, 3, 2, 1, 0]


def test_dinners_stay_open_rather_than_repeat_and_say_why():
    unfilled = [choice for choice in optimise(problem(plain(5))) if choice.dish_id is None]
    assert len(unfilled) == 2
    assert "already planned within seven days" in unfilled[0].gave_way


def test_a_meal_that_nothing_passed_the_gate_for_says_so():
    (choice,) = optimise(with_meal(problem(plain(5), days=1), 0, allowed=frozenset()))
    assert (choice.dish_id, choice.gave_way) == (
        None,
        "No dinner recipe in the library suits everyone eating.",
    )


def test_breakfasts_take_turns_rather_than_stay_open():
    choices = optimise(problem(plain(2, types=("breakfast",)), types=("breakfast",)))
    assert {choice.dish_id for choice in choices} == {0, 1}
    assert all(a.dish_id != b.dish_id for a, b in pairwise(choices))
    assert choices[2].gave_way == "Repeats Monday's breakfast."


def test_a_long_plan_repeats_only_when_it_must():
    assert len(set(served(problem(plain(14), days=14)))) == 14
    assert len(set(served(problem(plain(10), days=14)))) == 10


@pytest.mark.parametrize("types", [("dinner",), ("lunch", "dinner")])
def test_a_week_s_worth_of_dishes_fills_a_month(types):
    assert None not in served(problem(plain(7 * len(types), types=types), days=31, types=types))


def test_a_dish_from_last_week_waits_seven_days():
    plan = problem(plain(7), tastes=Tastes(nearby=((day(-1), 3),)))
    assert served(plan)[6] == 3


def test_a_week_shares_foods_without_resorting_to_short_recipes():
    sharing = [dish(n, "leek", "feta", "dill", "orzo", f"own{n}") for n in range(7)]
    lonely = [dish(n, *(f"own{n}{c}" for c in "abcde")) for n in range(7, 20)]
    short = [dish(n, f"own{n}a", f"own{n}b") for n in range(20, 27)]
    longer = [replace(d, needs=(*d.needs, FoodNeed(f"more{d.id}"))) for d in sharing + lonely]
    assert set(served(problem(longer + short))) == set(range(7))


def test_an_opened_pack_is_finished_if_it_can_be():
    def cream(grams):
        return FoodNeed("cream", grams, keeps_days=5, pack_grams=300)

    dishes = [dish(0, cream(100), "a", servings=1), dish(1, cream(200), "b", servings=1)]
    dishes += [dish(n, cream(230), f"c{n}", servings=1) for n in range(2, 5)]
    plan = with_meal(problem(dishes, days=2), 0, fixed=0)
    assert sum(served(replace(plan, seed=seed))[1] == 1 for seed in range(10)) >= 8


def test_food_that_is_due_is_cooked_in_time_and_named():
    dishes = [*library(90), dish(99, "spinach", "rare", "rarer")]
    choices = optimise(problem(dishes, stock=(Stock("spinach", 100, day(1)),)))
    (choice,) = [choice for choice in choices[:2] if choice.dish_id == 99]
    assert choice.reason.startswith("Uses the spinach, due Tuesday")


def test_a_lot_serves_any_dish_that_it_does_for_and_a_dish_can_finish_two_lots():
    dishes = [*library(90), dish(99, FoodNeed("thigh", 500), "rare", servings=1)]
    kinds = frozenset({"breast", "thigh"})
    stock = (Stock("chicken", 250, day(1), does_for=kinds), Stock("thigh", 250, day(2)))
    (choice,) = [choice for choice in optimise(problem(dishes, stock=stock))[:2] if choice.dish_id == 99]
    assert choice.reason.startswith("Uses the chicken, due Tuesday, and the thigh, due Wednesday")


def test_food_past_its_date_is_not_claimed():
    plan = problem([dish(0, "spinach")], days=1, stock=(Stock("spinach", 100, day(-1)),))
    assert optimise(plan)[0].reason == "Adds 1 thing to the shopping"


def test_sharing_is_claimed_only_while_the_food_keeps():
    feta = FoodNeed("feta", 100, keeps_days=3, pack_grams=200)
    plan = problem([dish(0, feta), dish(1, feta)])

    def reason(key):
        kept = (replace(plan.meals[0], fixed=0), replace(plan.meals[key], fixed=1))
        return optimise(replace(plan, meals=kept))[0].reason

    assert reason(3) == "Shares feta with Thursday's dinner"
    assert "feta" not in reason(4)


def test_one_protein_does_not_come_two_days_running():
    dishes = [dish(n, protein="chicken" if n < 4 else "beef") for n in range(7)]
    assert [number < 4 for number in served(problem(dishes))] == [True, False] * 3 + [True]


def test_breakfasts_vary_their_protein_too():
    dishes = [dish(n, types=("breakfast",), protein="egg" if n else "") for n in range(3)]
    assert served(problem(dishes, days=3, types=("breakfast",)))[1] == 0


def test_similar_dishes_are_kept_apart():
    titles = ("Chickpea curry", "Lamb korma", "Shepherd's supper")
    assert served(problem([dish(n, title=title) for n, title in enumerate(titles)], days=3))[1] == 2


def test_sameness_that_cannot_be_helped_is_owned_up_to():
    choices = optimise(problem(plain(2, protein="chicken"), days=2))
    assert [c.gave_way for c in choices] == ["", "Has the same main protein as Monday's dinner."]


@pytest.mark.parametrize(
    "tastes",
    [
        Tastes(ratings={4: 5}),
        Tastes(preferred=frozenset({4})),
        Tastes(ratings={n: 2 for n in range(9) if n != 4}),
        Tastes(last_eaten={n: day(-30 if n == 4 else -10) for n in range(9)}),
    ],
)
def test_the_household_s_tastes_decide_between_equals(tastes):
    assert served(problem(plain(9), days=1, tastes=tastes)) == [4]


def test_the_one_quick_dish_goes_to_the_busy_day():
    dishes = [dish(n, minutes=15 if n == 2 else 60) for n in range(7)]
    choice = optimise(with_meal(problem(dishes), 4, max_minutes=20))[4]
    assert (choice.dish_id, choice.reason, choice.gave_way) == (2, "Ready in 15 minutes", "")


def test_a_time_limit_gives_way_by_as_little_as_it_can_and_says_so():
    dishes = [dish(0, minutes=90), dish(1, minutes=40)]
    (choice,) = optimise(with_meal(problem(dishes, days=1), 0, max_minutes=20))
    assert (choice.dish_id, choice.gave_way) == (1, "Takes 40 minutes, over the limit of 20.")


def test_a_recipe_with_no_time_is_not_taken_to_be_quick():
    plan = problem([dish(0), dish(1, minutes=20)], days=1, tastes=Tastes(ratings={0: 5}))
    assert served(with_meal(plan, 0, max_minutes=20)) == [1]


def test_a_locked_dish_stays_though_the_library_has_lost_it():
    assert served(with_meal(problem(plain(9)), 2, fixed=500))[2] == 500


def test_an_open_meal_does_not_eat_from_a_meal_that_is_kept():
    plan = with_meal(problem(plain(1), days=2, leftovers=True), 0, fixed=0)
    assert served(plan) == [0, None]


def test_leftovers_go_to_a_busy_day():
    dishes = plain(12, minutes=20)
    couple = {"meals": meals(dishes, diners=(1, 2)), "diners": (Diner(1), Diner(2))}
    plan = with_meal(problem(dishes, leftovers=True, **couple), 3, max_minutes=20)
    choices = optimise(plan)
    assert sum(choice.leftovers_of is not None for choice in choices) == 2
    assert (choices[3].leftovers_of, choices[3].dish_id) == (1, choices[1].dish_id)
    assert "makes enough for thursday's dinner" in choices[1].reason.lower()


def test_leftovers_stretch_a_short_library():
    assert None not in served(problem(plain(4), leftovers=True))


def test_locked_leftovers_keep_their_source():
    plan = with_meal(with_meal(problem(plain(9)), 0, fixed=1), 2, fixed=1, leftovers_of=0)
    choice = optimise(plan)[2]
    assert (choice.leftovers_of, choice.gave_way) == (0, "")


def test_a_pool_is_placed_once_each_and_dinners_come_first():
    plan = problem(plain(3, types=("lunch",)), days=10, repeats=False, any_meal_type=True)
    assert sorted(number for number in served(plan) if number is not None) == [0, 1, 2]
    both = ("lunch", "dinner")
    assert served(problem(plain(3, types=both), days=3, types=both, repeats=False))[::2] == [None] * 3


def test_alternatives_are_other_dishes_that_the_week_lacks_best_first():
    dishes = plain(10)
    week = tuple(replace(meal, fixed=meal.key) for meal in meals(dishes))
    plan = problem(dishes, meals=week, tastes=Tastes(ratings={8: 5, 9: 1}))
    assert [choice.dish_id for choice in alternatives(plan, 2, 5)] == [8, 7, 9]
    assert [choice.reason for choice in alternatives(plan, 2, 1)] == ["You rated it 5 out of 5"]


def test_alternatives_for_a_meal_that_is_not_there_are_refused():
    with pytest.raises(ValueError, match="no meal with the key 40"):
        alternatives(problem(plain(3)), 40, 3)


def test_a_low_carb_diner_gets_the_low_carb_dish():
    dishes = [dish(n, calories=600, carbs_g=20 if n == 6 else 80) for n in range(9)]
    (choice,) = optimise(problem(dishes, days=1, diners=(Diner(1, low_carb=True),)))
    assert (choice.dish_id, choice.reason, choice.portions) == (6, "Low in carbs", {1: 1.0})


def test_a_calorie_target_out_of_reach_is_owned_up_to():
    (choice,) = optimise(problem([dish(0, calories=200)], days=1, diners=(Diner(1, calories=2500),)))
    assert choice.portions == {1: 2.0}
    assert choice.gave_way == "The day's meals come to 400 kcal against a target of 1,000."
