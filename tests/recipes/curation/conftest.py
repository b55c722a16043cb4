import io

import pytest
from django.core.management import call_command
from django.test import Client

from mealplanner.households import accounts


@pytest.fixture
def curator(database):
    """Signed in to the admin with the Curator role and nothing more."""
    account = accounts.add_user(username="curator")
    call_command("curator", "curator", stdout=io.StringIO())
    client = Client()
    client.force_login(account)
    return client
