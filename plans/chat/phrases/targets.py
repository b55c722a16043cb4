"""Which of the plan's meals a clause is about."""

import datetime as dt
import re
from dataclasses import dataclass, field, replace

from mealplanner.sentences import listed
from mealplanner.vocabulary import DAYS, label
from plans.chat.phrases import patterns
from plans.chat.phrases.patterns import Role
from plans.chat.phrases.words import ChatWord
from plans.language.scene import PlannedMeal, Scene, Unclear
from plans.wishes.patterns import DAYS_OF
from recipes.foods import Catalogue, phrase_key

_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_UNTIL = frozenset({"through", "thru", "until", "till"})
_BETWEEN_TWO = frozenset({"to", "with", "for", "into", "instead of", "in place of"})


@dataclass(frozen=True)
class Target:
    date: dt.date
    meal_type: str = ""

    def overlaps(self, other: "Target") -> bool:
        return self.date == other.date and (
            self.meal_type == other.meal_type or not (self.meal_type and other.meal_type)
        )


@dataclass
class _Mention:
    """One item of a list of meals: "Thursday lunch", "the risotto"."""

    link: str = ""
    dates: list[dt.date] = field(default_factory=list)
    meal_type: str = ""
    meal_first: bool = False
    dish: ChatWord | None = None


