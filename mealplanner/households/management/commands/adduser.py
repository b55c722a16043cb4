from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.urls import reverse

from mealplanner import home
from mealplanner.errors import Refusal
from mealplanner.households import accounts, credentials
from mealplanner.households.models import Credential


class Command(BaseCommand):
    help = "Makes a user with a new household, and prints a one-time sign-in link and an API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--admin", action="store_true", help="Let the user into the admin.")

    @transaction.atomic
    def handle(self, *args: Any, name: str, admin: bool, **options: Any) -> None:
        try:
            user = accounts.add_user(username=name, admin=admin)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        link = reverse("sign-in-link", args=[credentials.issue(user=user, kind=Credential.Kind.SIGN_IN)])
        token = credentials.issue(user=user, kind=Credential.Kind.TOKEN, name="From the terminal")
        self.stdout.write(f"Added {user.username}. A one-time sign-in link, then an API token:")
        self.stdout.write(home.address() + link)
        self.stdout.write(token)
