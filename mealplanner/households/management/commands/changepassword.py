import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.db import transaction

from mealplanner.households.accounts import end_other_ways_in
from mealplanner.households.models import User


class Command(changepassword.Command):
    help = "Sets a user's password, and ends their logins, tokens and invitations."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> str | None:
        report = super().handle(*args, **options)
        end_other_ways_in(User.objects.get(username=options["username"] or getpass.getuser()))
        return report
