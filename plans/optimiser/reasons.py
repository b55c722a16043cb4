"""A finished week as choices: portions, why each dish is there, and what gave way."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mealplanner.sentences import listed
from mealplanner.vocabulary import HIGH_PROTEIN, KCAL_PER_GRAM, LOW_CARB, label
from plans.optimiser import nutrition
from plans.optimiser.cookings import MAINS, Cooking, overrun, suits, total_minutes, when
from plans.optimiser.problem import Diner, Dish, MealChoice, MealToFill
from plans.optimiser.repeats import REPEAT_DAYS
from plans.optimiser.variety import same_protein, similar
from plans.optimiser.waste import perishable
from plans.optimiser.week import Arrangement

MOST_CLAUSES = 3
MOST_MEALS_NAMED = 2
# So quick that it is worth saying, though nobody asked for speed.
NOTABLE_MINUTES = 20


class Account:
    """Reads a week as it stands. Make a new one after changing the week."""

    def __init__(self, week: Arrangement) -> None:
        self.week = week
        self.dishes = {
            cooking.index: week.dishes[dish_id]
            for cooking in week.cookings
            if (dish_id := week.chosen[cooking.index]) is not None
        }
        self.cooking_of = {meal.key: cooking for cooking in week.cookings for meal in cooking.meals}
        self.days: dict[dt.date, list[tuple[MealToFill, Dish]]] = defaultdict(list)
        self.users: dict[str, list[Cooking]] = defaultdict(list)
        for index, dish in self.dishes.items():
            cooking = week.cookings[index]
            for meal in cooking.meals:
                self.days[meal.date].append((meal, dish))
            for need in () if cooking.cooked_earlier else week.basket.shopping(dish):
                self.users[need.food].append(cooking)
        dates = [meal.date for meal in week.problem.meals]
        self.first, self.last = min(dates), max(dates)
        self.diners = {diner.id: diner for diner in week.problem.diners}
        self._portions: dict[tuple[dt.date, int], dict[int, float]] = {}

    def choice(self, key: int) -> MealChoice:
        cooking = self.cooking_of[key]
        meal = next(meal for meal in cooking.meals if meal.key == key)
        dish = self.dishes.get(cooking.index)
        diners = [self.diners.get(diner, Diner(diner)) for diner in meal.diners]
        if dish is None:
            return MealChoice(key, None, {d.id: d.portion for d in diners}, gave_way=self._why_open(meal))
        portions = {diner.id: self._day_portions(meal.date, diner)[key] for diner in diners}
        missed = list(self._targets_missed(meal, diners))
        if meal is not cooking.meal:
            reason = f"Leftovers from {self._meal_name(cooking.meal)}: nothing more to cook"
            return MealChoice(key, dish.id, portions, cooking.meal.key, reason, " ".join(missed))
        if cooking.cooked_earlier:
            reason = "Leftovers: nothing more to cook"
            return MealChoice(key, dish.id, portions, meal.leftovers_of, reason, " ".join(missed))
        clauses = list(self._merits(cooking, dish, diners))[:MOST_CLAUSES] or [self._shopping(cooking, dish)]
        gave_way = " ".join([*self._rules_bent(cooking, dish), *missed])
        return MealChoice(key, dish.id, portions, None, _sentence("; ".join(clauses)), gave_way)

    def _plates(self, date: dt.date, diner: Diner) -> list[tuple[MealToFill, Dish]]:
        eaten = [(meal, dish) for meal, dish in self.days[date] if diner.id in meal.diners]
        return [(meal, nutrition.plate_of(meal, dish, diner.id, self.week.dishes)) for meal, dish in eaten]

    def _day_portions(self, date: dt.date, diner: Diner) -> dict[int, float]:
        if (date, diner.id) not in self._portions:
            eaten = self._plates(date, diner)
            portions = nutrition.portions_for(diner, [(meal.meal_type, dish) for meal, dish in eaten])
            self._portions[date, diner.id] = {m.key: p for (m, _), p in zip(eaten, portions, strict=True)}
        return self._portions[date, diner.id]

    def _merits(self, cooking: Cooking, dish: Dish, diners: Sequence[Diner]) -> Iterator[str]:
        """What the score rewards in this dish, the weightiest first."""
        meal = cooking.meal
        if meal.wish:
            yield meal.wish
        yield from self._pantry(cooking, dish)
        if len(cooking.meals) > MOST_MEALS_NAMED + 1:
            yield f"makes enough for {len(cooking.meals) - 1} more meals"
        elif len(cooking.meals) > 1:
            yield f"makes enough for {listed([self._meal_name(later) for later in cooking.meals[1:]])}"
        yield from self._liking(dish)
        yield from self._sharing(cooking, dish)
        minutes = total_minutes(dish)
        if minutes and not overrun(dish, meal) and (meal.max_minutes or minutes <= NOTABLE_MINUTES):
            yield f"ready in {_counted(minutes, 'minute')}"
        yield from _balance(dish, diners)

    def _liking(self, dish: Dish) -> Iterator[str]:
        tastes = self.week.problem.tastes
        if (stars := tastes.ratings.get(dish.id, 0)) >= 4:
            yield f"you rated it {round(stars, 1):g} out of 5"
        elif dish.id in tastes.preferred:
            yield "matches what you like"
        elif tastes.because.get(dish.id):
            yield tastes.because[dish.id]
        if dish.id in tastes.own:
            yield "one of your own recipes"

    def _pantry(self, cooking: Cooking, dish: Dish) -> Iterator[str]:
        basket = self.week.basket
        items = [basket.stock[n] for n, _ in sorted(self.week.placing(cooking, dish.id).draw.pantry)]
        due = [(item.food, item.use_by) for item in items if item.use_by and basket.is_due(item)]
        if due:
            yield "uses " + ", and ".join(f"the {food}, due {self._day_name(date)}" for food, date in due[:2])
        elif items:
            yield f"uses {listed([item.food for item in items[:3]])} from your pantry"

    def _sharing(self, cooking: Cooking, dish: Dish) -> Iterator[str]:
        """A bought perishable that another meal uses while it keeps."""
        basket, shared = self.week.basket, []
        for need in filter(perishable, basket.shopping(dish)):
            for other in self.users[need.food]:
                gap = abs(other.day - cooking.day)
                bought = not basket.items_for(need.food, min(cooking.meal.date, other.meal.date))
                if not _is_one_meal(cooking.meal, other.meal) and bought and gap <= (need.keeps_days or 0):
                    # A food that every other meal has is no news.
                    shared.append((len(self.users[need.food]), need.keeps_days, gap, need.food, other.index))
        if shared:
            *_, food, index = min(shared)
            yield f"shares {food} with {self._meal_name(self.week.cookings[index].meal, beside=cooking.meal)}"

    def _shopping(self, cooking: Cooking, dish: Dish) -> str:
        if not dish.needs:
            return f"planned for {label(cooking.meal.meal_type)}"
        own = sum(len(self.users[need.food]) == 1 for need in self.week.basket.shopping(dish))
        return f"adds {_counted(own, 'thing') if own else 'nothing new'} to the shopping"

    def _rules_bent(self, cooking: Cooking, dish: Dish) -> Iterator[str]:
        meal, bookings = cooking.meal, self.week.bookings
        if over := overrun(dish, meal):
            stage = f" to {over.stage}" if over.stage else ""
            if over.minutes is None:
                yield f"The recipe gives no time{stage}, so it may take more than {over.limit} minutes."
            else:
                yield f"Takes {over.minutes} minutes{stage}, over the limit of {over.limit}."
        if meal.wish:
            return
        cook_days = self.week.problem.cook_days
        if cook_days and meal.meal_type in MAINS and meal.date.weekday() not in cook_days:
            yield "Cooked on this day, though it is not one of your cooking days."
        if dish.meal_types and meal.meal_type not in dish.meal_types:
            yield f"Not usually served for {label(meal.meal_type)}."
        # Of two meals that clash, the one that was free to be something else carries the note.
        earlier = [o for o in bookings.cookings[dish.id] if o is not cooking and _noted_on(cooking, o)]
        if earlier:
            nearest = min(earlier, key=lambda other: abs(other.day - cooking.day))
            yield f"Repeats {self._meal_name(nearest.meal)}."
        elif bookings.clashes_outside(dish.id, cooking):
            yield "Also in another plan within seven days."
        elif meal.meal_type in MAINS:
            yield from self._sameness(cooking, dish)

    def _sameness(self, cooking: Cooking, dish: Dish) -> Iterator[str]:
        week = self.week
        for index in week.neighbours[cooking.index]:
            other = week.cookings[index]
            if index not in self.dishes or self.dishes[index] is dish or not _noted_on(cooking, other):
                continue
            pair = week.character(dish.id), week.character(self.dishes[index].id)
            name = self._meal_name(min(other.meals, key=lambda meal: abs(meal.date - cooking.meal.date)))
            if same_protein(*pair):
                yield f"Has the same main protein as {name}."
                return
            if similar(*pair):
                yield f"Rather like {name}."
                return

    def _targets_missed(self, meal: MealToFill, diners: Sequence[Diner]) -> Iterator[str]:
        """Said once a day for each diner, on their largest meal."""
        notes: list[str] = []
        for diner in filter(nutrition.has_target, diners):
            eaten = self._plates(meal.date, diner)
            if meal is max(eaten, key=lambda pair: nutrition.SHARES.get(pair[0].meal_type, 0))[0]:
                portions = list(self._day_portions(meal.date, diner).values())
                notes += _misses(diner, nutrition.intake_of([(m.meal_type, d) for m, d in eaten], portions))
        yield from dict.fromkeys(notes)

    def _why_open(self, meal: MealToFill) -> str:
        problem, kind = self.week.problem, label(meal.meal_type)
        if any(suits(dish, meal, problem) for dish in problem.dishes):
            if not problem.repeats:
                return "Every chosen recipe that suits this meal is already in the plan."
            return f"Every {kind} recipe that suits everyone eating is already planned within seven days."
        if not problem.repeats:
            return f"None of the chosen recipes suits this {kind} and everyone eating it."
        if not meal.allowed or any(meal.meal_type in dish.meal_types for dish in problem.dishes):
            return f"No {kind} recipe in the library suits everyone eating."
        return f"The library has no {kind} recipe to offer."

    def _day_name(self, date: dt.date) -> str:
        """A weekday alone only where it cannot be mistaken for another."""
        if (max(self.last, date) - self.first).days < REPEAT_DAYS:
            return f"{date:%A}"
        return f"{date:%A} {date.day} {date:%B}"

    def _meal_name(self, meal: MealToFill, beside: MealToFill | None = None) -> str:
        day, kind = self._day_name(meal.date), label(meal.meal_type)
        if beside is not None and beside.date == meal.date:
            return f"the day's {kind}"
        return f"{kind} on {day}" if " " in day else f"{day}'s {kind}"


def _balance(dish: Dish, diners: Sequence[Diner]) -> Iterator[str]:
    if dish.calories and dish.carbs_g is not None and any(diner.low_carb for diner in diners):
        energy = KCAL_PER_GRAM * dish.carbs_g / dish.calories
        if energy <= LOW_CARB:
            yield "low in carbs"
    if dish.calories and dish.protein_g and any(d.high_protein or d.protein_g for d in diners):
        energy = KCAL_PER_GRAM * dish.protein_g / dish.calories
        if energy >= HIGH_PROTEIN:
            yield f"{dish.protein_g:.0f} g of protein a serving"


def _is_one_meal(one: MealToFill, other: MealToFill) -> bool:
    return (one.date, one.meal_type) == (other.date, other.meal_type)


def _noted_on(cooking: Cooking, other: Cooking) -> bool:
    def freedom(one: Cooking) -> tuple[object, ...]:
        return not one.meal.wish, one.meal.fixed is None, one.may_repeat, when(one.meal)

    return freedom(cooking) > freedom(other)


def _misses(diner: Diner, intake: nutrition.NutrientSums) -> Iterator[str]:
    if not intake.share:
        return
    calories, protein = (diner.calories or 0) * intake.share, (diner.protein_g or 0) * intake.share
    calories_missed, protein_missed = nutrition.targets_missed(diner, intake)
    if calories_missed:
        yield f"The day's meals come to {intake.calories:,.0f} kcal against a target of {calories:,.0f}."
    if protein_missed:
        yield f"The day's meals give {intake.protein_g:.0f} g of protein against a target of {protein:.0f} g."
    per_gram = KCAL_PER_GRAM / intake.calories
    if diner.low_carb and (share := intake.carbs_g * per_gram) > LOW_CARB + 0.005:
        yield f"Carbs are {share:.0%} of the day's energy; low-carb is {LOW_CARB:.0%} at most."
    if diner.high_protein and (share := intake.protein_g * per_gram) < HIGH_PROTEIN - 0.005:
        least = HIGH_PROTEIN
        yield f"Protein is {share:.0%} of the day's energy; high-protein is {least:.0%} or more."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
