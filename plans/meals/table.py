"""Who is at the table for each meal of a plan, and so what may be served there."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from django.utils import timezone

from mealplanner.errors import Conflict
from mealplanner.households.models import Household, Member
from mealplanner.sentences import listed
from plans.meals.children import child_faults, likes_heat
from plans.meals.confirmations import Confirmations, UncheckedPart
from plans.meals.rules import Rules, TimeLimits
from plans.meals.seating import diners_of, servings_of_dish
from plans.models import Dish, MealPlan, Slot
from recipes.foods import (
    Eater,
    Profile,
    Reason,
    Swap,
    Verdict,
    check,
    check_plate,
    keeps_foods_apart,
    promised_by,
)
from recipes.library.cards import Card, cards, cards_at
from recipes.library.eaters import eaters, members_of, preferences_of
from recipes.library.knowledge import catalogue_for
from recipes.library.ratings import never_again
from recipes.library.swapped import mended_cards, swapped_card
from recipes.models import Recipe

# A person's pick is served as they chose it, and what is cooked already cannot be changed.
_SERVED_AS_GIVEN = (Dish.Source.MANUAL, Dish.Source.LEFTOVERS, Dish.Source.FREEZER)


class Refused(Conflict):
    """The gate would not let a recipe into a slot."""

    def __init__(self, title: str, verdict: Verdict, swaps: Sequence[Swap] = ()) -> None:
        """`swaps` are those that would let it in."""
        reasons = [reason.message for reason in verdict.reasons]
        message, fields = f"{title} cannot be served. {' '.join(reasons[:3])}", {"recipe_id": reasons}
        if swaps:
            fields["use_swaps"] = [str(swap) for swap in swaps]
            message += f" It would fit with {listed(fields['use_swaps'])}."
        super().__init__(message, fields=fields)
        self.swaps = tuple(swaps)
        self.code = verdict.status
        self.verdict = verdict


class Table:
    """Reads the household once. Make a new one to see later changes.

    Where a method takes a `dish`, the default is the slot's first main, or the main that it would get.
    """

    def __init__(self, household: Household) -> None:
        self.household = household
        self.members = list(members_of(household.id))
        self.preferences = list(preferences_of(household.id))
        self.catalogue = catalogue_for(household.id)
        self._confirmations = Confirmations(household.id)
        self._rules: dict[int, Rules] = {}
        self._eaters: dict[tuple[int, ...], list[Eater]] = {}
        self._cards: dict[int, Card] = {}

    @cached_property
    def unwanted(self) -> frozenset[int]:
        return never_again(self.household.id)

    def rules(self, plan: MealPlan) -> Rules:
        if plan.id not in self._rules:
            self._rules[plan.id] = Rules(plan, self.catalogue)
        return self._rules[plan.id]

    def card(self, dish: Dish) -> Card:
        """The recipe as this dish cooks it."""
        return self.with_swaps(self.original(dish), dish.swaps)

    def original(self, dish: Dish) -> Card:
        if dish.recipe_id not in self._cards:
            self.read_cards([dish])
        return self._cards[dish.recipe_id]

    def read_cards(self, dishes: Iterable[Dish]) -> None:
        """One query at most, where `card` would take one for each."""
        if unread := {dish.recipe_id for dish in dishes} - self._cards.keys():
            self.remember(cards(Recipe.objects.filter(id__in=unread)))

    def with_swaps(self, card: Card, stored: Sequence[Mapping[str, str]]) -> Card:
        """An unswapped card with the swaps of a dish or of frozen portions."""
        if not stored:
            return card
        recipe = card.recipe or cards_at({card.id: card.updated_at}, whole=True)[card.id].recipe
        assert recipe
        return swapped_card(recipe, Swap.all_from(stored), self.catalogue)

    def fitted(self, slot: Slot, card: Card, dish: Dish | None = None) -> Card:
        """The card with the swaps that let it in. Itself, if it fits, cannot be mended or has swaps."""
        return self.fitted_to_all([(slot, dish)], card)

    def fitted_to_all(self, places: Sequence[tuple[Slot, Dish | None]], card: Card) -> Card:
        """As `fitted`, for one cooking that several meals eat."""
        return self.each_fitted(places, [card])[0]

    def each_fitted(self, places: Sequence[tuple[Slot, Dish | None]], offered: Sequence[Card]) -> list[Card]:
        people = dict.fromkeys(eater for slot, dish in places for eater in self.eaters(slot, dish))
        mended = {
            id: card
            for id, card in mended_cards(offered, list(people), self.catalogue).items()
            if all(self.verdict(slot, card.profile, dish).fits for slot, dish in places)
        }
        return [mended.get(card.id, card) for card in offered]

    def remember(self, found: Iterable[Card]) -> None:
        """Saves `card` a query for each of these."""
        self._cards |= {card.id: card for card in found if not card.swaps}

    def diners(self, slot: Slot, dish: Dish | None = None) -> list[Member]:
        return diners_of(dish or slot.main or Dish(), slot, self.members)

    def eaters(self, slot: Slot, dish: Dish | None = None) -> list[Eater]:
        return self._eaters_of(self.diners(slot, dish), slot.plan)

    def servings(self, slot: Slot, dish: Dish | None = None) -> float:
        return servings_of_dish(dish or slot.main or Dish(), slot, self.members)

    def time_limits(self, slot: Slot) -> TimeLimits:
        return self.rules(slot.plan).time_limits(slot.day, self.household.weekday_minutes.get(slot.day))

    def verdict(self, slot: Slot, profile: Profile, dish: Dish | None = None) -> Verdict:
        """On a recipe in the place of `dish`: for its eaters, and beside the rest of each one's plate."""
        verdict = check(profile, self.eaters(slot, dish), self.catalogue)
        clashes = [
            reason
            for diner, beside in self._plates(slot, dish)
            for reason in check_plate(profile, beside, self._eaters_of([diner], slot.plan), self.catalogue)
        ]
        return Verdict("blocked", tuple(dict.fromkeys([*clashes, *verdict.reasons]))) if clashes else verdict

    def ruled_out(self, slot: Slot, words: str) -> list[Reason]:
        """The gate's reasons against the foods that a dish's name or description promises."""
        reasons = self.verdict(slot, promised_by(words, self.catalogue)).reasons
        return [reason for reason in reasons if reason.kind != "unknown"]

    def objections(self, slot: Slot, card: Card, dish: Dish | None = None) -> list[str]:
        """Why the planner may not choose this recipe by itself, even with swaps."""
        return self.objections_as_cooked(slot, self.fitted(slot, card, dish), dish)

    def objections_as_cooked(self, slot: Slot, card: Card, dish: Dish | None = None) -> list[str]:
        """For leftovers and frozen portions, which can have no swaps but those of their card."""
        faults = [reason.message for reason in self.verdict(slot, card.profile, dish).reasons]
        faults += self._unsuitable(card, self.diners(slot, dish), self.rules(slot.plan))
        if card.id in self.unwanted:
            faults.append("You said never again to it.")
        if any(other.recipe_id == card.id for other in _others(slot, dish)):
            faults.append("The meal has it already.")
        return faults

    def allowed(
        self, slots: Sequence[Slot], offered: Sequence[Card], dishes: Mapping[int, Dish] | None = None
    ) -> dict[int, frozenset[int]]:
        """For each slot, the ids of the recipes with no objections. `dishes` is by slot id."""
        by_company: dict[tuple[int, ...], list[Card]] = {}
        allowed = {}
        for slot in slots:
            dish = (dishes or {}).get(slot.id)
            company = (slot.plan_id, *(diner.id for diner in self.diners(slot, dish)))
            if company not in by_company:
                by_company[company] = self._fitting(offered, self.diners(slot, dish), slot.plan)
            fitting = by_company[company]
            others = _others(slot, dish)
            if others and any(keeps_foods_apart(eater, self.catalogue) for eater in self.eaters(slot, dish)):
                fitting = [card for card in fitting if self.verdict(slot, card.profile, dish).fits]
            allowed[slot.id] = frozenset(card.id for card in fitting) - {other.recipe_id for other in others}
        return allowed

    def admits(self, slot: Slot, dish: Dish, card: Card | None = None) -> bool:
        """It fits, or is unverified in ways that a person has accepted. `card` asks of another recipe."""
        card = card or self.card(dish)
        verdict = self.verdict(slot, card.profile, dish)
        if verdict.status != "unverified":
            return verdict.fits
        return self._confirmations.cover(dish.confirmation_id, self._doubts(slot, dish, card), slot.plan_id)

    def misfits(self, slot: Slot) -> list[Dish]:
        return [dish for dish in slot.dishes if self.diners(slot, dish) and not self.admits(slot, dish)]

    def admit(self, slot: Slot, dish: Dish, *, confirm_unverified: bool = False) -> None:
        """For a dish that is in the slot already, when it has moved or its eaters have changed."""
        if not self.diners(slot, dish) or self.admits(slot, dish):
            return
        card = self.card(dish)
        verdict = self.verdict(slot, card.profile, dish)
        if not (confirm_unverified and verdict.status == "unverified"):
            raise Refused(card.title, verdict, self._on_offer(slot, dish))
        dish.confirmation_id = self._confirmations.record(slot.plan, self._doubts(slot, dish, card))

    def serve(
        self,
        slot: Slot,
        card: Card,
        dish: Dish | None = None,
        *,
        source: str,
        confirm_unverified: bool = False,
    ) -> Dish:
        """Gives a dish this recipe, if the gate admits it. The caller saves the slot, or gives up.

        A swapped card keeps its swaps. Any other gets those that it needs, if the planner chose it.
        """
        dish = dish or slot.main or Dish()
        if any(other.recipe_id == card.id for other in _others(slot, dish)):
            raise Conflict(f"{slot} has {card.title} already.")
        self.remember([card])
        if source not in _SERVED_AS_GIVEN:
            card = self.fitted(slot, card, dish)
        dish.swaps = [swap.to_json() for swap in card.swaps]
        dish.recipe_id, dish.source, dish.cooked_at_id, dish.confirmation_id = card.id, source, None, None
        dish.spare, dish.frozen_id = 0, None
        if not any(dish is other for other in slot.dishes):
            slot.dishes = mains_first([*slot.dishes, dish])
        self.admit(slot, dish, confirm_unverified=confirm_unverified)
        slot.words = ""
        if dish is slot.main:
            _forget_main(slot)
            slot.assigned_at = timezone.now()
        return dish

    def remove(self, slot: Slot, dish: Dish | None = None, *, why: str = "") -> None:
        dish = dish or slot.main
        if dish is slot.main:
            _forget_main(slot, why=why)
        slot.dishes = [other for other in slot.dishes if other is not dish]

    def clear(self, slot: Slot, *, why: str = "") -> None:
        slot.dishes, slot.words = [], ""
        _forget_main(slot, why=why)

    def _eaters_of(self, diners: Sequence[Member], plan: MealPlan) -> list[Eater]:
        ids = tuple(diner.id for diner in diners)
        if ids not in self._eaters:
            self._eaters[ids] = eaters(diners, self.preferences)
        return [*self._eaters[ids], self.rules(plan).eater]

    def _fitting(self, offered: Sequence[Card], diners: list[Member], plan: MealPlan) -> list[Card]:
        """As they would be cooked."""
        people, rules = self._eaters_of(diners, plan), self.rules(plan)
        wanted = [card for card in offered if card.id not in self.unwanted]
        fitting: list[Card] = []
        unfit: list[Card] = []
        for card in wanted:
            (fitting if check(card.profile, people, self.catalogue).fits else unfit).append(card)
        fitting += mended_cards(unfit, people, self.catalogue).values()
        return [card for card in fitting if not self._unsuitable(card, diners, rules)]

    def _unsuitable(self, card: Card, diners: Sequence[Member], rules: Rules) -> list[str]:
        """The objections that bind the planner and not a person's own pick."""
        faults = [*rules.tag_faults(card), *rules.cost_faults(card)]
        if card.planning.hot or card.planning.high_mercury:
            heat_is_liked = likes_heat(self.preferences, rules.wishes)
            faults += child_faults(card.planning, diners, heat_is_liked=heat_is_liked)
        return faults

    def _on_offer(self, slot: Slot, dish: Dish) -> tuple[Swap, ...]:
        return () if dish.is_cooked_already else self.fitted(slot, self.original(dish), dish).swaps

    def _plates(self, slot: Slot, dish: Dish | None) -> list[tuple[Member, list[Profile]]]:
        """Each eater of the dish who has other dishes too, with those."""
        others = [(self.card(other).profile, self.diners(slot, other)) for other in _others(slot, dish)]
        if not others:
            return []
        plates = [
            (diner, [profile for profile, its_diners in others if diner in its_diners])
            for diner in self.diners(slot, dish)
        ]
        return [(diner, beside) for diner, beside in plates if beside]

    def _doubts(self, slot: Slot, dish: Dish, card: Card) -> list[UncheckedPart]:
        """For a recipe that is not blocked, since then every reason is a doubt."""
        return [
            UncheckedPart(eater, reason.place, reason.line)
            for eater in self.eaters(slot, dish)
            for reason in check(card.profile, [eater], self.catalogue).reasons
        ]


def mains_first(dishes: Iterable[Dish]) -> list[Dish]:
    return sorted(dishes, key=lambda dish: not dish.is_main)


def _others(slot: Slot, dish: Dish | None) -> list[Dish]:
    dish = dish or slot.main
    return [other for other in slot.dishes if other is not dish]


def _forget_main(slot: Slot, *, why: str = "") -> None:
    """All that the slot said of the main that it had."""
    slot.assigned_at = slot.cooked = None
    slot.reasoning, slot.caveat, slot.portions = "", why, {}
