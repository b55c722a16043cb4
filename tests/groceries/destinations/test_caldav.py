import datetime as dt

import pytest
from django.db.models import F

from groceries.destinations import directory, sending
from groceries.destinations.caldav import CalDav
from groceries.models import Copy
from mealplanner.jobs import queue, runner
from mealplanner.jobs.lease import LeaseLost, claim
from mealplanner.jobs.models import Job
from tests.groceries.destinations.steps import connect, send, sync
from tests.web.reading import submit, words_of

LEEKS, LEMONS = "2 leeks", "3 lemons"


@pytest.fixture
def sent(shopping, destination):
    added = [shopping.add(LEEKS), shopping.add(LEMONS)]
    assert send(shopping, destination)["result"]["added"] == 2
    return added


def test_only_task_lists_are_offered_from_any_address_on_the_server(api, phone):
    phone.make_list("Errands")
    phone.make_list("Birthdays", "VEVENT")
    for path in ("", f"/{phone.user}/", phone.lists[0][1], f"/{phone.user}/nothing/"):
        assert connect(api, **phone.login | {"url": phone.url + path})["lists"] == [{"name": "Errands"}]


def test_sending_again_adds_unticks_and_resurrects_nothing_and_leaves_other_tasks(
    shopping, destination, phone, sent
):
    phone.add("Post the parcel")
    phone.tick(LEEKS)
    phone.delete(LEMONS)

    for _ in range(2):
        assert send(shopping, destination, list_name="SHOPPING")["result"]["added"] == 0
    assert phone.tasks == ["Post the parcel", f"x {LEEKS}"]
    assert len(phone.lists) == 1


def test_a_changed_amount_updates_an_open_task_unless_a_person_reworded_it(
    shopping, destination, phone, sent
):
    phone.change(LEEKS, DESCRIPTION="thin ones")
    phone.change(LEMONS, SUMMARY="unwaxed lemons")
    shopping.add("1 leek")
    shopping.add("1 lemon")

    assert send(shopping, destination)["result"]["updated"] == 1
    assert phone.tasks == ["3 leeks", "unwaxed lemons"]
    assert phone.find("3 leeks")[2]["DESCRIPTION"] == "thin ones"


def test_a_tick_made_during_a_send_is_kept(shopping, destination, phone, sent, monkeypatch):
    change = CalDav._change
    monkeypatch.setattr(CalDav, "_change", lambda *args: (phone.tick(LEEKS), change(*args))[1])
    shopping.add("1 leek")

    assert send(shopping, destination)["status"] == "done"
    assert phone.tasks == [LEMONS, f"x {LEEKS}"]


def test_what_is_no_longer_to_buy_is_taken_off_until_it_is_wanted_again(shopping, destination, phone, sent):
    shopping.change(sent[0], checked=True)
    assert send(shopping, destination)["result"]["removed"] == 1
    assert phone.tasks == [LEMONS]

    shopping.change(sent[0], checked=False)
    send(shopping, destination)
    assert phone.tasks == [LEEKS, LEMONS]


def test_a_tick_comes_back_once(shopping, phone, sent):
    phone.tick(LEEKS)
    assert sync(shopping)["result"] == {"ticked": 1}
    assert [item["checked"] for item in shopping.items.values()] == [True, False]

    shopping.change(sent[0], checked=False)
    assert sync(shopping)["result"] == {"ticked": 0}
    assert not shopping.items["leek"]["checked"]


def test_a_tick_covers_the_amount_that_was_sent_and_the_rest_is_a_new_task(
    shopping, destination, phone, sent
):
    shopping.add("3 leeks")
    phone.tick(LEEKS)
    send(shopping, destination)
    assert phone.tasks == [LEMONS, "leeks, 3 more", f"x {LEEKS}"]

    phone.tick("leeks, 3 more")
    assert send(shopping, destination)["result"]["added"] == 0
    assert shopping.items["leek"]["display"] == "5 leeks" and shopping.items["leek"]["checked"]


