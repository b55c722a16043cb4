import pytest

from tests.plans.pantry.kitchen import day, dinners, rows, stock


@pytest.fixture(autouse=True)
def on_monday(clock):
    clock.set(day(0))


def test_chicken_due_tomorrow_covers_next_monday_only_once_it_is_frozen(api, pages):
    chicken = stock(api, "500 g chicken thighs", "100 g rocket", use_by=day(1))
    dinners(api, ["500 g chicken thighs", "100 g rocket"], start=7)
    assert [row["reserved_grams"] for row in rows(api)] == [0, 0]
    assert pages.get("/pantry").text.count("Freeze it for Mon 10 Mar") == 1

    frozen = api.patch(f"/api/pantry/{chicken['id']}", {"frozen": True}).json()

    assert (frozen["use_by"], frozen["reserved_grams"]) == (day(90), 500)
    assert "Freeze it" not in pages.get("/pantry").text


def test_freezing_moves_a_date_once_and_saves_nothing_that_is_out_of_date(api, clock):
    cod, bacon, ham = (
        f"/api/pantry/{stock(api, food, use_by=day(1))['id']}" for food in ("cod", "bacon", "ham")
    )

    assert api.patch(ham, {"frozen": True, "use_by": day(30)}).json()["use_by"] == day(30)
    api.patch(cod, {"frozen": True})
    clock.set(day(5))

    assert api.patch(cod, {"frozen": True}).json()["use_by"] == day(90)
    assert api.patch(cod, {"frozen": False}).json()["use_by"] == day(7)
    assert api.patch(bacon, {"frozen": True}).json()["use_by"] == day(1)
