"""A household's destinations and their lists."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass

from django.db import transaction
from django.db.models import QuerySet

from groceries.destinations import apple_reminders, passwords
from groceries.destinations.built_in import BuiltIn
from groceries.destinations.icloud import refuse_icloud
from groceries.destinations.inputs import NewDestination, NewLogin
from groceries.destinations.interface import BackEnd, PasswordRefused, TaskList, one_line
from groceries.models import Destination
from mealplanner.database import release_connection
from mealplanner.errors import Conflict, Forbidden, Invalid, NotFound, Refusal
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.jobs import queue
from mealplanner.jobs.lease import Lease
from mealplanner.outbound import guard

MOST_DESTINATIONS = 10
SECONDS_A_REQUEST = 15.0
BUILT_IN = "Mealplanner"
_OWNERS_MAC_ONLY = "Apple Reminders works only when the server is a Mac, and only for the owner's household."


@dataclass(frozen=True)
class Target:
    """A list that items can be sent to."""

    destination_id: int | None  # None for a built-in list.
    destination_name: str
    list_id: str
    name: str

    @property
    def id(self) -> str:
        return f"{self.destination_id or 0}:{self.list_id}"


def destinations_of(household: Household) -> QuerySet[Destination]:
    return household.destinations.select_related("job")


def targets_of(household: Household) -> list[Target]:
    """The built-in lists, newest first, then each destination's as they were last seen."""
    return [Target(None, BUILT_IN, each.id, each.name) for each in BuiltIn(household).lists()] + [
        Target(destination.id, destination.name, each["id"], each["name"])
        for destination in household.destinations.all()
        for each in destination.lists
    ]


def target(household: Household, id: str) -> Target:
    for each in targets_of(household):
        if each.id == id:
            return each
    raise NotFound("There is no such list.")


def list_named(household: Household, name: str, *, destination_id: int | None = None) -> Target:
    """The list of that name in any case, made if there is none."""
    name = one_line(name)
    destination = one(household.destinations.all(), id=destination_id) if destination_id else None
    with opened(household, destination) as back_end:
        seen = back_end.lists()
        found = next((each for each in seen if each.name.casefold() == name.casefold()), None)
        if found is None:
            seen.append(found := back_end.create(name))
    if destination:
        _remember(destination, seen)
    return Target(destination_id, destination.name if destination else BUILT_IN, found.id, found.name)


@contextmanager
def opened(household: Household, destination: Destination | None) -> Iterator[BackEnd]:
    if destination is None:
        yield BuiltIn(household)
    elif destination.kind == Destination.Kind.APPLE_REMINDERS:
        if not apple_reminders.offered_to(household):
            raise Forbidden(_OWNERS_MAC_ONLY)
        release_connection()
        yield apple_reminders.AppleReminders()
    else:
        # Loaded here, so that a household with no CalDAV account never pays for them.
        from groceries.destinations.caldav import CalDav
        from mealplanner.outbound.session import Login, Session

        release_connection()
        try:
            login = Login(
                destination.url, destination.username, passwords.unseal(destination.sealed_password)
            )
            with Session(seconds=SECONDS_A_REQUEST, login=login) as session:
                yield CalDav(destination.url, session)
        except PasswordRefused:
            same = Destination.objects.filter(id=destination.id, sealed_password=destination.sealed_password)
            same.update(refused=True)
            raise


def add_destination(*, household: Household, asked: NewDestination) -> Destination:
    """Saves it, and starts a job that signs in and reads its lists."""
    if asked.kind == Destination.Kind.APPLE_REMINDERS:
        if not apple_reminders.offered_to(household):
            raise Forbidden(_OWNERS_MAC_ONLY)
        destination = Destination(name=asked.name or "Apple Reminders")
    else:
        destination = _caldav_account(asked)
    destination.household, destination.kind = household, asked.kind
    with transaction.atomic():
        household.lock()
        if household.destinations.filter(url=destination.url, username=destination.username).exists():
            raise Conflict("That account is already one of your destinations.")
        if household.destinations.count() >= MOST_DESTINATIONS:
            raise Conflict(f"A household has at most {MOST_DESTINATIONS} destinations. Remove one first.")
        destination.save()
        start_check(destination=destination)
    return destination


@transaction.atomic
def change_login(*, destination: Destination, login: NewLogin) -> None:
    if destination.kind != Destination.Kind.CALDAV:
        raise Conflict("This destination has no password.")
    destination.household.lock()
    others = destination.household.destinations.exclude(id=destination.id)
    if others.filter(url=destination.url, username=login.username).exists():
        raise Conflict("That account is already one of your destinations.")
    # Before the save: a worker locks its job and then the destination, so we must too.
    start_check(destination=destination)
    destination.username, destination.sealed_password = login.username, passwords.seal(login.password)
    destination.refused = False
    destination.save(update_fields=["username", "sealed_password", "refused"])


@transaction.atomic
def start_check(*, destination: Destination) -> None:
    if destination.job:
        queue.cancel_if_under_way(destination.job)
    destination.job = queue.enqueue(
        "check_destination", household=destination.household, payload={"destination_id": destination.id}
    )
    destination.save(update_fields=["job"])


def check_destination(lease: Lease) -> None:
    destination = Destination.objects.filter(id=lease.job.payload["destination_id"]).first()
    if destination is None:
        return lease.fail("The destination has been removed.")
    lease.progress(f"Asking {destination.name} for its lists")
    try:
        with opened(destination.household, destination) as back_end:
            seen = back_end.lists()
    except Refusal as refusal:
        return lease.fail(refusal.message)
    with lease.fenced():
        _remember(destination, seen)
        return lease.finish("Connected")


def _remember(destination: Destination, seen: list[TaskList]) -> None:
    Destination.objects.filter(id=destination.id).update(lists=[asdict(each) for each in seen], refused=False)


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
