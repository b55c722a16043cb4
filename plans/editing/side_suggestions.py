"""The sides to offer when someone adds or swaps one by hand."""

from plans.editing.editor import Editor
from plans.models import Dish, Slot
from plans.optimiser.cuisines import strangeness
from plans.planning.problems import dish_of
from recipes.foods import VEGETABLE
from recipes.library.cards import Card, library_cards
from recipes.models import Recipe


def sides_to_suggest(editor: Editor, slot: Slot, side: Dish) -> list[int]:
    """Recipe ids, best first: the library's sides, and whatever the household has picked as one.

    `side` is the dish being chosen, which may be in the slot already. The gate is not asked.
    """
    others = [dish for dish in slot.dishes if dish is not side]
    mains = [editor.table.card(dish) for dish in others if dish.is_main]
    sides = [editor.table.card(dish) for dish in others if not dish.is_main]
    missing = _missing(mains, sides)
    eaten = Dish.objects.filter(slot__household=editor.household, role=Dish.Role.SIDE)
    had = set(eaten.filter(source=Dish.Source.MANUAL).values_list("recipe", flat=True))

    def rank(card: Card) -> tuple[bool, bool, bool, float, str]:
        return (
            slot.meal_type not in card.meal_types,
            card.id not in had,
            missing.isdisjoint(card.planning.gives),
            sum(strangeness(dish_of(card), dish_of(main)) for main in mains),
            card.title,
        )

    known = [c for c in library_cards(editor.household) if c.role == Recipe.Role.SIDE or c.id in had]
    offered = [card for card in known if card.id not in editor.table.unwanted and not slot.dish_of(card.id)]
    return [card.id for card in sorted(offered, key=rank)]


def _missing(mains: list[Card], sides: list[Card]) -> set[str]:
    """A plate that lacks nothing is better with a salad than with a second starch."""
    wanted = {part for main in mains for part in main.planning.wants}
    given = {part for side in sides for part in side.planning.gives}
    return wanted - given or {VEGETABLE}
