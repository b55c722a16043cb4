"""The arguments that an intent takes from its part of a message."""

import datetime as dt
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from plans.inputs import FEWEST_SERVINGS, MOST_SERVINGS
from plans.language import rules
from plans.language.criteria import criteria_in
from plans.language.days import Target, weekdays_in
from plans.language.marks import Clause, with_neighbours
from plans.language.parts import NOT, SECOND, WHAT, WHEN, WHO, name_of
from plans.language.references import References
from plans.language.scene import Unclear, WhichMeal
from plans.language.vocabulary import LISTS

Arguments = list[dict[str, Any]]

_IN_ALL = "How many will be eating in all?"


def _each(name: str, values: list[Any]) -> Arguments:
    """One call for each value, or one without the argument."""
    return [{name: value} for value in values if value] or [{}]


def _item(phrase: Clause) -> str:
    return phrase.typed.removeprefix("some ")


@dataclass
class Slots:
    """Each public method is a slot, and gives one set of arguments for each call that it makes."""

    said: References
    blanks: dict[str, str] = field(default_factory=dict)  # For putting the part as a choice.

    def __post_init__(self) -> None:
        self.part, self.clause, self.calendar = self.said.part, self.said.part.clause, self.said.calendar

    def _about(self, targets: list[Target], blank: str = "when", prefix: str = "") -> Arguments:
        self.blanks[blank] = " and ".join(map(self.calendar.in_words, targets))
        return [self.calendar.arguments(target, prefix) for target in targets]

    def _numbers(self, kind: str) -> list[float]:
        return [float(mark.value or 0) for phrase in self.part.phrases(WHAT) for mark in phrase.of(kind)]

    def when(self) -> Arguments:
        words = self.said.meal_words()
        targets = self.said.targets(words)
        # "Except Friday" and "away from Friday" leave open which days are meant.
        days = [mark for mark in words.of("DAY") if ".." not in mark.value]
        marks = [mark for mark in self.clause.marks if not mark.is_a("comma")]
        openers = Clause([before for before, mark in pairwise(marks) if mark in days])
        is_open_ended = openers.says("from") and self.clause.of("out")
        if not targets or is_open_ended or (openers.of("except") and self.part.intent.name != "lock"):
            raise WhichMeal("Which day or meal do you mean?")
        is_corrected = openers.of("no", "not", "hedge", "instead") or openers.says(
            "no wait", "wait no", "sorry"
        )
        if targets[1:] and (is_corrected or (words.says("or") and self.part.intent.tool == "swap_meal")):
            raise Unclear("Which day do you mean?", map(self.calendar.in_words, targets))
        return self._about(targets)

    def when_replanned(self) -> Arguments:
        return self.when() if any(part.intent.tool == "replan" for part in self.said.message) else []

    def in_view(self) -> Arguments:
        if (
            self.clause.says("next week")
            and min(self.calendar.dates, default=dt.date.max) <= self.calendar.scene.today
        ):
            raise Unclear("That would change the days in view. Open next week, and say it there.")
        return [{}]

    def when_or_dish(self) -> Arguments:
        words = self.said.meal_words()
        dishes = [] if words.of("DAY") else words.of("named")
        if dishes[1:] and not words.of("JOIN"):
            raise WhichMeal("Which dish do you mean?")
        if dishes and not self.calendar.dishes(dishes[0].value):
            return [{"dish": Clause(dishes).typed}]
        return self.when()

    def any_meal(self) -> Arguments:
        """A question may be about no day."""
        words = self.said.meal_words()
        tense = "last" if self.clause.says("did we", "did i", "was") else "any"
        if words.of("DAY") or any(len(self.calendar.dishes(dish)) == 1 for dish in words.values("named")):
            return self._about(self.calendar.targets(words, tense))
        if self.clause.says("next week"):
            raise WhichMeal("Which day or meal do you mean?")
        dishes = _each("subject", words.values("named")[:1])
        return [meal | dishes[0] for meal in _each("meal_type", words.values("meal"))]

    def subject(self, name: str = "subject") -> Arguments:
        return _each(name, [name_of(phrase) for phrase in self.part.phrases(WHAT, NOT)])

    def criteria(self) -> Arguments:
        return _each("criteria", [", ".join(criteria_in(self.part))])

    def dish(self) -> Arguments:
        return _each("dish", criteria_in(self.part))

    def theme(self) -> Arguments:
        words = [{"quicker": "quick", "cheaper": "cheap"}.get(word, word) for word in criteria_in(self.part)]
        if not words:
            raise Unclear("What would you like to have then?")
        return [{"theme": (" or " if self.clause.says("or") else " ").join(words)}]

    def move(self) -> Arguments:
        words, second = self.said.meal_words(), self.said.meal_words(SECOND)
        if not second.of("DAY", "named"):  # "Move lunch on Friday to dinner"
            second.marks[:0] = words.of("which", "DAY") if second.of("meal") else []
        if not words.of("DAY", "named"):  # "Swap lunch and dinner on Friday"
            words.marks[:0] = second.of("which", "DAY") if words.of("meal") else []
        targets = [*self.said.targets(words), *self.said.targets(second)]
        if ".." in "".join(Clause.joining([words, second]).values("day")):  # "Thursday to Sunday, please"
            targets = [targets[0], targets[-1]]
        if len(targets) == 1 and self._numbers("days"):
            targets.append(Target(targets[0].date + dt.timedelta(self._days_later())))
        if len(targets) != 2 or targets[0].overlaps(targets[1]) or targets[1].date not in self.calendar.dates:
            raise Unclear("Move which meal, and to which day? For example: “move Tuesday to Friday”.")
        return [self._about(targets[:1])[0] | self._about(targets[1:], "second", "to_")[0]]

    def _days_later(self) -> int:
        days = int(next(iter(self._numbers("days") or self._numbers("number")), 1))
        brought_forward = self.clause.says("forward") and not self.clause.says(*LISTS["later"])
        return -days if brought_forward or self.clause.says(*LISTS["earlier"]) else days

    def shift(self) -> Arguments:
        days, first = self._days_later(), self.said.targets(self.said.meal_words())[:1]
        self.blanks["by"] = f"{abs(days)} day{'s' * (abs(days) > 1)} {'later' if days > 0 else 'earlier'}"
        return [start | {"days": days} for start in self._about(first) or [{}]]

    def cooked_on(self) -> Arguments:
        source, eaten = self.said.meal_words(SECOND), self.said.targets(self.said.meal_words())
        cooked = self.said.targets(source)[:1]
        if source.of("named") and any(cooked[0].date > each.date for each in eaten):
            raise Unclear(
                f"That is not cooked until {self.calendar.in_words(cooked[0])}. Which day do you mean?"
            )
        return _each("from_day", [self.calendar.arguments(target)["day"] for target in cooked])

    def count(self, name: str) -> Arguments:
        return _each(name, [int(min(number, 9999)) for number in self._numbers("number")[-1:]])

    def weeks_ago(self) -> Arguments:
        said = Clause.joining(self.part.phrases(WHAT)).values("weeks_ago") or self.clause.values("weeks_ago")
        weeks = list({int(float(value or 1)) for value in said})
        if weeks[1:] or (not weeks and name_of(self.part.having(WHAT))):
            raise Unclear("Which week should be repeated?", ["Same as last week", "Same as two weeks ago"])
        return _each("weeks_ago", [number for number in weeks if number > 1])

    def servings(self) -> Arguments:
        numbers = self._numbers("number")
        if len(numbers) != 1:
            raise Unclear(_IN_ALL)
        total = numbers[0] + self._eating_already()
        if not FEWEST_SERVINGS <= total <= MOST_SERVINGS:
            raise Unclear(f"A meal can have up to {MOST_SERVINGS} servings. How many will be eating?")
        return [{"servings": int(total) if total.is_integer() else total}]

    def _eating_already(self) -> float:
        """For "2 more", and otherwise nought. "2 guests" and "2 fewer" may or may not be the total."""
        around = (
            each for each in with_neighbours(self.clause.marks) if each[1].is_a("number") and each[1].role
        )
        before, _, after = next(around)
        if after.is_a("less", "someone") or after.text in ("guest", "guests", "visitor", "visitors"):
            raise Unclear(_IN_ALL)
        if before.name not in LISTS["added_before"] and after.text not in LISTS["added_after"]:
            return 0
        targets = self.said.targets(self.said.meal_words())
        now = {meal.servings for meal in self.calendar.scene.meals if any(t.overlaps(meal) for t in targets)}
        if len(now) != 1 or not all(now):
            raise Unclear(_IN_ALL)
        return now.pop()

    def stars(self) -> Arguments:
        stars = self._numbers("stars") or self._numbers("number")
        if not stars or not 0 <= stars[0] <= 5:
            raise Unclear("How many stars, out of five?", "54321")
        return [{"stars": max(int(stars[0]), 1)}]

    def names(self, name: str) -> Arguments:
        people = self.said.people()
        if not people.marks or not people.only("member"):
            question = "Who else do you mean" if people.of("member") else "Who do you mean"
            raise rules.ask_who(question, self.calendar.scene)
        return [{name: people.values("member")}]

    def members(self, name: str) -> Arguments:
        return self.names(name) if self.part.having(WHO).marks else [{}]

    def member(self) -> Arguments:
        people = self.said.people()
        return _each("member", people.values("member") if people.only("member") else [])

    def reason(self, name: str) -> Arguments:
        return _each(name, [mark.name for mark in self.clause.of("bought", "out")[:1] if mark.name != "out"])

    def weekdays(self) -> Arguments:
        if not weekdays_in(self.said.meal_words()):
            raise Unclear("On which day of the week?")
        return self.any_weekdays()

    def any_weekdays(self) -> Arguments:
        words = self.said.meal_words()
        self.blanks["days"] = " and ".join(map(str.title, weekdays_in(words)))
        meals = [mark.value for mark in words.of("meal") if mark.text != "night"]
        return [_each("days", [weekdays_in(words)])[0] | meal for meal in _each("meal_type", meals)]

    def tastes(self, kind: str = "") -> Arguments:
        catalogue, phrases = self.calendar.catalogue, self.said.foods()
        dishes = [phrase for phrase in phrases if rules.ends_as_a_dish(name_of(phrase), catalogue)]
        foods = rules.food_names([phrase for phrase in phrases if phrase not in dishes], catalogue)
        if not (foods or dishes):
            raise Unclear("Which food do you mean?")
        if kind == "avoid":
            foods = [name for food in foods for name in rules.as_the_gate_knows(food, catalogue)]
        return [{"value": food} for food in (*foods, *map(name_of, dishes))]

    def items(self) -> Arguments:
        items = [_item(phrase) for phrase in self.part.phrases(WHAT) if name_of(phrase)]
        if not items:
            raise Unclear("Which things do you mean?")
        return [{"items": items}]

    def ran_out(self) -> Arguments:
        """The items of which none is left: "out of milk and eggs", "the butter is finished"."""
        phrases, gone, is_lacking = self.part.phrases(WHAT, WHEN, WHO, ""), [], False
        firsts = with_neighbours([phrase.marks[0] for phrase in phrases])
        for phrase, (before, mark, after) in zip(phrases, firsts, strict=True):
            if mark.role != WHAT:
                goes_on = mark.is_a("and", "comma", "the") or mark.text in LISTS["after_none_left"]
                opens = mark.text in LISTS["none_left"] and before.text not in LISTS["not_quite"]
                is_lacking = opens or (is_lacking and goes_on)
                continue
            opens_a_clause = before.is_a("JOIN") and after.is_a("verb")  # "… and bread is low"
            if after.text in LISTS["is_gone"] or (is_lacking and not opens_a_clause):
                gone.append(_item(phrase))
        return _each("ran_out", [gone])

    def frozen(self) -> Arguments:
        return _each("frozen", [bool(self.clause.of("frozen"))])
