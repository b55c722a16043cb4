"""Which days and meals some marks name."""

import datetime as dt
from typing import NamedTuple

from mealplanner.sentences import listed
from mealplanner.vocabulary import DAYS, label
from plans.language.marks import Clause
from plans.language.scene import PlannedMeal, Scene, Unclear, WhichMeal
from plans.language.vocabulary import ASKED_AS, LISTS
from recipes.foods import Catalogue, phrase_key

BETWEEN_TWO = (",", "and", "or", "to", "with", "into", "instead of", "in place of")
_ORDINALS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


def weekdays_in(clause: Clause) -> list[str]:
    days: list[str] = []
    for named in clause.values("day"):
        first, _, last = named.partition("..")
        if first in DAYS and last in DAYS:
            from_first = (DAYS * 2)[DAYS.index(first) :]
            named = " ".join(from_first[: from_first.index(last) + 1])
        days += named.replace("..", " ").split()
    return [day for day in dict.fromkeys(days) if day in DAYS]


def day_named(date: dt.date) -> str:
    return f"{DAYS[date.weekday()].title()} {date.day} {date:%B}"


class Target(NamedTuple):
    date: dt.date
    meal_type: str = ""

    def overlaps(self, other: "Target | PlannedMeal") -> bool:
        either_is_whole = not (self.meal_type and other.meal_type)
        return self.date == other.date and (either_is_whole or self.meal_type == other.meal_type)


def _mentions(clause: Clause) -> list[Clause]:
    """The items of a list of meals, each with at most one day, meal and dish: "Thursday lunch"."""
    mentions = [Clause([])]
    for mark in clause.marks:
        same_part = ("day", "near_day") if mark.kind in ("day", "near_day") else (mark.kind,)
        said_before = [each for each in mentions[-1].of(*same_part) if each.value != mark.value]
        if mark.text in BETWEEN_TWO or (said_before and mark.is_a("WHEN")):
            mentions.append(Clause([]))
        if mark.is_a("WHEN", "which"):
            mentions[-1].marks.append(mark)
    return [mention for mention in mentions if mention.of("WHEN")]


def _keys(words: str) -> set[str]:
    return set(phrase_key(ASKED_AS.get(words, words)).split())


