"""`python -m tests.faults.seeding N` prepares the database if need be, and prints N households as JSON."""

import json
import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.test import Client


def seed(count):
    from mealplanner.households import accounts, credentials
    from mealplanner.households.models import Credential
    from recipes.library.seeding import load_starter_library

    call_command("migrate", verbosity=0, skip_checks=True)
    load_starter_library()
    for number in range(count):
        user, browser = accounts.add_user(username=f"cook{number}"), Client()
        browser.force_login(user)
        yield {
            "id": user.household_id,
            "token": credentials.issue(user=user, kind=Credential.Kind.TOKEN),
            "cookie": f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}",
        }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(list(seed(int(sys.argv[1])))))
