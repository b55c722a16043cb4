"""The coming days on which a recipe, or a meal that was not cooked, could go."""

import datetime as dt
from dataclasses import dataclass, replace

from mealplanner.errors import Conflict, NotFound
from mealplanner.households.models import Household
from mealplanner.vocabulary import MEAL_TYPES_BY_COUNT
from plans.calendar.accepted import upcoming_plans
from plans.editing import dishes, meals
from plans.editing.editor import Editor
from plans.inputs import MoveRequest, NewDish, NewMeal, Placing
from plans.meals.scope import Scope
from plans.meals.week import Meal, Week
from plans.models import Dish, MealPlan, Slot
from recipes.foods import Profile, Verdict, check, swaps_in_brief
from recipes.library.cards import Card
from recipes.library.eaters import everyone_in
from recipes.library.swapped import mended_recipe
from recipes.models import Recipe

REST_OF_A_FORTNIGHT = dt.timedelta(days=13)


@dataclass(frozen=True)
class Time:
    """One meal time. It has no `meal` if no plan holds it."""

    date: dt.date
    meal: Meal | None

    @property
    def is_free(self) -> bool:
        """A skipped meal is not: people are out then."""
        return self.meal is None or (self.meal.slot.enabled and not self.meal.slot.is_planned)

    @property
    def is_settled(self) -> bool:
        return bool(self.meal and (self.meal.slot.locked or self.meal.slot.cooked))


@dataclass(frozen=True)
class Place:
    time: Time
    has_it: bool
    as_main: Verdict
    as_side: Verdict | None  # None where there is no dish for it to go with.
    swaps: str = ""  # In brief. The verdicts are on the recipe as it is cooked with them.


@dataclass(frozen=True)
class Places:
    """Where a recipe could go in a draft, or with no plan on the calendar."""

    plan: MealPlan | None
    recipe: Recipe
    meal_type: str
    rows: list[Place]

    @property
    def has_swaps(self) -> bool:
        return any(row.swaps for row in self.rows)

    @property
    def doubts(self) -> list[str]:
        """What a person must confirm before it goes in."""
        verdicts = [verdict for row in self.rows for verdict in (row.as_main, row.as_side) if verdict]
        unverified = [verdict for verdict in verdicts if verdict.status == "unverified"]
        return list(dict.fromkeys(reason.message for verdict in unverified for reason in verdict.reasons))


def usual_meal_type(recipe: Recipe) -> str:
    return next((each for each in MEAL_TYPES_BY_COUNT if each in recipe.meal_types), "dinner")


def places_for(household: Household, recipe: Recipe, meal_type: str | None = None) -> list[Places]:
    """In the newest draft, if there is one, and on the calendar."""
    if recipe.archived:
        return []
    draft = upcoming_plans(household).filter(status=MealPlan.Status.DRAFT).order_by("-id").first()
    scopes = [Scope.of_plan(draft)] if draft else []
    scopes.append(_fortnight(household))
    found = [_places_in(Week(scope), recipe, meal_type or usual_meal_type(recipe)) for scope in scopes]
    return [places for places in found if places.rows]


def other_days_for(household: Household, slot: Slot) -> list[Time]:
    times = _times(Week(_fortnight(household)), slot.meal_type)
    return [time for time in times if time.date != slot.date and not time.is_settled]


def scope_of_place(household: Household, asked: Placing) -> Scope:
    if asked.date:
        return Scope.of_week(household, household.week_start_of(asked.date))
    slot = Slot.objects.filter(household=household, id=asked.slot_id or 0).first()
    if slot is None:
        raise NotFound("There is no such meal.")
    return Scope.of_plan_id(household, slot.plan_id)


def place_recipe(editor: Editor, recipe: Recipe, asked: Placing) -> Slot:
    """Placing it where it is already changes nothing."""
    confirm, use_swaps = asked.confirm_unverified, asked.use_swaps
    if confirm:
        meals.refuse_if_changed(editor, recipe.id, shown=asked.checked_at)
    if asked.date:
        _refuse_if_past(editor, asked.date)
        meal = NewMeal(
            date=asked.date,
            meal_type=asked.meal_type,
            recipe_id=recipe.id,
            confirm_unverified=confirm,
            use_swaps=use_swaps,
        )
        return meals.add_meal(editor, meal)
    slot = editor.slot(asked.slot_id or 0)
    if slot.is_planned and slot.dish_of(recipe.id):
        return slot
    if slot.is_over(editor.household.today):
        raise Conflict(f"{editor.name_of(slot)} is over. Choose another day.")
    meals.refuse_if_locked(editor, slot)
    meals.refuse_if_not_as_shown(editor, slot, asked.shown)
    if asked.role == Dish.Role.SIDE:
        dishes.add_dish(
            editor, slot, NewDish(recipe_id=recipe.id, confirm_unverified=confirm, use_swaps=use_swaps)
        )
    else:
        meals.pick_recipe(editor, slot, recipe.id, confirm_unverified=confirm, use_swaps=use_swaps)
    return slot


def move_uncooked(editor: Editor, slot: Slot, date: dt.date, *, shown_there: str | None) -> Slot:
    """Returns where it went. A meal that was there takes its place, as the one that was not cooked."""
    _refuse_if_past(editor, date)
    target = editor.slot_at(date, slot.meal_type)
    meals.refuse_if_not_as_shown(editor, target, shown_there)
    if target.cooked:
        raise Conflict(f"{editor.name_of(target)} is cooked already. Choose another day.")
    meals.move_to(editor, slot, MoveRequest(to_date=date))
    return target


def _refuse_if_past(editor: Editor, date: dt.date) -> None:
    if date < editor.household.today:
        raise Conflict("That day has passed. Choose another.")


def _fortnight(household: Household) -> Scope:
    return Scope(household, household.today, household.today + REST_OF_A_FORTNIGHT)


def _times(week: Week, meal_type: str) -> list[Time]:
    by_date = {meal.slot.date: meal for meal in week.meals if meal.slot.meal_type == meal_type}
    dates = by_date if week.plan else week.scope.dates
    return [Time(date, by_date.get(date)) for date in dates if date >= week.household.today]


def _places_in(week: Week, recipe: Recipe, meal_type: str) -> Places:
    table, everyone = week.table, everyone_in(week.household)
    card = replace(Card.of(recipe), recipe=recipe)
    for_everyone = mended_recipe(recipe, everyone, table.catalogue) or recipe
    on_an_empty_day = check(Profile.from_json(for_everyone.profile), everyone, table.catalogue)

    def place(time: Time) -> Place:
        if time.meal is None:
            return Place(time, False, on_an_empty_day, None, for_everyone.swaps_in_brief)
        slot = time.meal.slot
        has_dishes = slot.enabled and bool(slot.dishes)
        side = Dish(role=Dish.Role.SIDE)
        as_main, as_side = table.fitted(slot, card), table.fitted(slot, card, side)
        return Place(
            time,
            has_dishes and bool(slot.dish_of(recipe.id)),
            table.verdict(slot, as_main.profile),
            table.verdict(slot, as_side.profile, side) if has_dishes else None,
            swaps_in_brief(as_main.swaps or as_side.swaps),
        )

    return Places(week.plan, recipe, meal_type, [place(time) for time in _times(week, meal_type)])