class Calendar:
    def __init__(self, scene: Scene, catalogue: Catalogue) -> None:
        self.scene, self.catalogue = scene, catalogue
        self.dates = sorted({meal.date for meal in scene.meals})
        self._titles = {meal: set(phrase_key(meal.title).split()) for meal in scene.meals}
        self._words = {meal: title.union(map(phrase_key, meal.words)) for meal, title in self._titles.items()}

    def arguments(self, target: Target, prefix: str = "") -> dict[str, str]:
        arguments = {"day": DAYS[target.date.weekday()]}
        if [date for date in self.dates if date.weekday() == target.date.weekday()] != [target.date]:
            arguments["date"] = target.date.isoformat()
        if target.meal_type:
            arguments["meal_type"] = target.meal_type
        return {prefix + name: value for name, value in arguments.items()}

    def in_words(self, target: Target) -> str:
        """Words that are read back as this meal."""
        words = DAYS[target.date.weekday()].title()
        if "date" in self.arguments(target):
            words += f" {target.date.day}{_ORDINALS.get(target.date.day, 'th')}"
        return f"{words} {label(target.meal_type)}".strip()

    def meal_types(self, date: dt.date) -> list[str]:
        return [meal.meal_type for meal in self.scene.meals if meal.date == date]

    def titled(self, words: str) -> list[PlannedMeal]:
        keys = _keys(words)
        return [meal for meal, title in self._titles.items() if keys and keys <= title]

    def dishes(self, words: str) -> list[PlannedMeal]:
        """The meals with these words in their title, or else among their foods and tags."""
        keys, food = _keys(words), self.catalogue.find(words)
        holding = [meal for meal, held in self._words.items() if keys and keys <= held]
        named = [meal for meal in self.scene.meals if food and food.name in meal.words]
        return self.titled(words) or holding or named

    def targets(self, clause: Clause, tense: str) -> list[Target]:
        """In the order named. With a `tense`, as in intents.toml, "yesterday" need not be in view."""
        mentions, targets = _mentions(clause), []
        each_dates = [self._dates(mention, tense) for mention in mentions]
        # A day or a meal that is said once holds for a whole list: "lunch on Monday and Friday".
        shared_dates, meals = next(filter(None, each_dates), []), clause.of("meal")
        for mention, dates in zip(mentions, each_dates, strict=True):
            own = mention.values("meal") or ["dinner"] * mention.says(*LISTS["at_dinner"])
            if mention.of("named"):
                targets += self._meals_with(mention.of("named")[0].value, dates, own[:1], tense)
            else:
                meal_type = own[0] if own else meals[0].value if len(meals) == 1 else ""
                targets += self._planned(dates or shared_dates or [each.date for each in targets], meal_type)
        named = {target.date for target in targets if target.meal_type}
        return [each for each in dict.fromkeys(targets) if each.meal_type or each.date not in named]

    def _dates(self, mention: Clause, tense: str) -> list[dt.date]:
        which = [*mention.values("which"), tense][0]
        found: list[dt.date] = []
        for mark in [*mention.of("day", "near_day"), *mention.of("date")]:
            first, _, last = mark.value.partition("..")
            dates = self._dates_of(first, which, self.scene.today)
            if dates and last and (ends := self._dates_of(last, "", dates[0])):
                dates = [date for date in self.dates if dates[0] <= date <= ends[-1]]
            if not dates:
                span = " to ".join(map(day_named, self.dates[:1] + self.dates[-1:]))
                raise Unclear(f"“{mention.typed}” is not in this plan, {span}. Which day do you mean?")
            if found and mark.kind == "date" and dates[0].weekday() != found[0].weekday():
                raise Unclear(f"That date is {day_named(dates[0])}. Which day do you mean?")
            found = dates
        return found

    def _dates_of(self, value: str, which: str, since: dt.date) -> list[dt.date]:
        """`value` is weekdays, a date such as "9th" or "9th jan", or a number of days from today."""
        if value[-1].isdigit():
            date = self.scene.today + dt.timedelta(int(value))
            return [date] if date in self.dates or which in ("past", "last", "any") else []
        if value[0].isdigit():
            day, _, month = value.partition(" ")
            dates = [date for date in self.dates if str(date.day) == day[:-2]]
            return [date for date in dates if month in ("", f"{date:%b}".lower())][:1]
        if len(value.split()) == len(DAYS):
            return [date for date in self.dates if date >= since]
        return sorted(date for day in value.split() for date in self._weekday(day, which, since)[:1])

    def _weekday(self, day: str, which: str, since: dt.date) -> list[dt.date]:
        """The dates that a weekday may mean, likeliest first."""
        dates = [date for date in self.dates if DAYS[date.weekday()] == day]
        next_week = [date for date in dates if (date - since).days >= 7 - since.weekday()]
        gone = [date for date in reversed(dates) if date <= since]
        latest = [since - dt.timedelta((since.weekday() - DAYS.index(day)) % 7)]
        by_which = {"past": gone or dates or latest, "last": gone or dates[1:] or latest}
        by_which |= {"next": next_week, "next_week": next_week, "first": dates, "second": dates[1:]}
        return by_which.get(which, [date for date in dates if date >= since] or gone)

    def _planned(self, dates: list[dt.date], meal_type: str) -> list[Target]:
        if not dates:
            raise Unclear(f"Which day's {label(meal_type)} do you mean?")
        for date in dates:
            if date in self.dates and meal_type not in ("", *self.meal_types(date)):
                names = [label(each) for each in self.meal_types(date)]
                lack = f"{day_named(date)} has no {label(meal_type)} in this plan, only {listed(names)}."
                raise Unclear(f"{lack} Which meal do you mean?", map(str.capitalize, names))
        return [Target(date, meal_type) for date in dates]

    def _meals_with(self, dish: str, dates: list[dt.date], meal_types: list[str], tense: str) -> list[Target]:
        meals = [meal for meal in self.dishes(dish) if meal_types in ([], [meal.meal_type])]
        meals = [meal for meal in meals if not dates or meal.date in dates]
        meals = [meal for meal in meals if tense == "past" and meal.date <= self.scene.today] or meals
        targets = [Target(meal.date, meal.meal_type) for meal in meals]
        if not meals:
            where = f"on {day_named(dates[0])}" if dates else "in this plan"
            raise WhichMeal(f"I can't find “{dish}” {where}. Which day do you mean?")
        if len(meals) > max(len(dates), 1):
            options = " or ".join(f"{meal.title} ({day_named(meal.date)})" for meal in meals[:6])
            raise WhichMeal(f"Which do you mean: {options}?", map(self.in_words, targets[:6]))
        return targets