def test_opening_the_list_fetches_ticks_at_most_once_a_minute(shopping, pages, phone, sent):
    waiting = Job.objects.filter(kind="send_list", status="queued")
    phone.tick(LEMONS)
    pages.get(shopping.page)
    assert not waiting.exists()

    Copy.objects.update(fetched_at=F("fetched_at") - dt.timedelta(seconds=61))
    pages.get(shopping.page)
    runner.run(waiting.get().id)
    assert shopping.items["lemon"]["checked"]
    assert not waiting.exists()


def test_awkward_text_arrives_as_text(shopping, destination, phone):
    line = "zorp; <b>&, \\n ü 🥕 END:VTODO " + "z" * 200
    shopping.add(line)
    send(shopping, destination, list_name="Bits & <bobs>\x07")

    assert phone.tasks == [line]
    assert phone.lists[0][0] == "Bits & <bobs>"
    assert send(shopping, destination, list_name="Bits & <bobs>")["result"]["kept"] == 1


def test_a_list_that_was_deleted_there_is_explained_and_can_be_made_again(shopping, destination, phone, sent):
    phone.ask("DELETE", phone.lists[0][1])
    assert "no longer on" in sync(shopping)["message"]

    send(shopping, destination)
    assert phone.tasks == [LEEKS, LEMONS]


def test_plain_lines_go_once_to_any_list_and_built_in_lists_come_first(
    household, shopping, destination, phone
):
    job = queue.enqueue("send_list", household=household)
    lease = claim(job.id)
    directory.list_named(lease, household, "Errands", destination_id=destination["id"])
    assert directory.list_named(lease, household, "shopping").list_id == str(shopping.id)
    targets = directory.targets_of(household)
    assert [target.name for target in targets] == ["Shopping", "Errands"]

    def send_lines(target, key="soup"):
        return sending.send_lines(lease, target=target, lines=[LEEKS, " ", LEEKS], key=key)

    for target in targets:
        assert directory.target(household, target.id) == target
        assert [send_lines(target), send_lines(target)] == [
            sending.SendReport(added=2),
            sending.SendReport(kept=2),
        ]
    queue.cancel(job)
    with pytest.raises(LeaseLost):
        send_lines(targets[0], key="stew")
    for place in (None, destination["id"]):
        with pytest.raises(LeaseLost):
            directory.list_named(lease, household, "Late", destination_id=place)
    assert directory.targets_of(household) == targets
    assert shopping.amounts == {"leek": (4, None)}
    assert phone.tasks == [LEEKS, LEEKS]


def test_the_pages_connect_send_and_sync(pages, shopping, phone):
    def after_jobs(answer):
        assert "hx-trigger" in pages.get(answer.url, headers={"HX-Request": "true"}).text
        runner.run(Job.objects.latest("id").id)
        return words_of(pages.get(answer.url))

    shopping.add(LEEKS)
    assert "Connected" in after_jobs(submit(pages, "/settings/destinations", **phone.login))
    asked = {"destination_id": shopping.api.get("/api/destinations").json()["results"][0]["id"]}
    assert "1 added" in after_jobs(submit(pages, f"{shopping.page}/send", **asked))
    phone.tick(LEEKS)
    assert "1 ticked" in after_jobs(pages.post(f"{shopping.page}/sync"))


def test_a_brand_answer_rewords_the_task_that_was_sent(api, shopping, destination, phone):
    shopping.add("bread")
    send(shopping, destination)
    api.post("/api/teachings/brands", {"food": "bread", "free_of": ["eggs"]})

    assert send(shopping, destination)["result"]["updated"] == 1
    assert phone.tasks == ["bread (egg-free)"]


def test_a_brand_answer_goes_with_a_plain_line(api, household, destination, phone):
    api.post("/api/teachings/brands", {"food": "bread", "free_of": ["eggs"]})
    lease = claim(queue.enqueue("send_list", household=household).id)
    target = directory.list_named(lease, household, "Errands", destination_id=destination["id"])

    sending.send_lines(lease, target=target, lines=["2 slices bread", LEEKS], key="toast")

    assert sorted(phone.tasks) == [LEEKS, "2 slices bread (egg-free)"]