class Calendar:
    def __init__(self, scene: Scene, catalogue: Catalogue) -> None:
        self._scene, self._catalogue = scene, catalogue
        self._dates = sorted({meal.date for meal in scene.meals})

    def arguments(self, target: Target, prefix: str = "") -> dict[str, str]:
        arguments = {"day": DAYS[target.date.weekday()]}
        if sum(date.weekday() == target.date.weekday() for date in self._dates) > 1:
            arguments["date"] = target.date.isoformat()
        if target.meal_type:
            arguments["meal_type"] = target.meal_type
        return {prefix + name: value for name, value in arguments.items()}

    def targets(self, words: list[ChatWord], *, ranges: bool, near: dt.date | None = None) -> list[Target]:
        """In the order named. With `ranges`, "Monday to Friday" is five days. `near` stands in for a day."""
        mentions = self._mentions(words, ranges=ranges)
        self._share(mentions, near)
        targets = []
        for mention in mentions:
            if mention.dish:
                targets += self._dish_targets(mention.dish, mention)
            elif not mention.dates:
                raise Unclear(f"Which day's {label(mention.meal_type)} do you mean?")
            else:
                targets += [self._planned(date, mention.meal_type) for date in mention.dates]
        return list(dict.fromkeys(targets))

    def _mentions(self, words: list[ChatWord], *, ranges: bool) -> list[_Mention]:
        mentions: list[_Mention] = []
        link = which = ""
        for word in words:
            if word.role not in patterns.TARGETS:
                link = _link_after(word, link)
                which = word.text if word.role is Role.WHICH else which
                continue
            last = mentions[-1] if mentions else None
            if last and last.dates and word.role is Role.DAY:
                if link in _UNTIL or (link == "to" and ranges):
                    end = self._days(word, which, since=last.dates[-1])[-1]
                    last.dates = self._between(last.dates[0], end) or [end]
                    link = which = ""
                    continue
                if not link and word.text[0].isdigit():
                    last.dates = self._agreed(last.dates[0], self._days(word, ""))
                    continue
            if last is None or _opens_another(last, word, link):
                last = _Mention(link)
                mentions.append(last)
            self._fill_in(last, word, which, from_today=last is mentions[0] and link in _UNTIL)
            link, which = "", "" if word.role is Role.DAY else which
        if which:
            raise Unclear(f"Which day do you mean by “{which}”? Say “next Monday”, or a date: “the 9th”.")
        return mentions

    def _fill_in(self, mention: _Mention, word: ChatWord, which: str, *, from_today: bool) -> None:
        if word.role is Role.DAY:
            mention.dates = self._days(word, which)
            if from_today:
                mention.dates = self._between(self._scene.today, mention.dates[-1]) or mention.dates
            mention.meal_type = mention.meal_type or ("dinner" if word.text == "tonight" else "")
        elif word.role is Role.MEAL:
            mention.meal_type, mention.meal_first = word.value, not mention.dates
        else:
            mention.dish = word

    def _between(self, first: dt.date, last: dt.date) -> list[dt.date]:
        return [date for date in self._dates if first <= date <= last]

    @staticmethod
    def _share(mentions: list[_Mention], near: dt.date | None) -> None:
        """Spread a day or a meal that is said once for a whole list: "lunch on Monday and Friday"."""
        plain = [mention for mention in mentions if not mention.dish]
        if not plain:
            return
        leading = plain[0].meal_type if plain[0].meal_first else ""
        trailing = plain[-1].meal_type if plain[-1].link == "and" and not plain[-1].meal_first else ""
        if len(mentions) == 2 and (dish := mentions[0].dish) and not plain[0].dates and not near:
            raise Unclear(f"On which day should the {dish.text} be {label(plain[0].meal_type)}?")
        dates = next((mention.dates for mention in plain if mention.dates), [near] if near else [])
        for mention in plain:
            dates = mention.dates = mention.dates or dates
            if not mention.meal_type and (mention.link == "and" or mention is plain[0]):
                mention.meal_type = leading or trailing

    @staticmethod
    def _agreed(weekday: dt.date, dates: list[dt.date]) -> list[dt.date]:
        if dates[0].weekday() != weekday.weekday():
            raise Unclear(f"{_named(dates[0])} is not a {_named(weekday).split()[0]}. Which do you mean?")
        return dates

    def _days(self, word: ChatWord, which: str, since: dt.date | None = None) -> list[dt.date]:
        name, today = word.value.removeprefix("the "), self._scene.today
        if name in _DAYS_AHEAD:
            found = [date for date in self._dates if (date - today).days == _DAYS_AHEAD[name]]
        elif name[0].isdigit():
            found = [date for date in self._dates if date.day == int(name[:-2])][:1]
        elif re.fullmatch(patterns.EVERY_DAY, name):
            found = [date for date in self._dates if date >= today]
        else:
            each = (self._weekday(DAYS.index(day), which, since or today) for day in DAYS_OF[name])
            found = sorted(date for date in each if date)
        if not found:
            first, last = self._dates[:1], self._dates[-1:]
            span = f" It runs from {_named(first[0])} to {_named(last[0])}." if first else ""
            said = f"{which} {word.value}".strip()
            raise Unclear(f"This plan does not cover “{said}”.{span} Which day do you mean?")
        return found

    def _weekday(self, weekday: int, which: str, since: dt.date) -> dt.date | None:
        dates = [date for date in self._dates if date.weekday() == weekday]
        if which.startswith(("next", "following")):
            later = [date for date in dates if (date - since).days >= 7 - since.weekday()]
            dates = later if later or "week" in which else [date for date in dates if date > since]
        elif which:
            dates = {"first": dates, "second": dates[1:], "last": dates[-1:]}[which]
        else:
            dates = [date for date in dates if date >= since] or dates[-1:]
        return dates[0] if dates else None

    def _planned(self, date: dt.date, meal_type: str) -> Target:
        planned = [meal.meal_type for meal in self._scene.meals if meal.date == date]
        if meal_type and meal_type not in planned:
            raise Unclear(
                f"{_named(date)} has no {label(meal_type)} in this plan, only "
                f"{listed([label(each) for each in planned])}. Which meal do you mean?"
            )
        return Target(date, meal_type)

    def shifted(self, target: Target, days: int) -> Target:
        date = target.date + dt.timedelta(days)
        if date not in self._dates:
            raise Unclear(f"This plan does not cover {_named(date)}. Which day do you mean?")
        return Target(date)

    def is_skipped(self, target: Target) -> bool:
        meals = (meal for meal in self._scene.meals if target.overlaps(Target(meal.date, meal.meal_type)))
        return not any(meal.enabled for meal in meals)

    def dishes(self, dish: ChatWord) -> list[PlannedMeal]:
        """A title counts for more than an ingredient, except in "the pasta one"."""
        keys = set(phrase_key(dish.text).split())
        food = self._catalogue.find(dish.text)
        titled, holding = [], []
        for meal in self._scene.meals:
            title = set(phrase_key(meal.title).split())
            if meal.title and keys <= title:
                titled.append(meal)
            elif (food and food.name in meal.words) or keys <= title.union(map(phrase_key, meal.words)):
                holding.append(meal)
        return titled + holding if dish.value == "one" else titled or holding

    def _dish_targets(self, dish: ChatWord, mention: _Mention) -> list[Target]:
        meals = [
            meal
            for meal in self.dishes(replace(dish, value="one") if mention.dates else dish)
            if (not mention.dates or meal.date in mention.dates) and mention.meal_type in ("", meal.meal_type)
        ]
        if not meals:
            where = f"on {_named(mention.dates[0])}" if mention.dates else "in this plan"
            raise Unclear(f"I can't find “{dish.text}” {where}. Which day do you mean?")
        if len(meals) > max(len(mention.dates), 1):
            choices = " or ".join(f"{meal.title} ({_named(meal.date)})" for meal in meals[:6])
            raise Unclear(f"Which do you mean: {choices}?")
        return [Target(meal.date, meal.meal_type) for meal in meals]


def _link_after(word: ChatWord, link: str) -> str:
    """What joins the next meal to the last, once this word has been read."""
    if word.role is Role.JOIN:
        return "and"
    if word.role is Role.LINK and word.text in _UNTIL | _BETWEEN_TWO:
        return link or word.text
    return link


def _opens_another(last: _Mention, word: ChatWord, link: str) -> bool:
    if word.role is Role.MEAL:
        said_twice = last.meal_type == word.value and not link
        return not said_twice and (bool(last.meal_type) or link not in ("", "for"))
    # In "dinner for Friday" there is one meal.
    one_meal = link == "for" and not last.dates and not last.dish
    return bool(last.dates if word.role is Role.DAY else last.dish) or (bool(link) and not one_meal)


def _named(date: dt.date) -> str:
    return f"{DAYS[date.weekday()].title()} {date.day} {date:%B}"
