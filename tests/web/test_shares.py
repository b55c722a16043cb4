"""One household's waiting requests leave connections for the others, and do not wait for ever."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from django.db import connection, transaction

from mealplanner.database import shares
from tests.fixtures.people import api_client
from tests.launcher.installation import wait_for


def add_rice(client):
    try:
        return client.post("/api/pantry", {"lines": ["100 g rice"]}, headers={"Idempotency-Key": uuid4().hex})
    finally:
        connection.close()


def waiting_in_postgres():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


def test_more_waiters_than_connections_let_a_neighbour_in_and_then_all_succeed(user, household, stranger):
    clients = [api_client(user) for _ in range(connection.pool.max_size + 1)]

    with ThreadPoolExecutor(len(clients) + 1) as threads:
        with transaction.atomic():
            household.lock()
            answers = threads.map(add_rice, clients)
            wait_for(lambda: waiting_in_postgres() >= shares.CONNECTIONS)
            assert threads.submit(add_rice, stranger).result().status_code == 201
            assert waiting_in_postgres() == shares.CONNECTIONS
        assert {answer.status_code for answer in answers} == {201}


def test_requests_that_wait_too_long_are_told_to_try_again_and_change_nothing(user, household, monkeypatch):
    monkeypatch.setattr(shares, "WAIT_SECONDS", 0.2)
    monkeypatch.setattr(shares, "MOST_WAITING", 1)
    clients = [api_client(user) for _ in range(shares.CONNECTIONS + 3)]

    with transaction.atomic(), ThreadPoolExecutor(len(clients)) as threads:
        household.lock()
        answers = list(threads.map(add_rice, clients))

    assert {(answer.status_code, answer["Retry-After"]) for answer in answers} == {(503, "10")}
    assert "Try again in a moment" in answers[0].json()["error"]["message"]
    assert not household.pantry.exists()
    assert add_rice(clients[0]).status_code == 201
