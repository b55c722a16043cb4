"""Tools for the shopping list and the pantry."""

from django.conf import settings
from django.utils.module_loading import import_string

from mealplanner.llm.shapes import Tool
from plans.chat.tools.arguments import AtHome, Gone, Listed, ToBuy
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import running_out, using_up


def _add_to_list(kitchen: Kitchen, asked: ToBuy) -> None:
    import_string(settings.LIST_ADDER)(kitchen.editor, asked.items, ran_out=asked.ran_out or ())
    if asked.ran_out:
        running_out.note_running_out(kitchen.editor, asked.ran_out)


def _tick_off(kitchen: Kitchen, asked: Listed) -> None:
    import_string(settings.LIST_TICKER)(kitchen.editor, asked.items)


def _remove_from_list(kitchen: Kitchen, asked: Listed) -> None:
    import_string(settings.LIST_REMOVER)(kitchen.editor, asked.items)


def _remove_from_pantry(kitchen: Kitchen, asked: Gone) -> None:
    running_out.remove_from_pantry(kitchen.editor, asked.items, frozen=bool(asked.frozen))


def _add_to_pantry(kitchen: Kitchen, asked: AtHome) -> None:
    using_up.add_to_pantry(kitchen.editor, asked.items, frozen=bool(asked.frozen), use_up=bool(asked.use_up))


HANDLERS: Handlers = {
    Tool("add_to_list", "Adds things to the shopping list.", ToBuy): _add_to_list,
    Tool("tick_off", "Ticks things on the shopping list as bought.", Listed): _tick_off,
    Tool("remove_from_list", "Takes unwanted things off the shopping list.", Listed): _remove_from_list,
    Tool("remove_from_pantry", "Notes food that was used or thrown away.", Gone): _remove_from_pantry,
    Tool(
        "add_to_pantry", "Notes food that is at home, and can plan a meal to use it up.", AtHome
    ): _add_to_pantry,
}
