"""Making accounts: the owner, invited people, and users added from the terminal."""

import secrets

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse

from mealplanner import home
from mealplanner.database import take_turns
from mealplanner.errors import Conflict, Invalid, NotFound
from mealplanner.households import credentials
from mealplanner.households.inputs import NewAccount, NewPassword, time_zones
from mealplanner.households.models import Credential, Household, User
from mealplanner.households.throttle import count_guess, forgive_guess
from mealplanner.inputs import parse

SPENT_LINK = "This link has been used or has expired. Ask for a new one."
_SIGNED_IN = "a signed-in device"


def needs_owner() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


@transaction.atomic
def create_owner(*, account: NewAccount, time_zone: str, code: str | None) -> User:
    """`code` is None for a visitor on this machine, who needs none."""
    # Two first visits at once must not both become the owner.
    take_turns("owner")
    if not needs_owner():
        raise Conflict("This Mealplanner already has an owner. Sign in, or ask for an invitation.")
    if code is not None and not secrets.compare_digest(_plain(code), _plain(home.setup_code())):
        raise Invalid(code="That is not the code shown in the terminal.")
    user = add_user(username=account.username, password=account.password, admin=True)
    if time_zone in time_zones():
        user.household.time_zone = time_zone
        user.household.save(update_fields=["time_zone"])
    return user


@transaction.atomic
def accept_invitation(*, secret: str, account: NewAccount) -> User:
    inviter = credentials.redeem(secret=secret, kind=Credential.Kind.INVITATION)
    if inviter is None:
        raise NotFound(SPENT_LINK)
    return add_user(username=account.username, password=account.password, household=inviter.household)


@transaction.atomic
def add_user(
    *, username: str, password: str | None = None, household: Household | None = None, admin: bool = False
) -> User:
    """A user in `household`, or in a new household of one member."""
    user = User(username=User.normalize_username(username), is_staff=admin, is_superuser=admin)
    try:
        User._meta.get_field("username").clean(user.username, user)
    except ValidationError:
        raise Invalid(username="Use letters, digits and @ . + - _ only, with no spaces.") from None
    _give_password(user, password)
    user.household = household or Household.of_one(user.username)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Invalid(username=f"The name {user.username} is taken.") from None
    return user


def knows_password(user: User, password: str) -> bool:
    """For someone who is signed in already. Wrong guesses are throttled all the same."""
    count_guess(user.username, _SIGNED_IN)
    if right := user.check_password(password):
        forgive_guess(user.username, _SIGNED_IN)
    return right


def change_password(*, user: User, current: str, password: str) -> None:
    """Someone who came in by a sign-in link has no current password to give."""
    if user.has_usable_password() and not knows_password(user, current):
        raise Invalid(current="That is not your current password.")
    _give_password(user, password)
    user.save(update_fields=["password"])


def reset_link(user: User) -> str:
    """The path of a one-time link. There is no mail server, so whoever runs Mealplanner hands it over."""
    user.credentials.filter(kind=Credential.Kind.RESET).delete()
    return reverse("reset", args=[credentials.issue(user=user, kind=Credential.Kind.RESET)])


@transaction.atomic
def reset_password(*, secret: str, password: str) -> User:
    user = credentials.redeem(secret=secret, kind=Credential.Kind.RESET)
    if user is None:
        raise NotFound(SPENT_LINK)
    _give_password(user, password)
    user.save(update_fields=["password"])
    return user


def _give_password(user: User, password: str | None) -> None:
    if password is not None:
        parse(NewPassword, {"password": password})
        try:
            password_validation.validate_password(password, user)
        except ValidationError as error:
            raise Invalid(password=error.messages) from None
    user.set_password(password)


def _plain(code: str) -> bytes:
    return "".join(letter for letter in code.lower() if letter.isalnum()).encode()
