"""Puts a plan's question to the optimiser, and its answer into the slots."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from mealplanner.households.models import Member, Preference
from plans.calendar.accepted import calendar_of
from plans.meals.storage import load_slots
from plans.meals.table import Table
from plans.models import Dish as DishRow
from plans.models import MealPlan, Slot
from plans.optimiser import REPEAT_DAYS, Diner, Dish, MealChoice, MealToFill, Problem, Tastes, optimise
from plans.optimiser.dishes import dish_from
from plans.pantry.free_food import FreeFood, named_needs
from recipes.foods import load_catalogue
from recipes.generation.matching import title_key
from recipes.library.cards import Card, cards, library_cards
from recipes.library.ratings import stars_given
from recipes.models import Recipe

REST = dt.timedelta(weeks=3)

_dishes: WeakKeyDictionary[Card, Dish] = WeakKeyDictionary()


class Chooser:
    """One look at a plan's slots and the library. It changes the slots in memory; the caller saves them.

    `slots` may have other plans' too, which are then newer than their rows. It chooses each slot's first
    main, or the dish that `replacing` has under the slot's id.
    """

    def __init__(
        self,
        table: Table,
        plan: MealPlan,
        slots: Sequence[Slot],
        replacing: Mapping[int, DishRow] | None = None,
    ) -> None:
        self.table = table
        self.plan = plan
        self.slots = [slot for slot in slots if slot.plan_id == plan.id and slot.is_on]
        self._known = slots
        self._replacing = replacing or {}

    @cached_property
    def library(self) -> list[Card]:
        return library_cards(self.table.household)

    def fill(self, slots: Collection[Slot], *, pool: Sequence[Card] | None = None) -> None:
        """Chooses for `slots` from the library, or from a pool whose recipes are each used at most once."""
        offered = self.library if pool is None else pool
        problem = self.problem(slots, offered)
        if pool is not None:
            problem = replace(problem, repeats=False, any_meal_type=True)
        self.apply(optimise(problem), slots, offered)

    def fill_again(self, slots: Collection[Slot]) -> None:
        """A good choice that differs from the present one."""
        present = frozenset(slot.recipe_id for slot in slots if slot.recipe_id)
        seed = hash((self.plan.id, *sorted(present)))
        problem = replace(self.problem(slots, self.library), shunned=present, seed=seed)
        self.apply(optimise(problem), slots, self.library)

    def rearrange(self, slots: Collection[Slot]) -> None:
        """Puts the dishes of these slots on their best days, each at the kind of meal that it had."""
        pool = cards(Recipe.objects.filter(id__in=[slot.recipe_id for slot in slots]))
        sources = {slot.recipe_id: slot.source for slot in slots}
        problem = self.problem(slots, pool)
        kinds = {slot.recipe_id: slot.meal_type for slot in slots}
        meals = [
            replace(m, allowed=frozenset(d for d in m.allowed if kinds[d] == m.meal_type))
            for m in problem.meals
        ]
        choices = optimise(replace(problem, meals=tuple(meals), repeats=False, any_meal_type=True))
        if all(choice.dish_id for choice in choices):
            self.apply(choices, slots, pool)
            for main in filter(None, (slot.main for slot in slots)):
                main.source = sources[main.recipe_id]

    def propose(self, slots: Collection[Slot]) -> tuple[MealChoice, ...]:
        """What `fill` would choose, with nothing changed."""
        return optimise(self.problem(slots, self.library))

    def explain(self) -> None:
        """Gives every filled slot its portions and its reason."""
        self.apply(optimise(self.problem((), ())), (), ())

    def problem(self, open_slots: Collection[Slot], offered: Sequence[Card]) -> Problem:
        """Every other filled slot stays as it is, and counts in the score."""
        allowed = self.table.allowed(list(open_slots), offered, self._replacing)
        kept = [slot for slot in self.slots if slot.recipe_id and slot.id not in allowed]
        known = {card.id: card for card in offered}
        if others := {slot.recipe_id for slot in kept} - known.keys():
            known |= {card.id: card for card in cards(Recipe.objects.filter(id__in=others))}
        meals = [
            MealToFill(
                key=slot.id,
                date=slot.date,
                meal_type=slot.meal_type,
                diners=tuple(member.id for member in self.table.diners(slot, self._replacing.get(slot.id))),
                allowed=allowed.get(slot.id, frozenset()),
                fixed=None if slot.id in allowed else slot.recipe_id,
                leftovers_of=None
                if {slot.id, slot.leftovers_of_id} & allowed.keys()
                else slot.leftovers_of_id,
                **asdict(self.table.time_limits(slot)),
            )
            for slot in sorted([*open_slots, *kept], key=lambda slot: slot.when)
        ]
        return Problem(
            dishes=tuple(_dish(card) for card in known.values()),
            meals=tuple(meals),
            diners=tuple(self._diner(member) for member in self.table.members),
            stock=FreeFood(self.table.household, plan=self.plan).for_optimiser(),
            tastes=Tastes(
                ratings=stars_given(self.plan.household_id),
                last_eaten=self._last_eaten(),
                preferred=self._preferred(known.values()),
                nearby=self.nearby + self._other_mains(open_slots),
                own=self._own(),
            ),
            leftovers=self.plan.leftovers,
            seed=self.plan.id,
            shunned=self._last_offered() if open_slots else frozenset(),
        )

    def apply(
        self, choices: Iterable[MealChoice], open_slots: Collection[Slot], offered: Sequence[Card]
    ) -> None:
        by_id = {card.id: card for card in offered}
        slots = {slot.id: slot for slot in (*self.slots, *open_slots)}
        usual = {member.id: member.portion for member in self.table.members}
        today = self.table.household.today
        for choice in choices:
            slot = slots[choice.key]
            if slot in open_slots:
                dish = self._replacing.get(slot.id)
                if choice.dish_id is None:
                    self.table.remove(slot, dish, why=self._why_open(slot, offered, choice))
                    continue
                source = DishRow.Source.LEFTOVERS if choice.leftovers_of else DishRow.Source.LIBRARY
                dish = self.table.serve(slot, by_id[choice.dish_id], dish, source=source)
                dish.cooked_at_id = choice.leftovers_of
            slot.reasoning, slot.caveat = choice.reason, choice.gave_way
            if slot in open_slots or not slot.is_over(today):
                slot.portions = {
                    str(id): share for id, share in choice.portions.items() if share != usual[id]
                }

    @cached_property
    def nearby(self) -> tuple[tuple[dt.date, int], ...]:
        """Meals of other accepted plans that this one would not replace, within the rule on repeats."""
        reach = dt.timedelta(days=REPEAT_DAYS)
        return tuple(meal for meal in self._other_meals if meal[0] > self.plan.start_date - reach)

    @cached_property
    def _other_meals(self) -> list[tuple[dt.date, int]]:
        span = (self.plan.start_date - REST, self.plan.end_date + dt.timedelta(days=REPEAT_DAYS))
        stored = calendar_of(self.plan.household_id).filter(date__range=span)
        unknown = load_slots(stored.exclude(plan__in={self.plan.id, *(slot.plan_id for slot in self._known)}))
        others = [
            slot for slot in (*unknown, *self._known) if slot.on_calendar and slot.plan_id != self.plan.id
        ]
        ours = {slot.when for slot in self.slots}
        return sorted(
            (slot.date, dish.recipe_id)
            for slot in others
            if slot.is_on and slot.when not in ours and span[0] <= slot.date <= span[1]
            for dish in slot.dishes
            if dish.is_main and not dish.cooked_at_id
        )

    def _other_mains(self, open_slots: Collection[Slot]) -> tuple[tuple[dt.date, int], ...]:
        """The optimiser sees one dish a meal. It must not choose again what stands beside that one."""
        seen = {slot.id: self._replacing.get(slot.id) for slot in open_slots}
        return tuple(
            (slot.date, dish.recipe_id)
            for slot in (self.slots if open_slots else ())
            for dish in slot.dishes
            if dish.is_main and dish is not (seen.get(slot.id) or slot.main)
        )

    def _last_eaten(self) -> dict[int, dt.date]:
        return {recipe: date for date, recipe in self._other_meals if date < self.plan.start_date}

    def _last_offered(self) -> frozenset[int]:
        """The previous plan for the same dates, so that planning again gives a different week."""
        same_week = MealPlan.objects.filter(
            household_id=self.plan.household_id, start_date=self.plan.start_date, by_hand=False
        )
        previous = same_week.filter(id__lt=self.plan.id).order_by("-id").values("id")[:1]
        offered = DishRow.objects.filter(slot__plan__in=previous, role=DishRow.Role.MAIN)
        return frozenset(offered.values_list("recipe", flat=True))

    def _own(self) -> frozenset[int]:
        """What people typed or imported. Nobody chose a generated recipe, so it earns nothing."""
        added = self.table.household.recipes.exclude(origin=Recipe.Origin.GENERATED)
        return frozenset(added.values_list("id", flat=True))

    def _preferred(self, offered: Iterable[Card]) -> frozenset[int]:
        words = [p.value for p in self.table.preferences if p.type == Preference.Type.PREFER]
        likes = [*words, *self.table.rules(self.plan).wishes.likes]
        return frozenset(card.id for card in offered if any(is_about(card, like) for like in likes))

    def _diner(self, member: Member) -> Diner:
        diets = {*member.diets, *self.table.rules(self.plan).eater.diets}
        soft = {"low_carb": "low_carb" in diets, "high_protein": "high_protein" in diets}
        return Diner(member.id, member.portion, member.calories, member.protein_g, **soft)

    def _why_open(self, slot: Slot, offered: Sequence[Card], choice: MealChoice) -> str:
        suited = [card for card in offered if slot.meal_type in card.meal_types]
        objections = [self.table.objections(slot, card, self._replacing.get(slot.id)) for card in suited[:50]]
        if objections and all(objections):
            return f"{choice.gave_way} For example, {suited[0].title}: {objections[0][0]}"
        return choice.gave_way


def is_named_for(card: Card, subject: str) -> bool:
    return title_key(subject) <= title_key(card.title).union(*map(title_key, [card.cuisine, *card.tags]))


def is_about(card: Card, subject: str) -> bool:
    """Whether a recipe answers to a word such as "pasta", "Thai", "fish" or "mince"."""
    catalogue = load_catalogue()
    if is_named_for(card, subject) or any(name.endswith(f" {subject}") for name in card.needs):
        return True
    food = catalogue.find(subject)
    return food is not None and any(food.name in catalogue.kinds(name) for name in card.needs)


def _dish(card: Card) -> Dish:
    dish = _dishes.get(card)
    if dish is None:
        # A partial sum would make the dish look light, and draw the optimiser to it.
        figures = {} if card.nutrition.get("basis") == "partial" else card.nutrition
        dish = _dishes[card] = dish_from(
            id=card.id,
            title=card.title,
            meal_types=card.meal_types,
            cuisine=card.cuisine,
            protein=card.main_protein,
            tags=card.tags,
            minutes=card.total_time_minutes,
            prep_minutes=card.prep_time_minutes,
            cook_minutes=card.cook_time_minutes,
            servings=card.servings,
            calories=figures.get("calories"),
            protein_g=figures.get("protein_g"),
            carbs_g=figures.get("carbs_g"),
            needs=named_needs(card),
            catalogue=load_catalogue(),
        )
    return dish
