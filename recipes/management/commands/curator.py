from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from mealplanner.errors import Refusal
from recipes.curation.curators import set_curator


class Command(BaseCommand):
    help = "Lets a user curate recipes and foods in the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--remove", action="store_true", help="Take the role away.")

    def handle(self, *args: Any, name: str, remove: bool, **options: Any) -> None:
        try:
            user = set_curator(username=name, curates=not remove)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"{user.username} is {'no longer' if remove else 'now'} a curator.")
