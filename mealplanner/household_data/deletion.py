"""Deleting a household, its accounts and all that it has."""

import logging
from typing import Annotated

from django.db import IntegrityError, OperationalError, connection, transaction

from mealplanner.database import is_outage, take_turns
from mealplanner.errors import Conflict, Invalid
from mealplanner.households.accounts import knows_password
from mealplanner.households.inputs import Password
from mealplanner.households.keepers import require_keeper
from mealplanner.households.models import Household, User
from mealplanner.inputs import NO_NUL, Input, text
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import cancel_if_under_way, jobs_of

log = logging.getLogger(__name__)

_ATTEMPTS = 3
_LAST_ADMIN = (
    "This household has the server's last admin, and other households still use the server. "
    "Make someone in one of them an administrator first, in the admin pages."
)


class Farewell(Input):
    """`confirm` is the household's name, and `password` that of whoever asks."""

    confirm: Annotated[str, text(200, least=1), NO_NUL]
    password: Password = ""


def require_may_delete(user: User) -> None:
    require_keeper(user)
    if _holds_last_admin(user.household):
        raise Conflict(_LAST_ADMIN)


def delete_household(*, user: User, farewell: Farewell, from_page: bool = False) -> None:
    household = user.household
    require_may_delete(user)
    # In a browser they could set any password and give that. A token cannot, and alone is not enough.
    if not user.has_usable_password() and not from_page:
        raise Conflict("This asks for your password, and you have none. Set one, or delete from Settings.")
    if _as_typed(farewell.confirm) != _as_typed(household.name):
        raise Invalid(confirm=f"Type the household's name: {household.name}")
    if user.has_usable_password() and not knows_password(user, farewell.password):
        raise Invalid(password="That is not your password.")
    erase(household)


def erase(household: Household) -> None:
    """The one way in which a household goes, whether it asks or the server's admin does."""
    for _ in range(_ATTEMPTS):
        try:
            _erase_once(household)
        except (IntegrityError, OperationalError) as error:
            if is_outage(error):
                raise
            # Someone else in the household was saving something at that very moment.
            log.warning("Deleting a household met a %s.", type(error).__name__)
        else:
            log.info("Household deleted", extra={"facts": {"household": household.id}})
            return
    raise Conflict("The household is busy, and nothing was deleted. Try again in a moment.")


@transaction.atomic
def _erase_once(household: Household) -> None:
    # Two admins leaving at once must not each count on the other to stay.
    take_turns("owner")
    if _holds_last_admin(household):
        raise Conflict(_LAST_ADMIN)
    # This waits for a worker's open transaction, and fences the worker out from then on.
    for job in jobs_of(household).filter(status__in=[*Job.UNDER_WAY, Job.Status.WAITING]):
        cancel_if_under_way(job)
    for locked in Household.objects.select_for_update().filter(id=household.id):
        locked.delete()
    # Now, while `erase` can still try again. A keyed request commits only after its view.
    connection.check_constraints()


def _holds_last_admin(household: Household) -> bool:
    """A server with no admin offers the post to its next visitor, who would see the other households."""
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return (
        household.users.filter(is_superuser=True).exists()
        and not admins.exclude(household=household).exists()
        and Household.objects.exclude(id=household.id).exists()
    )


def _as_typed(name: str) -> list[str]:
    # Phones curl apostrophes and capitalise.
    return name.replace("’", "'").casefold().split()
