from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from mealplanner import home
from mealplanner.households.accounts import reset_link
from mealplanner.households.models import User


class Command(BaseCommand):
    help = "Prints a one-time link at which a user can choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(f"There is no user called {name}.") from None
        self.stdout.write(home.address() + reset_link(user))
