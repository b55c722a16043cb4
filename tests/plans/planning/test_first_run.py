import pytest

from plans.models import Routine
from tests.web.reading import form_of, submit, words_of

KIT = {"name-new0": "Kit", "child-new0": "true", "allergens-new0": ["peanuts"]}
ANSWERS = KIT | {
    "name-new2": "Sam",
    "diets-new2": ["vegan"],
    "meal_types": ["lunch", "dinner"],
    "minutes": "30",
    "day-0": "tuesday",
    "theme-0": "tacos",
    "takeaway": ["friday"],
}


def people(household):
    return {one.name: (one.child, one.portion, one.allergens, one.diets) for one in household.members.all()}


def test_the_answers_are_saved_once_however_often_they_are_sent(pages, household):
    sent = form_of(pages.get("/welcome")) | ANSWERS | {f"name-{household.members.get().id}": "Jo"}

    assert [pages.post("/welcome", sent).url for _ in range(2)] == ["/plans/new"] * 2

    assert people(household) == {
        "Jo": (False, 1, [], []),
        "Kit": (True, 0.5, ["peanuts"], []),
        "Sam": (False, 1, [], ["vegan"]),
    }
    assert list(Routine.objects.values_list("days", "meal_type", "theme", "skip")) == [
        (["friday"], "dinner", "", True),
        (["tuesday"], "dinner", "tacos", False),
    ]
    household.refresh_from_db()
    assert household.weekday_minutes == dict.fromkeys(
        ["monday", "tuesday", "wednesday", "thursday", "friday"], 30
    )
    assert form_of(pages.get("/plans/new"))["meal_types"] == ["lunch", "dinner"]


def test_a_stale_page_undoes_nothing_that_was_saved_since(pages, api, household):
    stale, owner = form_of(pages.get("/welcome")), household.members.get()
    api.patch(f"/api/household/members/{owner.id}", {"name": "Jo", "allergens": ["eggs"]})
    api.post("/api/household/members", {"name": "KIT", "diets": ["halal"], "child": True, "portion": 0.75})
    api.patch("/api/household", {"weekday_minutes": {"monday": 20}})

    pages.post("/welcome", stale | KIT | {"child-new0": [], f"allergens-{owner.id}": ["milk"]})

    assert people(household) == {
        "Jo": (False, 1, ["eggs", "milk"], []),
        "KIT": (True, 0.75, ["peanuts"], ["halal"]),
    }
    assert api.get("/api/household").json()["weekday_minutes"] == {"monday": 20}


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ({"allergens-new1": ["eggs"]}, "This is required."),
        ({"name-new1": "kit"}, "kit is here twice"),
        ({"name-new1": "Alex"}, "Alex is here twice"),
        ({"theme-1": "soup"}, "Choose a day."),
        ({"day-1": "friday", "theme-1": "soup"}, "That day is taken."),
        ({"day-1": "monday", "theme-1": "!!"}, "Name a dish"),
        ({"meal_types": []}, "Choose at least one meal."),
    ],
)
def test_a_fault_saves_nothing_and_loses_nothing(pages, household, fault, told):
    answer = submit(pages, "/welcome", **ANSWERS | fault)

    assert answer.status_code == 400 and told in words_of(answer)
    for name, typed in (ANSWERS | fault).items():
        assert set(form_of(answer)[name]) == (set(typed) if isinstance(typed, list) else {typed}), name
    assert household.members.count() == 1 and not Routine.objects.exists()


def test_more_people_adds_rows_and_saves_only_at_the_end(pages, household):
    longer = form_of(pages.post("/welcome", form_of(pages.get("/welcome")) | KIT | {"more": "1"}))
    assert household.members.count() == 1

    answer = pages.post("/welcome", longer | {"name-new5": "Lee", "import": "1"})

    assert answer.url == "/recipes/import" and list(people(household))[1:] == ["Kit", "Lee"]


def test_today_offers_the_page_until_it_is_answered(pages):
    assert 'href="/welcome"' in pages.get("/").text
    submit(pages, "/welcome")
    assert 'href="/welcome"' not in pages.get("/").text
