"""Puts a plan's question to the optimiser, and its answer into the slots."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from mealplanner.households.models import Household
from plans.meals.freezer import sensible_spare
from plans.models import Dish, MealPlan, Slot
from plans.optimiser import REPEAT_DAYS, MealChoice, Problem, optimise
from plans.planning.history import History
from plans.planning.household_facts import HouseholdFacts
from plans.planning.long_searches import search
from plans.planning.plating import Plating
from plans.planning.problems import Problems
from plans.planning.ready_meals import serve_ready_meals
from plans.planning.seats import MAIN_MEALS, Seat, can_be_a_main, drop_chosen_mains, drop_chosen_sides
from plans.planning.shortfalls import what_removed_most, why_not_as_wished
from plans.planning.two_mains import seats_by_preference, seats_of_necessity
from recipes.library.cards import Card, cards
from recipes.models import Recipe


class Chooser:
    """One look at a plan's slots and the library. It changes the slots in memory; the caller saves them.

    `slots` may have other plans' too, which are then newer than their rows. It chooses each slot's first
    main, or the dish that `replacing` has under the slot's id.
    """

    def __init__(
        self,
        facts: HouseholdFacts,
        plan: MealPlan,
        slots: Sequence[Slot],
        replacing: Mapping[int, Dish] | None = None,
    ) -> None:
        self.facts, self.table = facts, facts.table
        self.plan = plan
        self.slots = [slot for slot in slots if slot.plan_id == plan.id and slot.is_on]
        self.history = History(plan, slots)
        self.problems = Problems(facts, plan, self.slots, self.history)
        self._replacing = replacing or {}

    @cached_property
    def library(self) -> list[Card]:
        """What may be planned. A recipe that a routine names may be, even where only their own are."""
        found = self.facts.library
        if self.table.household.own_recipes != Household.OwnRecipes.ONLY:
            return found
        named = {wish.recipe_id for wish in map(self.facts.wishes.at, self.slots) if wish}
        return [card for card in found if card.id in self.facts.own or card.id in named]

    def fill(self, slots: Collection[Slot], **changes: Any) -> None:
        """Whole meals, from the freezer, a pot and the library. `changes` are to the optimiser's problem."""
        self._make_room(slots)
        free = [s for s in slots if s.meal_type in MAIN_MEALS and self._has_one_main(s)]
        planned = [slot for slot in (*self.history.neighbours, *self.slots) if slot not in slots]
        unbound = [slot for slot in free if not self.facts.wishes.at(slot)]
        ready = serve_ready_meals(self.table, self.plan, unbound, planned)
        self._choose_mains([slot for slot in slots if slot not in ready], self.library, changes)
        self.complete(slots)

    def fill_again(self, slots: Collection[Slot]) -> None:
        """A good choice that differs from the present one."""
        present = frozenset(dish.recipe_id for slot in slots for dish in slot.dishes if dish.is_main)
        self.fill(slots, shunned=present, seed=hash((self.plan.id, *sorted(present))))

    def fill_from_pool(self, slots: Collection[Slot], mains: Sequence[Card], sides: Sequence[Card]) -> None:
        """Each of the mains is used at most once."""
        self._make_room(slots)
        self._choose_mains(slots, mains, {"repeats": False, "any_meal_type": True})
        self.complete(slots, sides)

    def rearrange(self, slots: Collection[Slot]) -> None:
        """Puts the mains of these slots on their best days, each at the kind of meal that it had."""
        pool = cards(Recipe.objects.filter(id__in=[slot.recipe_id for slot in slots]))
        sources = {slot.recipe_id: slot.source for slot in slots}
        kinds = {slot.recipe_id: slot.meal_type for slot in slots}
        self._make_room(slots)
        seats = self._seats(slots, pool, any_role=True)
        for seat in seats:
            seat.allowed = frozenset(id for id in seat.allowed or () if kinds[id] == seat.slot.meal_type)
        problem, _ = self.problems.build(seats, pool)
        choices = optimise(replace(problem, repeats=False, any_meal_type=True))
        if all(choice.dish_id for choice in choices):
            self._serve(choices, seats, pool)
            for main in filter(None, (slot.main for slot in slots)):
                main.source = sources[main.recipe_id]

    def problem(self, slots: Collection[Slot], offered: Sequence[Card]) -> Problem:
        """With one open seat a slot, whose key is the slot's id."""
        seats = self._seats(slots, offered)
        return self.problems.build(seats, self._as_fitted(seats, offered))[0]

    def complete(self, slots: Collection[Slot], sides: Sequence[Card] | None = None) -> None:
        """Gives mains that were just chosen their sides and a sensible batch, and explains the week."""
        if sides is None:
            sides = [card for card in self.library if card.role == Recipe.Role.SIDE]
        if sides and any(slot.main for slot in slots):
            Plating(self.problems, sides, [*self.history.neighbours, *self.slots]).complete(slots)
        self.explain()
        for slot in slots:
            self._size_batches(slot)

    def explain(self) -> None:
        """Gives every filled slot its portions and its reason."""
        problem, seats = self.problems.build((), ())
        by_slot: dict[Slot, list[MealChoice]] = defaultdict(list)
        for choice in optimise(problem):
            by_slot[seats[choice.key].slot].append(choice)
        usual = {member.id: member.portion for member in self.table.members}
        for slot, choices in by_slot.items():
            wish = self.facts.wishes.at(slot)
            unmet = why_not_as_wished(self.table, slot, wish, self.library) if wish else ""
            slot.caveat = " ".join(dict.fromkeys(filter(None, [unmet, *(c.gave_way for c in choices)])))
            is_frozen = slot.source == Dish.Source.FREEZER
            slot.reasoning = "From your freezer: nothing more to cook" if is_frozen else choices[0].reason
            if not slot.is_over(self.table.household.today):
                portions = {id: share for choice in choices for id, share in choice.portions.items()}
                slot.portions = {str(id): share for id, share in portions.items() if share != usual[id]}

    def _make_room(self, slots: Collection[Slot]) -> None:
        for slot in slots:
            drop_chosen_sides(self.table, slot)
            if slot.id not in self._replacing:
                drop_chosen_mains(self.table, slot)

    def _has_one_main(self, slot: Slot) -> bool:
        """Or none. Nobody has divided its table."""
        return all(dish is slot.main and dish.only_for is None for dish in slot.dishes if dish.is_main)

    def _choose_mains(
        self, slots: Collection[Slot], offered: Sequence[Card], changes: dict[str, Any]
    ) -> None:
        """One for everyone where that can be, unless the household would rather have two."""
        table, any_role = self.table, bool(changes.get("any_meal_type"))
        allowed = partial(self._allowed_for, offered, {}, any_role)
        divisible = [slot for slot in slots if slot.meal_type in MAIN_MEALS and self._has_one_main(slot)]
        pairs: list[Seat] = []
        for slot in divisible if table.household.two_mains else ():
            table.remove(slot)
            if self._has_a_wish_for_all(slot, allowed(slot, Dish()), offered):
                continue
            pairs += seats_by_preference(table, slot, allowed, offered)
        whole = [slot for slot in slots if all(seat.slot is not slot for seat in pairs)]
        self._decide([*pairs, *self._seats(whole, offered, any_role=any_role)], offered, changes)
        pairs = [
            seat
            for slot in divisible
            if not slot.main
            for seat in seats_of_necessity(table, slot, allowed, self._cooked_near(slot))
        ]
        why_open = {seat.slot: seat.slot.caveat for seat in pairs}
        self._decide(pairs, offered, changes)
        for slot, why in why_open.items():
            if sum(dish.is_main for dish in slot.dishes) < 2:
                self._open_again(slot, why)

    def _open_again(self, slot: Slot, why: str) -> None:
        """A dish for only some of the table, with nothing for the rest, is no meal."""
        for each in self.slots:
            for dish in each.dishes:
                if dish.is_main and (each is slot or dish.cooked_at_id == slot.id):
                    self.table.remove(each, dish)
        slot.caveat = why

    def _has_a_wish_for_all(self, slot: Slot, common: frozenset[int], offered: Sequence[Card]) -> bool:
        wish = self.facts.wishes.at(slot)
        return wish is not None and any(card.id in common and wish.matches(card) for card in offered)

    def _decide(self, seats: Sequence[Seat], offered: Sequence[Card], changes: dict[str, Any]) -> None:
        if seats:
            problem, _ = self.problems.build(seats, self._as_fitted(seats, offered))
            self._serve(search(replace(problem, **changes)), seats, offered)

    def _seats(
        self, slots: Collection[Slot], offered: Sequence[Card], *, any_role: bool = False
    ) -> list[Seat]:
        allowed = self.table.allowed(list(slots), offered, self._replacing)
        mains = {
            kind: frozenset(c.id for c in offered if any_role or self._is_for_any_day(c, kind))
            for kind in {s.meal_type for s in slots}
        }
        seats = []
        for slot in slots:
            wish = self.facts.wishes.at(slot)
            named = {wish.recipe_id} if wish and wish.recipe_id else set()
            ids = allowed[slot.id] & (mains[slot.meal_type] | named)
            seats.append(Seat(slot.id, slot, self._replacing.get(slot.id), ids))
        return seats

    def _allowed_for(
        self,
        offered: Sequence[Card],
        found: dict[object, frozenset[int]],
        any_role: bool,
        slot: Slot,
        dish: Dish,
    ) -> frozenset[int]:
        """For a main that the slot does not have yet. `found` saves asking the gate twice."""
        key = (
            slot.meal_type,
            tuple(self.table.diners(slot, dish)),
            tuple(each.recipe_id for each in slot.dishes),
        )
        if key not in found:
            kind = slot.meal_type
            suited = [
                c for c in offered if any_role or (kind in c.meal_types and self._is_for_any_day(c, kind))
            ]
            found[key] = self.table.allowed([slot], suited, {slot.id: dish})[slot.id]
        return found[key]

    def _is_for_any_day(self, card: Card, meal_type: str) -> bool:
        """Where only their own are wanted, another recipe is on offer just for the routine that names it."""
        is_shut_out = self.table.household.own_recipes == Household.OwnRecipes.ONLY
        return can_be_a_main(card, meal_type) and not (is_shut_out and card.id not in self.facts.own)

    def _as_fitted(self, seats: Sequence[Seat], offered: Sequence[Card]) -> list[Card]:
        """With the swaps that each needs at the first seat that allows it."""
        fitted: dict[int, Card] = {}
        for seat in seats:
            new = [card for card in offered if card.id in (seat.allowed or ()) and card.id not in fitted]
            fitted |= {card.id: card for card in self.table.each_fitted([(seat.slot, seat.dish)], new)}
        return [fitted.get(card.id, card) for card in offered]

    def _cooked_near(self, slot: Slot) -> frozenset[int]:
        planned = [(each.date, dish.recipe_id) for each in self.slots for dish in each.dishes]
        return frozenset(
            id for date, id in (*planned, *self.history.nearby) if abs((date - slot.date).days) < REPEAT_DAYS
        )

    def _serve(self, choices: Sequence[MealChoice], seats: Sequence[Seat], offered: Sequence[Card]) -> None:
        table, by_id = self.table, {card.id: card for card in offered}
        by_key = {seat.key: seat for seat in seats}
        pots: dict[int, list[Seat]] = defaultdict(list)
        chosen = {choice.key: choice for choice in choices if choice.key in by_key}
        for key, choice in chosen.items():
            pots[choice.leftovers_of or key].append(by_key[key])
        for key, fed in pots.items():
            recipe_id = chosen[key].dish_id
            if recipe_id is None:
                for seat in fed:
                    why = what_removed_most(table, seat.slot, seat.dish, offered)
                    table.remove(seat.slot, seat.dish, why=f"{chosen[seat.key].gave_way} {why}")
            else:
                self._serve_pot(by_id[recipe_id], fed)
        for seat in seats:
            _share_out(seat, [other for other in seats if other.slot is seat.slot], chosen)

    def _serve_pot(self, card: Card, fed: Sequence[Seat]) -> None:
        """It is cooked at the first of these, with the swaps that the strictest needs."""
        table = self.table
        pot = table.fitted_to_all([(seat.slot, seat.dish) for seat in fed], card)
        is_shared = all(table.verdict(seat.slot, pot.profile, seat.dish).fits for seat in fed)
        for seat in fed:
            is_eaten_again = is_shared and seat is not fed[0]
            source = Dish.Source.LEFTOVERS if is_eaten_again else Dish.Source.LIBRARY
            dish = table.serve(seat.slot, pot if is_shared else card, seat.dish, source=source)
            dish.cooked_at_id = fed[0].slot.id if is_eaten_again else None

    def _size_batches(self, slot: Slot) -> None:
        for dish in slot.dishes:
            if dish.is_main and dish.source in (Dish.Source.LIBRARY, Dish.Source.GENERATED):
                eaten = [(each, each.dish_of(dish.recipe_id)) for each in self.slots]
                later = [(each, it) for each, it in eaten if it and it.cooked_at_id == slot.id]
                servings = sum(self.table.servings(each, it) for each, it in [(slot, dish), *later])
                dish.spare = sensible_spare(self.table.card(dish), servings)


def _share_out(seat: Seat, at_the_meal: Sequence[Seat], chosen: Mapping[int, MealChoice]) -> None:
    """Of two mains that were both found, the first is for anyone who has no other, such as a new member."""
    slot = seat.slot
    if len(at_the_meal) > 1 and seat.key == slot.id and all(chosen[each.key].dish_id for each in at_the_meal):
        assert seat.dish
        slot.dishes = [seat.dish, *(dish for dish in slot.dishes if dish is not seat.dish)]
        seat.dish.only_for = None
