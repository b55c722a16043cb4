from plans.pantry.reserving import Reservations
from tests.plans.pantry.kitchen import day, dinners, stock


def test_a_lot_does_for_the_product_that_its_words_name_and_for_the_plain_food(api, household, clock):
    clock.set(day(0))
    bacon, milk = stock(api, "300 g smoked bacon")["id"], stock(api, "1 l milk")["id"]
    dinners(api, ["100 g smoked bacon", "100 ml lactose-free milk"], ["50 g bacon"])

    reservations = Reservations(household)

    assert [reservations.reserved_grams(reservations.items[id]) for id in (bacon, milk)] == [150, 0]
