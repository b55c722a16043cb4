"""Making accounts: the owner, invited people, and users added from the terminal."""

import secrets

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse

from mealplanner import home
from mealplanner.database import take_turns
from mealplanner.errors import Conflict, Invalid, NotFound
from mealplanner.households import credentials, keepers
from mealplanner.households.inputs import NewAccount, NewPassword, time_zones
from mealplanner.households.models import Credential, Household, Identity, User
from mealplanner.households.throttle import count_guess, forgive_guess
from mealplanner.inputs import parse

SPENT_LINK = "This link has been used or has expired. Ask for a new one."


def needs_owner() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def needs_code(*, is_local: bool) -> bool:
    """The owner sees every household, so being on this machine is enough only while there is none."""
    return not is_local or Household.objects.exists()


@transaction.atomic
def create_owner(*, account: NewAccount, time_zone: str, code: str, is_local: bool) -> User:
    # Two first visits at once must not both become the owner.
    take_turns("owner")
    if not needs_owner():
        raise Conflict("This Mealplanner already has an owner. Sign in, or ask for an invitation.")
    if needs_code(is_local=is_local) and not secrets.compare_digest(_plain(code), _plain(home.setup_code())):
        raise Invalid(code="That is not the code shown in the terminal.")
    user = add_user(username=account.username, password=account.password, admin=True)
    if time_zone in time_zones():
        user.household.time_zone = time_zone
        user.household.save(update_fields=["time_zone"])
    return user


@transaction.atomic
def accept_invitation(*, secret: str, account: NewAccount) -> User:
    keepers.lock_accounts()
    inviter = credentials.redeem(secret=secret, kind=Credential.Kind.INVITATION)
    if inviter is None:
        raise NotFound(SPENT_LINK)
    return add_user(username=account.username, password=account.password, household=inviter.household)


@transaction.atomic
def add_user(
    *, username: str, password: str | None = None, household: Household | None = None, admin: bool = False
) -> User:
    """A user in `household`, or in a new household of one member."""
    user = User(username=free_username(username), is_staff=admin, is_superuser=admin)
    _give_password(user, password)
    user.household = household or Household.of_one(user.username)
    user.is_keeper = not user.household.users.filter(is_active=True).exists()
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise _taken(user.username) from None
    return user


def free_username(typed: str) -> str:
    username = User.normalize_username(typed)
    try:
        User._meta.get_field("username").clean(username, None)
    except ValidationError:
        raise Invalid(username="Use letters, digits and @ . + - _ only, with no spaces.") from None
    try:
        User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        return username
    raise _taken(username)


def _taken(username: str) -> Invalid:
    return Invalid(username=f"The name {username} is taken.")


def knows_password(user: User, password: str) -> bool:
    """For someone who is signed in already. Wrong guesses are throttled all the same."""
    place = f"a device of household {user.household_id}"
    count_guess(user.username, place)
    if right := user.check_password(password):
        forgive_guess(user.username, place)
    return right


def change_password(*, user: User, current: str, password: str, end_tokens: bool = False) -> None:
    """Someone who came in by a link or a provider has no current password to give."""
    if user.has_usable_password() and not knows_password(user, current):
        raise Invalid(current="That is not your current password.")
    _give_password(user, password)
    links = [Credential.Kind.RESET, Credential.Kind.SIGN_IN]
    with transaction.atomic():
        user.save(update_fields=["password"])
        user.credentials.filter(kind__in=Credential.Kind.values if end_tokens else links).delete()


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
    end_other_ways_in(user)
    return user


def end_other_ways_in(user: User) -> None:
    """Follows every reset: whoever had the old password may have made a token or linked an identity.

    Django ends the sessions. An account whose password was turned off keeps its identity, to sign in with.
    """
    user.credentials.all().delete()
    if user.has_usable_password():
        Identity.objects.filter(user=user).delete()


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
