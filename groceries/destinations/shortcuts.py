"""A link that hands lines to an Apple Shortcut. The phone does the sending, so there is no job."""

from collections.abc import Iterable
from urllib.parse import quote, urlencode

from groceries.destinations.interface import one_line

NAME = "Mealplanner"


def link_for(lines: Iterable[str]) -> str:
    query = {"name": NAME, "input": "text", "text": "\n".join(map(one_line, lines))}
    return f"shortcuts://run-shortcut?{urlencode(query, quote_via=quote)}"
