"""Tools for the shopping list and the pantry."""

from django.conf import settings
from django.utils.module_loading import import_string

from mealplanner.llm.shapes import Tool
from plans.chat.tools.arguments import AtHome, ToBuy
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import using_up


def _add_to_list(kitchen: Kitchen, asked: ToBuy) -> None:
    import_string(settings.LIST_ADDER)(kitchen.editor, asked.items)


def _add_to_pantry(kitchen: Kitchen, asked: AtHome) -> None:
    using_up.add_to_pantry(kitchen.editor, asked.items, frozen=bool(asked.frozen), use_up=bool(asked.use_up))


HANDLERS: Handlers = {
    Tool("add_to_list", "Adds things to the shopping list.", ToBuy): _add_to_list,
    Tool(
        "add_to_pantry", "Notes food that is at home, and can plan a meal to use it up.", AtHome
    ): _add_to_pantry,
}
