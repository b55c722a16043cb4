from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from groceries.destinations import accounts
from groceries.destinations.inputs import NewLogin
from groceries.destinations.interface import TaskList
from groceries.models import Destination
from mealplanner.jobs.lease import claim
from tests.groceries.destinations.steps import unchecked_destination
from tests.launcher.installation import wait_for


def someone_waits_for_us():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.rowcount > 0


def test_a_new_login_waits_for_a_check_that_is_just_ending(api):
    destination = Destination.objects.get(id=unchecked_destination(api)["id"])
    lease = claim(destination.job_id)

    def change_login():
        try:
            accounts.change_login(destination=destination, login=NewLogin(username="ana", password="new"))
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, lease.fenced():
        change = pool.submit(change_login)
        wait_for(someone_waits_for_us, 20)
        Destination.objects.update(lists=[TaskList("1", "Shopping")])
        lease.finish("Connected")
    change.result()

    destination.refresh_from_db()
    assert (destination.username, destination.job.status) == ("ana", "queued")
    assert destination.lists[0].name == "Shopping"
