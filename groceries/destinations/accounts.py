"""A household's destinations: adding one, its login, and the job that checks it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from groceries.destinations import apple_reminders, directory, passwords
from groceries.destinations.icloud import refuse_icloud
from groceries.destinations.inputs import NewDestination, NewLogin
from groceries.models import Destination
from mealplanner.errors import Conflict, Invalid, Refusal
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.jobs import queue
from mealplanner.jobs.lease import Lease
from mealplanner.outbound import guard

MOST_DESTINATIONS = 10
_ALREADY_THERE = "That account is already one of your destinations."


def destinations_of(household: Household) -> QuerySet[Destination]:
    return household.destinations.select_related("job")


def destination_of(household: Household, destination_id: int) -> Destination:
    return one(destinations_of(household), id=destination_id)


def add_destination(*, household: Household, asked: NewDestination) -> Destination:
    """Saves it, and starts a job that signs in and reads its lists."""
    if asked.kind == Destination.Kind.APPLE_REMINDERS:
        apple_reminders.require_offered_to(household)
        destination = Destination(name=asked.name or "Apple Reminders")
    else:
        destination = _caldav_account(asked)
    destination.household, destination.kind = household, asked.kind
    with transaction.atomic():
        household.lock()
        if household.destinations.filter(url=destination.url, username=destination.username).exists():
            raise Conflict(_ALREADY_THERE)
        if household.destinations.count() >= MOST_DESTINATIONS:
            raise Conflict(f"A household has at most {MOST_DESTINATIONS} destinations. Remove one first.")
        destination.save()
        start_check(destination=destination)
    return destination


@transaction.atomic
def change_login(*, destination: Destination, login: NewLogin) -> Destination:
    if destination.kind != Destination.Kind.CALDAV:
        raise Conflict("This destination has no password.")
    destination.household.lock()
    others = destination.household.destinations.exclude(id=destination.id)
    if others.filter(url=destination.url, username=login.username).exists():
        raise Conflict(_ALREADY_THERE)
    # Before the save: a worker locks its job and then the destination, so we must too.
    start_check(destination=destination)
    destination.username, destination.sealed_password = login.username, passwords.seal(login.password)
    destination.refused = False
    destination.save(update_fields=["username", "sealed_password", "refused"])
    return destination


@transaction.atomic
def start_check(*, destination: Destination) -> Destination:
    if destination.job:
        queue.cancel_if_under_way(destination.job)
    destination.job = queue.enqueue(
        "check_destination", household=destination.household, payload={"destination_id": destination.id}
    )
    destination.save(update_fields=["job"])
    return destination


def check_destination(lease: Lease) -> None:
    destination = Destination.objects.filter(id=lease.job.payload["destination_id"]).first()
    if destination is None:
        return lease.fail("The destination has been removed.")
    lease.progress(f"Asking {destination.name} for its lists")
    try:
        with directory.opened(lease, destination) as back_end:
            seen = back_end.lists()
    except Refusal as refusal:
        return lease.fail(refusal.message)
    with lease.fenced():
        directory.remember(lease, destination, seen)
        return lease.finish("Connected")


def _caldav_account(asked: NewDestination) -> Destination:
    url = asked.url if "://" in asked.url else f"https://{asked.url}"
    try:
        if asked.url:
            refuse_icloud(url)
            # A server that cannot be found now is the job's to report, with a way to try again.
            with suppress(guard.Unreachable):
                guard.checked_address(url, seconds=3)
    except guard.Barred as refusal:
        raise Invalid(url=refusal.message) from None
    if not (asked.url and asked.username and asked.password):
        missing = (name for name in ("url", "username", "password") if not getattr(asked, name))
        raise Invalid(**dict.fromkeys(missing, "This is required."))
    address = guard.read_address(url)
    if address.scheme == "http" and not guard.is_allowed(address.host):
        raise Invalid(url="Use https://, or the password would cross the internet unencrypted.")
    return Destination(
        name=asked.name or address.host[:100],
        url=address.url,
        username=asked.username,
        sealed_password=passwords.seal(asked.password),
    )
