"""Puts a plan, its household and their habits into the optimiser's terms."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from weakref import WeakKeyDictionary

from mealplanner.households.models import Household, Member, Preference
from mealplanner.vocabulary import DAYS
from plans import optimiser
from plans.models import MealPlan, Slot
from plans.optimiser import Diner, MealToFill, Problem, Side, Tastes
from plans.optimiser.dishes import dish_from
from plans.pantry.free_food import named_needs
from plans.planning.history import History
from plans.planning.household_facts import HouseholdFacts
from plans.planning.seats import Seat, kept_seats
from plans.routines.themes import is_about, read_theme
from plans.routines.wishes import MealWish
from recipes.foods import load_catalogue
from recipes.library.cards import Card

# With pizza every Friday, pizza is less welcome on other days. Not so for a wish as wide as "vegetarian".
SAVED_FOR_ITS_DAY, NARROW_WISH = -0.6, 0.1
# On the starter library this about halves how often fish or chicken is planned. Twice as much bans them.
LESS_OFTEN = -0.1
FROM_THE_FREEZER = 0  # As the key of the meal at which a dish was cooked. No meal has it.

_dishes: WeakKeyDictionary[Card, optimiser.Dish] = WeakKeyDictionary()


class Problems:
    """`slots` are the plan's meals that are on."""

    def __init__(
        self, facts: HouseholdFacts, plan: MealPlan, slots: Sequence[Slot], history: History
    ) -> None:
        self.facts, self.table, self.plan = facts, facts.table, plan
        self._slots, self._history = slots, history

    def build(self, open_seats: Sequence[Seat], offered: Sequence[Card]) -> tuple[Problem, dict[int, Seat]]:
        """With its seats by key. Every other main stays as it is, and counts in the score."""
        # An open seat's slot may be a copy, with eaters who are only supposed.
        slots = {slot.id: slot for slot in (*self._slots, *(seat.slot for seat in open_seats))}
        seats = sorted([*open_seats, *kept_seats(slots.values(), open_seats)], key=lambda s: s.slot.when)
        known = {card.id: card for card in offered}
        self._add_kept(known, [seat for seat in seats if seat.allowed is None])
        problem = Problem(
            dishes=tuple(dish_of(card) for card in known.values()),
            meals=tuple(self._meal(seat, seats, known) for seat in seats),
            diners=tuple(self._diner(member) for member in self.table.members),
            stock=self.facts.stock_for(self.plan),
            tastes=self._tastes(known.values(), is_choosing=bool(offered)),
            leftovers=self.plan.leftovers,
            seed=self.plan.id,
            shunned=self._history.last_offered if open_seats else frozenset(),
            cook_days=frozenset(map(DAYS.index, self.plan.cook_days)),
            month=self.table.household.season_month(self.plan.start_date),
        )
        return problem, {seat.key: seat for seat in seats}

    def _add_kept(self, known: dict[int, Card], kept: Sequence[Seat]) -> None:
        dishes = [dish for seat in kept for dish in seat.slot.dishes]
        self.table.remember(known[dish.recipe_id] for dish in dishes if dish.recipe_id in known)
        self.table.read_cards(dishes)
        known |= {dish.recipe_id: self.table.card(dish) for dish in dishes}

    def _meal(self, seat: Seat, seats: Sequence[Seat], known: Mapping[int, Card]) -> MealToFill:
        slot, table = seat.slot, self.table
        allowed, fixed = seat.allowed or frozenset(), seat.dish if seat.allowed is None else None
        wish = self.facts.wishes.at(slot)
        wished = _wished(wish, slot, (known[id] for id in ({fixed.recipe_id} if fixed else allowed)))
        sides = [dish for dish in slot.dishes if fixed and not dish.is_main]
        return MealToFill(
            key=seat.key,
            date=slot.date,
            meal_type=slot.meal_type,
            diners=tuple(member.id for member in table.diners(slot, seat.dish)),
            allowed=allowed & wished or allowed,
            fixed=fixed.recipe_id if fixed else None,
            leftovers_of=_pot_of(seat, seats),
            sides=tuple(Side(s.recipe_id, tuple(m.id for m in table.diners(slot, s))) for s in sides),
            wish=wish.reason if wish and wished else "",
            beside=None if seat.key == slot.id else slot.id,
            **asdict(table.time_limits(slot)),
        )

    def _diner(self, member: Member) -> Diner:
        diets = {*member.diets, *self.table.rules(self.plan).eater.diets}
        soft = {"low_carb": "low_carb" in diets, "high_protein": "high_protein" in diets}
        return Diner(
            member.id,
            member.portion,
            member.calorie_target,
            member.protein_target,
            child=member.child,
            **soft,
        )

    def _tastes(self, known: Collection[Card], *, is_choosing: bool) -> Tastes:
        facts = self.facts
        words = [p.value for p in self.table.preferences if p.type == Preference.Type.PREFER]
        likes = [*words, *self.table.rules(self.plan).wishes.likes]
        leanings = {card.id: facts.learnt.leaning(card) for card in known}
        less = [read_theme(p.value) for p in self.table.preferences if p.type == Preference.Type.LESS]
        rarer = {card.id for card in known if any(theme.matches(card) for theme in less)}
        leanings |= {id: min(leanings[id], LESS_OFTEN) for id in rarer}
        because = {card.id: facts.learnt.because(card) for card in known if leanings[card.id] > 0}
        for wish in {each.words: each for each in map(facts.wishes.at, self._slots) if each}.values():
            matching = [card.id for card in known if wish.matches(card)]
            if len(matching) <= NARROW_WISH * len(known):
                leanings |= {id: min(leanings[id], SAVED_FOR_ITS_DAY) for id in matching}
        return Tastes(
            ratings=facts.stars,
            # It weighs in a choice, and no reason mentions it.
            last_eaten=self._history.last_eaten if is_choosing else {},
            preferred=frozenset(card.id for card in known if any(is_about(card, like) for like in likes)),
            nearby=self._history.nearby,
            own=facts.own,
            own_first=self.table.household.own_recipes != Household.OwnRecipes.ANY,
            leanings=leanings,
            because=because,
        )


def _wished(wish: MealWish | None, slot: Slot, offered: Iterable[Card]) -> frozenset[int]:
    """A named recipe is wanted whatever its meal types."""
    if wish is None:
        return frozenset()
    suited = (card for card in offered if wish.recipe_id or slot.meal_type in card.meal_types)
    return frozenset(card.id for card in suited if wish.matches(card))


def _pot_of(seat: Seat, seats: Sequence[Seat]) -> int | None:
    """The key of the seat where a kept dish is cooked. None if that is here, or is being chosen again."""
    dish = seat.dish
    if dish is None or seat.allowed is not None:
        return None
    if dish.frozen_id:
        return FROM_THE_FREEZER
    there = [other for other in seats if other.slot.id == dish.cooked_at_id]
    for other in there:
        if other.allowed is None and other.dish and other.dish.recipe_id == dish.recipe_id:
            return other.key
    return None if there else dish.cooked_at_id


def dish_of(card: Card) -> optimiser.Dish:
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
            facts=card.planning,
            swaps=len(card.swaps),
        )
    return dish
