"""A question, and the meals that it is about."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from mealplanner.households.models import Member
from mealplanner.sentences import listed
from mealplanner.vocabulary import DAYS, label
from plans.calendar.gaps import waiting_drafts
from plans.chat import named_dishes
from plans.editing.editor import Editor
from plans.meals.scope import Scope
from plans.meals.week import Meal, Week
from plans.models import day_of

# How far from today a dish is looked for, when no meal in view has it.
NEARBY = dt.timedelta(days=35)


@dataclass
class Asked:
    editor: Editor
    day: str | None
    date: dt.date | None
    meal_type: str | None
    members: list[Member]
    subject: str

    @property
    def names_a_day(self) -> bool:
        return bool(self.day or self.date)

    @cached_property
    def in_view(self) -> list[Meal]:
        return self._of_the_type(Week(self.editor.scope.reread()).meals)

    @cached_property
    def on_date(self) -> dt.date:
        """Today, if no day is named. A weekday that is not in view is the next one."""
        today = self.editor.household.today
        if self.date or not self.day:
            return self.date or today
        shown = [date for date in self.editor.scope.dates if day_of(date) == self.day]
        coming = today + dt.timedelta(days=(DAYS.index(self.day) - today.weekday()) % 7)
        return next((date for date in shown if date >= today), shown[-1] if shown else coming)

    @cached_property
    def that_day(self) -> list[Meal]:
        """A plan's own meals where it has them, and otherwise the calendar's."""
        own = [meal for meal in self.in_view if meal.slot.date == self.on_date and not meal.slot.is_set_aside]
        return own or self._of_the_type(Week(Scope(self.editor.household, self.on_date, self.on_date)).meals)

    @cached_property
    def with_the_subject(self) -> list[Meal]:
        """Those in view that have the dish, else the accepted ones to come, else the latest that had it."""
        if shown := self._having_it(self.in_view):
            return shown
        household = self.editor.household
        nearby = self._having_it(
            Week(Scope(household, household.today - NEARBY, household.today + NEARBY)).meals
        )
        return [meal for meal in nearby if meal.slot.date >= household.today] or nearby[-1:]

    @property
    def is_about_a_dish(self) -> bool:
        return bool(self.subject) and not self.names_a_day

    @property
    def meals(self) -> list[Meal]:
        """The first with the dish that is named, or else the day's."""
        return self.with_the_subject[:1] if self.is_about_a_dish else self.that_day

    @property
    def nothing_planned(self) -> str:
        date, meal = self.on_date, f"{label(self.meal_type)} on " if self.meal_type else ""
        nothing = f"Nothing is planned for {meal}{date:%A} {date.day} {date:%B}."
        drafted = listed([each.title for each in self._drafted() if each.slot.date == date])
        return f"{nothing} A draft that is not accepted yet has {drafted}." if drafted else nothing

    def name_of(self, meal: Meal) -> str:
        return self.editor.name_of(meal.slot)

    def without_a_recipe(self, meal: Meal) -> str:
        """Why nothing can be said of its dishes. Empty if it has some."""
        slot, name = meal.slot, self.name_of(meal)
        if not slot.enabled:
            return f"{name} is skipped{f': {slot.note}' if slot.note else ''}."
        if slot.words:
            return f"{name} is “{slot.words}”, which has no recipe to check."
        return "" if meal.dishes else f"{name} is open: nothing is planned yet."

    def _drafted(self) -> list[Meal]:
        """The meals of the latest draft that waits for the day."""
        drafts = waiting_drafts(self.editor.household).filter(slots__date=self.on_date)
        draft = drafts.order_by("id").last()
        meals = Week(Scope.of_plan(draft)).meals if draft else []
        return [meal for meal in self._of_the_type(meals) if meal.slot.is_planned]

    def _of_the_type(self, meals: list[Meal]) -> list[Meal]:
        return [meal for meal in meals if self.meal_type in (None, meal.slot.meal_type)]

    def _having_it(self, meals: list[Meal]) -> list[Meal]:
        on = [meal for meal in meals if meal.slot.is_on]
        named = named_dishes.called(self.subject, (served.card for meal in on for served in meal.dishes))
        return [meal for meal in on if any(served.card in named for served in meal.dishes)]
