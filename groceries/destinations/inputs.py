from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from groceries.destinations.interface import one_line
from mealplanner.inputs import NO_NUL, Id, Input, Name, Options, text

Password = Annotated[str, StringConstraints(min_length=1, max_length=500, strip_whitespace=False), NO_NUL]
Username = Annotated[str, text(200, least=1), NO_NUL]


class NewDestination(Options):
    """A CalDAV account needs `url`, `username` and `password`."""

    kind: Literal["caldav", "apple_reminders"] = "caldav"
    name: Name | None = None
    url: Annotated[str, text(2000)] = ""
    username: Username | None = None
    password: Password | None = Field(None, repr=False)


class NewLogin(Input):
    """The address cannot change, so a saved password never goes to another server."""

    username: Username
    password: Password = Field(repr=False)


class Sending(Options):
    """To a list of the destination, by name. It is made if there is none."""

    destination_id: Id
    list_name: Annotated[Name, AfterValidator(one_line)] | None = Field(
        None, description="By default the one last sent to there, or else the shopping list's own name."
    )
