"""Says why a meal is open, or is not what its routine asks for."""

from collections import Counter
from collections.abc import Sequence

from mealplanner.vocabulary import ALLERGENS, label
from plans.meals.table import Table
from plans.models import Dish, Slot
from plans.planning.seats import can_be_a_main
from plans.routines.wishes import MealWish
from recipes.foods import Reason
from recipes.library.cards import Card

UNCHECKED = "ingredients that are not recognised"
UNCONFIRMED = "waiting for you to confirm what was read from a photo or PDF"


def what_removed_most(table: Table, slot: Slot, dish: Dish | None, offered: Sequence[Card]) -> str:
    """The rule that removed the most candidates, and what would help."""
    kind = label(slot.meal_type)
    suited = [
        card for card in offered if slot.meal_type in card.meal_types and can_be_a_main(card, slot.meal_type)
    ]
    removed: Counter[str] = Counter()
    in_doubt = 0
    for card in suited:
        if objections := table.objections(slot, card, dish):
            reasons = table.verdict(slot, card.profile, dish).reasons
            removed.update(
                {_rule_in_words(reason) for reason in reasons} or {f"“{objections[0].rstrip('.')}”"}
            )
            in_doubt += bool(reasons) and all(map(_a_question_settles, reasons))
    helps = [f"add {kind} recipes that suit everyone"]
    if in_doubt:
        helps.insert(0, f"answer the questions about your food, on which {in_doubt} wait")
    if table.household.own_recipes == table.household.OwnRecipes.ONLY:
        helps.append("allow recipes other than your own")
    advice = f"It would help to {', or '.join(helps)}."
    if not removed:
        return advice
    rule, count = min(removed.items(), key=lambda pair: (-pair[1], pair[0]))
    return f"The chief cause is {rule}, which rules out {count} of {len(suited)}. {advice}"


def why_not_as_wished(table: Table, slot: Slot, wish: MealWish, offered: Sequence[Card]) -> str:
    """Empty if the meal is as wished, or could be."""
    if any(wish.matches(table.card(dish)) for dish in slot.dishes):
        return ""
    suited = [card for card in offered if wish.recipe_id or slot.meal_type in card.meal_types]
    matching = [card for card in suited if wish.matches(card)]
    if not matching:
        return f"{wish.reason}, but your library has no such {label(slot.meal_type)}. Add one."
    objections = [table.objections(slot, card) for card in matching]
    return (
        f"{wish.reason}, but {matching[0].title} is ruled out: {objections[0][0]}" if all(objections) else ""
    )


def _a_question_settles(reason: Reason) -> bool:
    return reason.kind in ("unknown", "may_contain") and reason.place != "paper"


def _rule_in_words(reason: Reason) -> str:
    whose = "this plan’s" if reason.person == "This plan" else f"{reason.person}’s"
    if reason.kind == "unknown":
        return UNCONFIRMED if reason.place == "paper" else UNCHECKED
    if reason.kind == "avoid":
        return f"{whose} rule to avoid {reason.rule}"
    if reason.rule in ALLERGENS:
        return f"{whose} allergy to {label(reason.rule)}"
    return f"{whose} {label(reason.rule)} diet"
