"""Two phones with no signal. What each did is dated, so the order in which it arrives loses nothing."""

import pytest

from tests.web.refusals import assert_refused


def add(text, ago, **fields):
    def arrive(shopping, item):
        answer = shopping.api.post(f"{shopping.address}/items", {"text": text, "seconds_ago": ago, **fields})
        assert answer.status_code == 201, answer.content

    return arrive


def tick(ago, checked=True):
    return lambda shopping, item: shopping.change(item, checked=checked, seconds_ago=ago)


def remove(shopping, item):
    assert shopping.api.delete(f"{shopping.address}/items/{item['id']}").status_code == 204


def lemons_after(shopping, changes):
    item = shopping.add("3 lemons")
    for change in changes:
        change(shopping, item)
    item = shopping.items["lemon"]
    return item["quantity"], item["checked"], item["extra"]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("changes", "right"),
    [
        ([add("lemons", 60), tick(30)], (3, True, "")),
        ([add("2 lemons", 60), tick(30)], (5, True, "2 more")),
        ([tick(60), add("2 lemons", 30)], (5, True, "2 more")),
        ([add("lemons", 60), tick(30, False)], (3, False, "")),
        ([add("2 lemons", 60, checked=True), tick(30)], (5, True, "")),
        ([add("2 lemons", 60, checked=True), add("4 lemons", 30)], (9, True, "7 more")),
        ([add("lemons", 60, checked=True), tick(30, False)], (3, False, "")),
    ],
)
def test_either_order_of_arrival_gives_the_same_line(shopping, changes, right, order):
    assert lemons_after(shopping, changes[::order]) == right


@pytest.mark.parametrize(
    ("changes", "right"),
    [
        # Wanted again after it was bought, and then bought again.
        ([tick(60), add("lemons", 30)], (None, False, "")),
        ([tick(90), add("lemons", 60), tick(30)], (None, True, "")),
        # The bare word must not wipe out what is still to buy.
        ([tick(90), add("2 lemons", 60), add("lemons", 30)], (5, True, "2 more")),
        # Whoever removed the line had not seen these.
        ([remove, add("2 lemons", 60)], (2, False, "")),
        ([remove, add("2 lemons", 60, checked=True)], (2, True, "")),
        ([remove, add("2 lemons", 60), tick(30)], (2, False, "")),
    ],
)
def test_a_late_addition_is_judged_by_when_it_was_made(shopping, changes, right):
    assert lemons_after(shopping, changes) == right


@pytest.mark.parametrize("ago", [-1, 10**9, "soon", True])
def test_a_bad_time_is_refused(api, shopping, ago):
    assert_refused(api.post(f"{shopping.address}/items", {"text": "milk", "seconds_ago": ago}))
    assert not shopping.items
