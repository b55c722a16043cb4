"""The lists that a household can send to, and the back end behind each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from groceries.destinations import apple_reminders, passwords
from groceries.destinations.built_in import BuiltIn
from groceries.destinations.interface import BackEnd, PasswordRefused, TaskList, one_line
from groceries.models import Copy, Destination
from mealplanner.database import release_connection
from mealplanner.errors import NotFound
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.jobs.lease import Lease

SECONDS_A_REQUEST = 15.0
BUILT_IN = "Mealplanner"


@dataclass(frozen=True)
class TargetList:
    """A list that items can be sent to."""

    destination_id: int | None  # None for a built-in list.
    destination_name: str
    list_id: str
    name: str

    @property
    def id(self) -> str:
        return f"{self.destination_id or 0}:{self.list_id}"


def targets_of(household: Household) -> list[TargetList]:
    """The built-in lists, newest first, then each destination's as they were last seen."""
    return [TargetList(None, BUILT_IN, each.id, each.name) for each in BuiltIn(household).lists()] + [
        TargetList(destination.id, destination.name, each.id, each.name)
        for destination in household.destinations.all()
        for each in destination.lists
    ]


def target(household: Household, id: str) -> TargetList:
    for each in targets_of(household):
        if each.id == id:
            return each
    raise NotFound("There is no such list.")


def list_named(
    lease: Lease, household: Household, name: str, *, destination_id: int | None = None
) -> TargetList:
    """The list of that name in any case, made if there is none. Call it outside any transaction."""
    if destination_id is None:
        with lease.fenced():
            found, _ = _find_or_make(BuiltIn(household), name)
        return TargetList(None, BUILT_IN, found.id, found.name)
    destination = one(household.destinations.all(), id=destination_id)
    with opened(lease, destination) as back_end:
        found, seen = _find_or_make(back_end, name, destination.lists)
    remember(lease, destination, seen)
    return TargetList(destination.id, destination.name, found.id, found.name)


@contextmanager
def opened(lease: Lease, destination: Destination) -> Iterator[BackEnd]:
    """Its back end. The database connection is given back, since every call on it is slow."""
    if destination.kind == Destination.Kind.APPLE_REMINDERS:
        apple_reminders.require_offered_to(destination.household)
        release_connection()
        yield apple_reminders.AppleReminders()
        return
    # Loaded here, so that a household with no CalDAV account never pays for them.
    from groceries.destinations.caldav import CalDav
    from mealplanner.outbound.session import Login, Session

    release_connection()
    try:
        login = Login(destination.url, destination.username, passwords.unseal(destination.sealed_password))
        with Session(seconds=SECONDS_A_REQUEST, login=login) as session:
            yield CalDav(destination.url, session)
    except PasswordRefused:
        _note(lease, destination, refused=True)
        raise


def remember(lease: Lease, destination: Destination, seen: list[TaskList]) -> None:
    """A list that was renamed there is still the one last sent to."""
    names = {each.id: each.name for each in seen}
    renamed = [each for each in destination.lists if each.id in names and each.name not in names.values()]
    with lease.fenced():
        _note(lease, destination, lists=seen, refused=False)
        for old in renamed:
            Destination.objects.filter(id=destination.id, last_list=old.name).update(last_list=names[old.id])
            Copy.objects.filter(destination=destination, name=old.name).update(name=names[old.id])


def _note(lease: Lease, destination: Destination, **facts: object) -> None:
    """What was learnt with one login says nothing of a login that has replaced it."""
    with lease.fenced():
        Destination.objects.filter(id=destination.id, sealed_password=destination.sealed_password).update(
            **facts
        )


def _find_or_make(
    back_end: BackEnd, name: str, seen_before: Sequence[TaskList] = ()
) -> tuple[TaskList, list[TaskList]]:
    """That list, and all of them. One that has been renamed since it was last seen is still found."""
    name, seen = one_line(name), back_end.lists()
    ids = [each.id for each in (*seen, *seen_before) if each.name.casefold() == name.casefold()]
    by_id = {each.id: each for each in seen}
    found = next((by_id[id] for id in ids if id in by_id), None)
    if found is None:
        found = back_end.create(name)
        seen.append(found)
    return found, seen
