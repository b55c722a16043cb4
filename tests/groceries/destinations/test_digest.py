import pytest

from tests.groceries.destinations.steps import connect, send, sync
from tests.stand_ins.digest_server import DigestGate
from tests.stand_ins.radicale_server import PASSWORD

LOGIN = {"username": "zoë", "password": "sésame: open"}


@pytest.fixture
def baikal(website, phone):
    """Radicale, behind a server that takes only Digest."""

    def pass_on(visit):
        names = ("Depth", "Content-Type", "If-Match", "If-None-Match")
        headers = {name: visit.headers[name] for name in names if name in visit.headers}
        answer = phone.client.request(
            visit.command, visit.path, content=visit.body, headers=headers, auth=(phone.user, PASSWORD)
        )
        visit.reply(answer.status_code, answer.content)

    return website(DigestGate(*LOGIN.values(), pass_on))


def test_a_list_is_sent_changed_and_ticked_with_digest(api, shopping, phone, baikal):
    leeks, _ = shopping.add("2 leeks"), shopping.add("3 lemons")
    destination = connect(api, url=baikal.url, **LOGIN)
    send(shopping, destination)
    shopping.change(leeks, checked=True)
    shopping.add("1 lemon")
    send(shopping, destination)
    assert phone.tasks == ["4 lemons"]

    phone.tick("4 lemons")
    assert sync(shopping)["result"] == {"ticked": 1}


def test_a_wrong_password_is_tried_once(api, baikal):
    job = connect(api, url=baikal.url, **LOGIN | {"password": "wrong"})["job"]

    assert "refused the user name or password" in job["message"]
    assert [visit.headers["Authorization"].split()[0] for visit in baikal.visits] == ["Basic", "Digest"]
