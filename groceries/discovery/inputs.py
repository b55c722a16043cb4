from typing import Annotated, Any

from pydantic import AfterValidator, Field

from mealplanner.inputs import DISTINCT, NO_NUL, NUMBER, Id, Input, Name, Options, SomeLine, text
from mealplanner.outbound import guard
from recipes.inputs import Servings


def _link(value: str) -> str:
    try:
        return value and guard.read_address(value if ":" in value.split(".")[0] else f"https://{value}").url
    except guard.Barred as refusal:
        raise ValueError(refusal.message) from None


def _site(value: str) -> str:
    return guard.read_address(_link(value)).host.removeprefix("www.")


Site = Annotated[str, text(300, least=1), AfterValidator(_site)]
Pasted = Annotated[str, text(5 * 2**20), NO_NUL]


class NewDiscovery(Options):
    """A cuisine or craving to search for, or a recipe's link."""

    cuisine_type: Annotated[str, text(200), NO_NUL] = ""
    preferred_sources: Annotated[list[Site], Field(max_length=10), DISTINCT] = []
    direct_url: Annotated[str, AfterValidator(_link)] = ""
    page: Pasted = Field("", description="The HTML or text at `direct_url`, for a site that refuses servers.")


class Reply(Input):
    input: Annotated[str, text(2000), NO_NUL] | Annotated[int, NUMBER] | dict[str, Any] = Field(
        description='Typed text such as "2", "ok", "remove salt, oil" or "skip", or an object of ids.'
    )
    version: Id | None = Field(None, description="As last read. A stale one gets 409.")


class Choice(Options):
    option_id: Id
    page: Pasted = ""


class Review(Options):
    remove: Annotated[list[Id], Field(max_length=500)] = []
    restore: Annotated[list[Id], Field(max_length=500)] = []
    edit: Annotated[dict[int, SomeLine], Field(max_length=500)] = {}
    servings: Servings | None = None
    approve: bool = True


class ListChoice(Options):
    list_id: Annotated[str, text(2100), NO_NUL] | Id = ""
    new_list: Name | None = None
    destination_id: Id | None = None
    skip: bool = False
