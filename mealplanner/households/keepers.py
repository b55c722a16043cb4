"""Keepers: the accounts that may remove other accounts, and delete the household."""

from django.db import transaction

from mealplanner.database import take_turns
from mealplanner.errors import Conflict, Forbidden
from mealplanner.households.models import Household, User
from mealplanner.households.scope import one


def lock_accounts() -> None:
    """One lock for the whole server, since these changes are rare and a move concerns two households."""
    take_turns("accounts")


def require_keeper(user: User) -> None:
    """Asks the database, because another keeper may have acted since `user` was read."""
    keepers = user.household.users.filter(is_keeper=True, is_active=True)
    if not keepers.filter(id=user.id).exists():
        names = " or ".join(keepers.order_by("id").values_list("username", flat=True))
        raise Forbidden(f"Only a keeper of the household can do that. Ask {names}.")


@transaction.atomic
def ensure_keeper(household: Household) -> User | None:
    """If no keeper can sign in, the oldest account that can becomes one, and is returned."""
    lock_accounts()
    active = household.users.filter(is_active=True)
    heir = active.order_by("-is_keeper", "id").first()
    if heir is None or heir.is_keeper:
        return None
    active.filter(id=heir.id).update(is_keeper=True)
    return heir


@transaction.atomic
def set_keeper(*, by: User, account_id: int, keeps: bool) -> User:
    lock_accounts()
    require_keeper(by)
    accounts = by.household.users.all()
    account = one(accounts, id=account_id)
    others = accounts.filter(is_keeper=True, is_active=True).exclude(id=account_id)
    if not keeps and not others.exists():
        raise Conflict("A household needs a keeper. Make someone else one first.")
    account.is_keeper = keeps
    account.save(update_fields=["is_keeper"])
    return account


def removable_account(*, by: User, account_id: int) -> User:
    """Whoever removes an account is a keeper and stays, so the household is never left without one."""
    require_keeper(by)
    account = one(by.household.users.all(), id=account_id)
    if account == by:
        raise Conflict("You cannot remove your own account. Another keeper can.")
    if account.is_staff or account.is_superuser:
        raise Forbidden(f"{account} helps to run this server, so only its admin can remove that account.")
    return account
