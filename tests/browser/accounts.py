"""Accounts on a running product. They are made many at a time, because each command takes seconds to load."""

import re
from dataclasses import dataclass
from itertools import count

AT_A_TIME = 20
ADD_USERS = """
from django.core.management import call_command
for name in {names}:
    call_command("adduser", name)
"""


@dataclass(frozen=True)
class Account:
    name: str
    link: str  # A path that signs in, once.
    token: str


def new_accounts(product):
    """Yields for ever. Each account has a household of its own."""
    for first in count(step=AT_A_TIME):
        names = [f"cook{number:03}" for number in range(first, first + AT_A_TIME)]
        added = product.run("manage", "shell", "--command", ADD_USERS.format(names=names))
        assert added.returncode == 0, added.stderr
        for name, (link, token) in zip(names, re.findall(r"(/signin/\S+)\n(\S+)", added.stdout), strict=True):
            yield Account(name, link, token)
