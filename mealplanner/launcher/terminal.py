"""What the launcher tells the person who ran it."""

import sys
from contextlib import suppress


class LaunchError(Exception):
    """A failure that its message explains in one sentence, with no traceback."""


def say(message: str) -> None:
    """Report progress on standard error, which leaves standard output to a command's result."""
    # A closed terminal must not stop the shutdown that it causes.
    with suppress(OSError):
        print(message, file=sys.stderr, flush=True)


def one_line(text: object) -> str:
    return " ".join(str(text).split()).rstrip(".")
