"""Carries what people did to an item over to the one that its recipe lines read as now.

How a line reads changes with the catalogue and with what a household teaches. If "200 g smoked bacon" was
ticked as bacon, it is still bought once it has a line of its own. `regrouping.py` does this for typed lines.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from groceries.models import Dismissal, GroceryList, Item
from groceries.models.lists import Need
from plans.ingredients.purchases import AmountNeeded, Purchase, needed_for
from plans.ingredients.totals import Total, add_up, as_bought, shortfall
from recipes.foods import Catalogue, Food

Amounts = tuple[AmountNeeded, ...]


@dataclass
class _Move:
    """The needs that go from one item to another, and what they come to as they are read now."""

    purchase: Purchase
    needs: list[Need] = field(default_factory=list)
    parts: list[AmountNeeded] = field(default_factory=list)


def follow_reread_lines(
    shopping: GroceryList, items: list[Item], asked: Iterable[tuple[Purchase, Need]], catalogue: Catalogue
) -> bool:
    """Call this under the list's lock, with what its meals ask for now. Returns whether any moved."""
    readings: dict[str, list[tuple[Purchase, Need]]] = defaultdict(list)
    for purchase, need in asked:
        readings[need.text].append((purchase, need))
    holders: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        for need in item.needs + item.past:
            holders[need.text].append(item)
    moving = {item.id: moves for item in items if (moves := _moves(item, readings, holders, catalogue))}
    for item_id, moves in moving.items():
        _hand_over(shopping, shopping.items.get(id=item_id), moves, catalogue)
    return bool(moving)


def _moves(
    item: Item,
    readings: dict[str, list[tuple[Purchase, Need]]],
    holders: dict[str, list[Item]],
    catalogue: Catalogue,
) -> list[_Move]:
    moves: dict[str, _Move] = {}
    for old in item.needs + item.past:
        purchases = [purchase for purchase, _ in readings.get(old.text, [])]
        if not purchases or _still_reads_as(item.key, purchases, catalogue):
            continue
        for purchase in _successors(item, purchases, holders[old.text]):
            move = moves.setdefault(purchase.key, _Move(purchase))
            move.needs.append(old)
            same = (new for each, new in readings[old.text] if each.key == purchase.key)
            part = next((new.part for new in same if _is_for_same_meal(old, new)), old.part)
            # In the same unit, a difference is a change of servings, which the tick did not cover.
            is_comparable = old.part.unit == part.unit and bool(old.part.grams) == bool(part.grams)
            move.parts += [] if old.dismissed else [old.part if is_comparable else part]
    return list(moves.values())


def _still_reads_as(key: str, asked: list[Purchase], catalogue: Catalogue) -> bool:
    if any(purchase.key == key for purchase in asked):
        return True
    # The line may name another food too, which this list leaves to another.
    return any(purchase.key == key for purchase in needed_for(asked[0].text, catalogue))


def _is_for_same_meal(old: Need, new: Need) -> bool:
    return (old.recipe_id, old.date) == (new.recipe_id, new.date)


def _successors(item: Item, purchases: list[Purchase], holders: list[Item]) -> list[Purchase]:
    """Of a line that names several foods, those that this item stood for."""
    keys, foods = {each.key for each in holders}, {each.food for each in holders if each.food}
    new = {each.key: each for each in purchases if each.key not in keys}.values()
    same_food = [each for each in new if each.food == item.food]
    return same_food or [each for each in new if each.food not in foods]


def _hand_over(shopping: GroceryList, source: Item, moves: list[_Move], catalogue: Catalogue) -> None:
    leaving = [need for move in moves for need in move.needs]
    source.needs = [need for need in source.needs if need not in leaving]
    source.past = [need for need in source.past if need not in leaving]
    is_emptied = not (source.needs or source.past or source.typed)
    targets = [_take_in(shopping, source, move, catalogue) for move in moves]
    _give_up(source, leaving, catalogue.foods.get(source.food))
    source.save()
    if is_emptied and not targets[0].id:
        # It is only renamed, so a tick that is still on a phone finds it.
        targets[0].id = source.id
    dismissals = list(source.dismissals.values("recipe_id", "date", "meal_type", "assigned_at"))
    for target, move in zip(targets, moves, strict=True):
        target.save()
        if target.id != source.id:
            recipes = {need.recipe_id for need in move.needs}
            own = (each for each in dismissals if each["recipe_id"] in recipes)
            Dismissal.objects.bulk_create(Dismissal(item=target, **each) for each in own)


def _take_in(shopping: GroceryList, source: Item, move: _Move, catalogue: Catalogue) -> Item:
    target = shopping.items.filter(key=move.purchase.key).first() or shopping.new_item(move.purchase)
    if not target.id:
        target.have, target.checked_at = source.have, source.checked_at
    # A tick would hide a line with no amount, which nobody has bought.
    waiting = [] if target.checked else target.open_needs + target.typed
    if source.checked and move.parts and all(need.part.quantity for need in waiting):
        _pass_tick(source, target, move, catalogue)
    target.needs = target.needs + move.needs
    return target


def _pass_tick(source: Item, target: Item, move: _Move, catalogue: Catalogue) -> None:
    food = catalogue.foods.get(target.food)
    was = add_up((need.part for need in move.needs if not need.dismissed), catalogue.foods.get(source.food))

    def with_share(own: Amounts, held: Amounts) -> Amounts:
        lacking = shortfall(was, as_bought(Total(held)))
        share = shortfall(was, lacking).amounts if lacking.amounts else move.parts
        return add_up([*own, *share], food).amounts if held else own

    target.stocked = source.stocked and (target.stocked or not target.checked)
    if not target.checked:
        target.checked, target.checked_at, target.over_at_tick = True, source.checked_at, source.over_at_tick
    # A line that had no amount was ticked whole.
    target.bought = with_share(target.bought, source.bought or (AmountNeeded(),))
    target.from_home = with_share(target.from_home, source.from_home)
    if source.put_away:
        target.put_away = with_share(target.put_away, source.put_away) or (AmountNeeded(),)


def _give_up(source: Item, leaving: list[Need], food: Food | None) -> None:
    """Its tick now covers only what stays."""
    if not (source.open_needs or source.spent or source.typed):
        source.checked, source.stocked = False, False
        source.bought = source.from_home = source.put_away = ()
        return
    gone = add_up((need.part for need in leaving if not need.dismissed), food)
    source.bought = shortfall(Total(source.bought), gone).amounts
    source.from_home = shortfall(Total(source.from_home), gone).amounts
    if source.put_away:
        source.put_away = shortfall(Total(source.put_away), gone).amounts or (AmountNeeded(),)
