"""Other dishes for one meal."""

from dataclasses import dataclass

from mealplanner.sentences import listed
from plans.editing.criteria import Criteria, read_criteria
from plans.editing.dishes import pass_over
from plans.editing.editor import Editor
from plans.editing.meals import bring_back, refuse_if_locked
from plans.editing.outcome import Offer
from plans.models import Dish, Slot
from plans.optimiser import alternatives
from plans.planning.seats import can_be_a_main, drop_chosen_sides
from recipes.inputs import RecipeSearch
from recipes.library.cards import Card
from recipes.library.search import search
from recipes.models import Recipe

# When nothing matches, the optimiser chooses among this many of the nearest dishes.
NEAREST = 8


@dataclass(frozen=True)
class Option:
    card: Card
    why: str
    lacks: list[str]


def options_for(
    editor: Editor, slot: Slot, wanted: Criteria, count: int, dish: Dish | None = None
) -> list[Option]:
    """The best mains that meet the criteria; failing that, the nearest safe ones, with what they lack."""
    replacing = {slot.id: dish} if dish else None
    chooser = editor.chooser(slot.plan, replacing)
    safe = [
        c
        for c in chooser.library
        if not slot.dish_of(c.id) and slot.meal_type in c.meal_types and wanted.verdict(c).fits
    ]
    allowed = editor.table.allowed([slot], safe, replacing)[slot.id]
    safe = [card for card in safe if card.id in allowed and can_be_a_main(card, slot.meal_type)]
    matching = [card for card in safe if not wanted.lacks(card)]
    named = wanted.best_named(matching)
    nearest = sorted(safe, key=wanted.distance)
    tiers = (
        [card for card in named if card.id not in slot.passed_over],
        named,
        matching,
        [] if matching else _near_in_meaning(editor, wanted, safe),
        nearest[:NEAREST],
        safe,
    )
    for tier in filter(None, tiers):
        by_id = {card.id: card for card in tier}
        if choices := alternatives(chooser.problem([slot], tier), slot.id, count):
            return [
                Option(
                    card,
                    " ".join(filter(None, [f"{choice.reason}." if choice.reason else "", choice.gave_way])),
                    wanted.lacks(card),
                )
                for choice in choices
                if (card := by_id.get(choice.dish_id or 0))
            ]
    return []


def _near_in_meaning(editor: Editor, wanted: Criteria, safe: list[Card]) -> list[Card]:
    """Of the dishes that lack only the subject, those that a search for it finds first."""
    if not wanted.subject:
        return []
    by_id = {card.id: card for card in safe if all(want.holds(card) for want in wanted.wants)}
    found = search(household=editor.household, wanted=RecipeSearch(q=wanted.subject[:200]))
    return [by_id[id] for id in found if id in by_id][:NEAREST]


def criteria_for(editor: Editor, slot: Slot, text: str) -> Criteria:
    return read_criteria(text, editor.card(slot), editor.table.catalogue)


def swap_meal(editor: Editor, slot: Slot, criteria: str = "", *, written: Card | None = None) -> bool:
    """False when nothing suits: the slot is left as it was, and the best safe dish is offered.

    `written` is a recipe that the model wrote for this swap, because the library had none.
    """
    refuse_if_locked(editor, slot)
    wanted = criteria_for(editor, slot, criteria)
    options = options_for(editor, slot, wanted, 1)
    suits = options[0].card if options and not options[0].lacks else None
    if card := written or suits:
        pass_over(slot)
        serve_instead(editor, slot, card, wanted, Dish.Source.GENERATED if written else Dish.Source.LIBRARY)
        return True
    _offer(editor, slot, options, criteria)
    return False


def serve_instead(
    editor: Editor, slot: Slot, card: Card, wanted: Criteria, source: str = Dish.Source.LIBRARY
) -> None:
    """A new first main, with sides that keep to the criteria's exclusions too."""
    drop_chosen_sides(editor.table, slot)
    editor.table.serve(slot, card, source=source)
    bring_back(editor, slot)
    chooser = editor.chooser(slot.plan)
    sides = [side for side in chooser.library if side.role == Recipe.Role.SIDE and wanted.verdict(side).fits]
    chooser.complete([slot], sides)


def get_alternatives(editor: Editor, slot: Slot, *, count: int = 3, criteria: str = "") -> None:
    _offer(editor, slot, options_for(editor, slot, criteria_for(editor, slot, criteria), count), criteria)


def _offer(editor: Editor, slot: Slot, options: list[Option], criteria: str) -> None:
    name = editor.name_of(slot)
    if not options:
        editor.say(f"{name} stays as it is: no other recipe in your library fits it. Add one, and ask again.")
    elif options[0].lacks:
        best = options[0]
        editor.say(
            f"{name} stays as it is: nothing else that fits everyone is “{criteria}”. "
            f"{_ruled_out(editor, slot, criteria)}"
            f"The nearest is {best.card.title}, but it {listed(best.lacks)}."
        )
    else:
        numbered = "\n".join(f"{number}. {option.card.title}" for number, option in enumerate(options, 1))
        editor.say(f"For {name} you could have:\n{numbered}")
    editor.outcome.offers += [Offer(slot.id, each.card.id, each.card.title, each.why) for each in options]


def _ruled_out(editor: Editor, slot: Slot, criteria: str) -> str:
    """Why the dish that was probably meant cannot be had."""
    wanted = criteria_for(editor, slot, criteria)
    named = [card for card in editor.chooser(slot.plan).library if wanted.subject and not wanted.lacks(card)]
    for card in wanted.best_named(named)[:20]:
        if objections := editor.table.objections(slot, card):
            return f"{card.title} is ruled out: {objections[0]} "
        for planned in editor.loaded:
            if planned.is_on and planned.recipe_id == card.id:
                return f"{card.title} is already {editor.name_of(planned)}. "
    return ""
