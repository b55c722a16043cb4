import pytest

from mealplanner.jobs.models import Job
from plans.editing.editor import editing
from plans.editing.replanning import never_again
from plans.meals.scope import Scope
from plans.models import Dish, Slot
from recipes.curation import merging
from recipes.models import Rating, Recipe
from tests.groceries.shopping import Shopping
from tests.plans.editing.changes import address, change, dishes, say, seat, undo
from tests.plans.weeks import make_plan, reread, slots_of
from tests.recipes.curation.desk import act, merge, own, publish, queries, shared
from tests.recipes.samples import STEW, titles_found
from tests.web.reading import words_of

NUTTY = [*STEW["ingredients"], "50 g peanuts"]


def plan_with(api, recipe_id):
    """Two days whose first two meals are that recipe."""
    week = make_plan(api, end_date="2031-03-04")
    change(api, week, 0, recipe_id=recipe_id)
    return change(api, week, 1, recipe_id=recipe_id)


def test_nothing_is_merged_before_it_is_confirmed(curator, api):
    plain, nutty = shared(api), shared(api, ingredients=NUTTY)

    assert "Only this one has or may have: peanuts" in words_of(act(curator, "merge", plain, nutty))
    assert "exactly two" in words_of(act(curator, "merge", plain))
    assert not Recipe.objects.filter(archived=True).exists()


def test_meals_lists_and_undo_follow(curator, api):
    keep, drop = shared(api, title="Kept stew"), shared(api)
    week = plan_with(api, drop)
    change(api, week, 1, recipe_id=None)
    change(api, week, 0, note="Early", locked=True)
    shopping = Shopping(api)
    shopping.serve({"id": keep}, 2)
    shopping.serve({"id": drop}, 4)
    amounts = shopping.amounts

    assert "Meals: 1 followed. Shopping lists: 1 followed." in merge(curator, keep=keep, drop=drop)
    assert dishes(reread(api, week))[0] == keep and slots_of(reread(api, week))[0]["locked"]
    assert dishes(undo(api, week))[0] == keep
    assert dishes(undo(api, week))[:2] == [keep, keep]
    assert shopping.amounts == amounts
    assert "Kept stew" in str(shopping.read()) and STEW["title"] not in str(shopping.read())
    assert STEW["title"] not in titles_found(api)


def test_an_old_offer_in_the_chat_follows(curator, api):
    week = make_plan(api, end_date="2031-03-04")
    keep, drop = shared(api, title="Kept stew"), shared(api)
    assert say(api, week, f"options for Monday: {STEW['title']}")["offers"][0]["recipe_id"] == drop

    merge(curator, keep=keep, drop=drop)

    assert api.get(f"{address(week)}/chat").json()["results"][-1]["offers"][0]["recipe_id"] == keep
    assert dishes(say(api, week, "the first one"))[0] == keep


def test_ratings_follow_and_a_never_again_is_not_lost(curator, api, household):
    keep, drop = shared(api), shared(api)
    Rating.objects.create(household=household, recipe_id=keep, stars=4)
    Rating.objects.create(household=household, recipe_id=drop, stars=2, never_again=True, favourite=True)
    merge(curator, keep=keep, drop=drop)

    assert Rating.objects.values_list("stars", "never_again", "favourite").get(recipe=keep) == (4, True, True)


def test_undo_takes_back_a_never_again_that_followed(curator, api, household):
    keep, drop = shared(api), shared(api)
    week = plan_with(api, drop)
    with editing(Scope.of_plan_id(household, week["plan"]["id"])) as editor:
        never_again(editor, editor.slots[0])
    merge(curator, keep=keep, drop=drop)

    assert dishes(undo(api, week))[:2] == [keep, keep]
    assert not Rating.objects.get(recipe=keep).never_again


def test_whoever_may_not_eat_the_kept_recipe_keeps_the_old_one(curator, api, stranger):
    drop, keep = shared(api), shared(api, ingredients=NUTTY)
    seat(stranger, {"name": "Robin", "allergens": ["peanuts"]})
    ours, theirs = plan_with(api, drop), plan_with(stranger, drop)
    change(stranger, theirs, 1, recipe_id=None)
    shopping = Shopping(stranger)
    shopping.serve({"id": drop}, 2)

    assert "kept the archived recipe" in merge(curator, keep=keep, drop=drop)
    assert dishes(reread(api, ours))[:2] == [keep, keep]
    assert dishes(undo(stranger, theirs))[:2] == [drop, drop]
    assert not any("peanut" in food for food in shopping.items)


def test_a_meal_and_its_leftovers_stay_together(curator, api):
    drop, keep = shared(api), shared(api, ingredients=NUTTY)
    members = seat(api, {"name": "Alex"}, {"name": "Robin", "allergens": ["peanuts"]})
    week = plan_with(api, drop)
    cooked, later = (slot["id"] for slot in slots_of(week)[:2])
    Slot.objects.filter(id=cooked).update(away=[m["id"] for m in members if m["name"] == "Robin"])
    Dish.objects.filter(slot=later).update(cooked_at=cooked)
    merge(curator, keep=keep, drop=drop)
    assert dishes(reread(api, week))[:2] == [drop, drop]

    Dish.objects.filter(slot=later).update(cooked_at=None)
    act(curator, "restore", drop)
    merge(curator, keep=keep, drop=drop)
    assert dishes(reread(api, week))[:2] == [keep, drop]


def test_a_plan_that_is_being_made_is_left_to_its_worker(curator, api):
    keep, drop = shared(api), shared(api)
    week = plan_with(api, drop)
    Job.objects.filter(id=week["job"]["id"]).update(status=Job.Status.QUEUED)
    merge(curator, keep=keep, drop=drop)

    assert Slot.objects.get(id=slots_of(week)[0]["id"]).recipe_id == drop


@pytest.mark.parametrize("way", [1, -1])
def test_a_households_recipe_is_neither_merged_away_nor_kept(curator, api, way):
    keep, drop = (own(api), shared(api))[::way]

    assert "Only shared recipes are merged" in merge(curator, keep=keep, drop=drop)
    assert not Recipe.objects.filter(archived=True).exists()


def test_publishing_and_then_merging_hides_neither_the_kept_recipe_nor_the_familys(curator, api):
    ours, keep = own(api, title="Quillon cake", notes="Gran's."), shared(api, title="Quillon sponge")
    drop = publish(curator, ours)
    before = Recipe.objects.values().get(id=ours)
    merge(curator, keep=keep, drop=drop)

    assert {recipe["id"] for recipe in api.get("/api/recipes?q=quillon").json()["results"]} == {ours, keep}
    assert Recipe.objects.values().get(id=ours) == before
    assert "merged already" in merge(curator, keep=keep, drop=drop)
    assert "is archived" in merge(curator, keep=drop, drop=keep)


def test_notes_follow_a_merge(curator, api):
    keep, drop = shared(api, notes="It keeps."), shared(api, notes="Top with peanuts.")
    merge(curator, keep=keep, drop=drop)
    kept = api.get(f"/api/recipes/{keep}").json()

    assert (kept["notes"], kept["allergens"]) == ("It keeps.\n\nTop with peanuts.", ["peanuts"])


def test_queries_do_not_grow_with_a_households_plans(api):
    first, second, third = shared(api), shared(api), shared(api)
    # With a note, so that both merges have undo history to rewrite.
    change(api, plan_with(api, first), 0, note="Early")
    one_plan = queries(lambda: merging.merge(keep_id=second, drop_id=first))
    change(api, plan_with(api, second), 0, note="Early")

    assert queries(lambda: merging.merge(keep_id=third, drop_id=second)) == one_plan
