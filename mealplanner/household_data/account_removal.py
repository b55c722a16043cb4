"""Removing one account. Recipes, plans and lists belong to the household, and so they stay."""

import logging

from django.db import transaction

from mealplanner.households import keepers
from mealplanner.households.models import User
from plans.calendar import feed

log = logging.getLogger(__name__)


@transaction.atomic
def remove_account(*, by: User, account_id: int, keep_calendar: bool = False) -> User:
    """Its tokens, links and identity go with it, and its sessions then name nobody."""
    keepers.lock_accounts()
    account = keepers.removable_account(by=by, account_id=account_id)
    account.delete()
    if not keep_calendar:
        # The address needs no sign-in, so whoever has it could go on reading the meals.
        feed.revoke_address(household=by.household)
    log.info("Account removed", extra={"facts": {"account": account_id, "by": by.id}})
    return account
