"""The arguments that an intent takes from its clause."""

import datetime as dt
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from plans.inputs import FEWEST_SERVINGS, MOST_SERVINGS
from plans.language import rules
from plans.language.criteria import criteria_in
from plans.language.days import Calendar, Target, weekdays_in
from plans.language.marks import Clause, Mark, clauses_in, joined, with_neighbours
from plans.language.scene import Unclear
from plans.language.vocabulary import LISTS

Arguments = list[dict[str, Any]]

_NOT_THAT_DAY = {"not", "except", "rather than", "instead of"}


def _each(name: str, values: list[Any]) -> Arguments:
    """One call for each value, or one without the argument."""
    return [{name: value} for value in values if value] or [{}]


def _as_kind(kind: str, clause: Clause, marks: list[Mark]) -> Clause:
    return Clause([replace(m, kind=kind, value=m.name) if m in marks else m for m in clause.marks])


def _item_at(marks: list[Mark], food: Mark) -> str:
    """A food with the words around it that belong to it: "2 tins of plum tomatoes use by Friday"."""
    start = end = marks.index(food)
    while start and (marks[start - 1].is_a("IN_AN_ITEM") or marks[start - 1].text == "of"):
        start -= 1
    while end < len(marks) and (marks[end].is_a("IN_AN_ITEM") or marks[end] is food):
        end += 1
    is_a_verb = marks[start].kind == "unknown" and Clause(marks[:start][-1:]).of("me", "we", "ask")
    start += marks[start] is not food and (marks[start].text == "of" or bool(is_a_verb))
    start -= bool(start and marks[start].kind == "amount" and marks[start - 1].text == "a")
    if Clause(marks[end : end + 3]).of("expiry"):
        end = next((at for at in range(end, len(marks)) if marks[at].text in ("to", "in")), len(marks))
    return joined(marks[start:end]).typed


@dataclass
class Slots:
    """Each public method is a slot, and gives one set of arguments for each call that it makes."""

    clause: Clause
    message: list[Clause]
    calendar: Calendar
    tense: str
    targets: list[Target] = field(default_factory=list)  # The meals that the clause turns out to be about.

    def _named(self, clause: Clause) -> list[Target]:
        return self.calendar.targets(clause, self.tense)

    def _with_dishes(self, clause: Clause) -> Clause:
        """The clause with each planned dish as a meal's name, even without a "the"."""
        return _as_kind("named", clause, [m for m in clause.of("THING") if self.calendar.dishes(m.name)])

    def _nearby(self) -> list[Target]:
        """The meals of the nearest other clause: "Thursday is swimming, so make it quick"."""
        place = self.message.index(self.clause)
        others = [*reversed(self.message[:place]), *self.message[place + 1 :]]
        current = [each for each in others if self.tense or not each.of("past", "rated")]
        dishes = [self._with_dishes(each) for each in current if not each.of("LASTING")]
        ranked = [*current, *dishes, *(each for each in others if each.of("named"))]
        return next((self._named(each) for each in ranked if each.of("DAY", "named")), [])

    def _about(self, targets: list[Target]) -> Arguments:
        self.targets = targets
        return [self.calendar.arguments(target) for target in targets]

    def when(self) -> Arguments:
        clause, meals = self.clause, self.clause.values("meal")
        near = [] if clause.of("DAY", "named") else self._nearby()
        targets = [Target(each.date, meal) for each in near for meal in meals or [each.meal_type]]
        targets = targets or self._named(clause)
        # "Except Friday" and "away from Friday" leave open which days are meant.
        openers = [a.text for a, b in pairwise(clause.marks) if b.is_a("DAY") and ".." not in b.value]
        if not targets or {*openers} & _NOT_THAT_DAY or ("from" in openers and clause.of("out")):
            raise Unclear("Which day or meal do you mean?")
        if targets[1:] and clause.says("or") and clause.of("swap", "else"):
            raise Unclear("Which day do you mean?", map(self.calendar.in_words, targets))
        return self._about(targets)

    def meal(self) -> Arguments:
        """Like `when`, for a clause whose foods can only be the names of planned dishes."""
        clause = self._with_dishes(self.clause)
        if (dishes := clause.of("THING")) and not clause.of("DAY", "named"):
            raise Unclear(f"I can't find “{dishes[0].name}” in this plan. Which day do you mean?")
        return self._about(self._named(clause)) if clause.of("named") else self.when()

    def meal_or_dish(self) -> Arguments:
        clause = self._with_dishes(self.clause)
        names = clause.of("THING") or (clause.of("unknown") if clause.of("the") else [])
        if names and not clause.of("DAY", "named"):
            return [{"dish": _item_at(clause.marks, names[0])}]
        return self.meal()

    def subject(self) -> Arguments:
        things = [mark for mark in self.clause.of("ITEM") if mark.kind != "named" or not self.targets]
        return _each("subject", [_item_at(self.clause.marks, thing).lower() for thing in things[:1]])

    def any_meal(self, planned_dish: str = "") -> Arguments:
        """A question may be about no day. In "does the risotto have nuts?", a `planned_dish` says which."""
        planned = [meal for name in self.clause.values("named") for meal in self.calendar.dishes(name)]
        names_a_time = self.clause.of("DAY") or self.clause.says("next week")
        names_one = names_a_time or (planned_dish and len(planned) == 1)
        self.tense = "last" if self.clause.says("did we", "did i", "was") else self.tense
        return self.when() if names_one else _each("meal_type", self.clause.values("meal"))

    def criteria(self) -> Arguments:
        return _each("criteria", [", ".join(criteria_in(self.clause))])

    def fault(self) -> Arguments:
        bans = [c for c in criteria_in(self.clause) if c.startswith("no ")] if self.clause.of("DAY") else []
        return _each("criteria", [", ".join(self.clause.values("fault", "quality") or bans)])

    def dish(self) -> Arguments:
        """Of the planned dishes that are named, only the last can say which meal."""
        names = Clause([m for a, m, _ in with_neighbours(self.clause.marks) if a.typed != "'s"]).of("named")
        clause = _as_kind("dish", self.clause, names if self.clause.of("DAY") else names[:-1])
        whens = self._about(self._named(clause)) if clause.of("DAY", "named") else self.when()
        return [when | _each("dish", [" ".join(criteria_in(clause))])[0] for when in whens]

    def theme(self) -> Arguments:
        words = criteria_in(_as_kind("dish", self.clause, self.clause.of("named")))
        plain = [{"quicker": "quick", "cheaper": "cheap"}.get(word, word) for word in words]
        return [{"theme": (" or " if self.clause.says("or") else " ").join(plain)}]

    def move(self) -> Arguments:
        # In "the salmon on Thursday, not Wednesday", the last day is only where it is now.
        clause = Clause([m for a, m, _ in with_neighbours(self.clause.marks) if a.text not in _NOT_THAT_DAY])
        clause = clause if clause.of("DAY", "named")[1:] else self._with_dishes(clause)
        if len(clause.of("DAY")) == len(clause.of("named")) == 1 and not clause.of("days"):
            targets = self._named(Clause(clause.of("named")))  # "The tacos tomorrow."
            targets += self._named(Clause(clause.of("which", "DAY", "meal")))
        else:
            targets = self._named(clause)
        if len(targets) + len(clause.of("days")) < 2 and clause.says("it", "that", "them"):
            targets = self._nearby() + targets
        if len(targets) == 1 and clause.of("days"):
            targets.append(Target(targets[0].date + dt.timedelta(self._days_later())))
        are_two = len(targets) == 2 and not targets[0].overlaps(targets[1]) and not clause.says("or")
        if not are_two or targets[1].date not in self.calendar.dates:
            raise Unclear("Move which meal, and to which day? For example: “move Tuesday to Friday”.")
        return [self._about(targets[:1])[0] | self.calendar.arguments(targets[1], "to_")]

    def _days_later(self) -> int:
        days = next((int(mark.value) for mark in self.clause.of("days")), 1)
        brought_forward = self.clause.says("forward") and not self.clause.says(*LISTS["later"])
        return -days if brought_forward or self.clause.says("earlier", "sooner", "the day before") else days

    def shift(self) -> Arguments:
        named = self._named(self.clause) if self.clause.of("DAY") else self._nearby()
        return [start | {"days": self._days_later()} for start in self._about(named[:1]) or [{}]]

    def leftovers(self) -> Arguments:
        """Of two meals, the earlier is the one that is cooked."""
        meals = self._with_dishes(self.clause).of("DAY", "named")
        if len(meals) != 2 or self.clause.says("and"):
            return self.when()
        cooked, eaten = sorted(self._named(Clause([meal]))[0].date for meal in meals)
        target = Target(eaten, "".join(self.clause.values("meal")[-1:]))
        return [self._about([target])[0] | {"from_day": self.calendar.arguments(Target(cooked))["day"]}]

    def count(self, name: str, kind: str = "number") -> Arguments:
        return _each(name, [int(float(value or 0)) for value in self.clause.values(kind)[:1]])

    def servings(self) -> Arguments:
        numbers = [float(mark.value) for mark in self.clause.of("number")]
        numbers = numbers[:1] if self.clause.of("instead") else numbers
        if len(numbers) != 1 or self.clause.of("extra") or self.clause.says("more", "another"):
            raise Unclear("How many will be eating in all?")
        if not FEWEST_SERVINGS <= numbers[0] <= MOST_SERVINGS:
            raise Unclear(f"A meal can have up to {MOST_SERVINGS} servings. How many will be eating?")
        return [{"servings": int(numbers[0]) if numbers[0].is_integer() else numbers[0]}]

    def names(self, name: str) -> Arguments:
        people = rules.subjects_of(self.clause)
        if people.of("member") and not people.only("member"):
            raise rules.ask_who("Who else do you mean", self.calendar.scene)
        return _each(name, [people.values("member")])

    def everyone(self) -> Arguments:
        """ "We're out" is about the meal. "I'm out" is about one person, whom we cannot name."""
        cues, scene = self.clause.of("out", "home"), self.calendar.scene
        people = [m for m in self.clause.of("PERSON") if cues and m.start < cues[0].start]
        is_all = not people or people[-1].kind == "we" or (people[-1].kind == "me" and len(scene.members) < 2)
        if not is_all and not self.clause.of("skip", "bought") and "skip" not in cues[0].text:
            raise rules.ask_who(f"Who is {cues[0].kind}", scene)
        return [{}]

    def reason(self, name: str) -> Arguments:
        return _each(name, [mark.name for mark in self.clause.of("bought", "out")[:1] if mark.name != "out"])

    def weekdays(self) -> Arguments:
        meals = [mark.value for mark in self.clause.of("meal") if mark.text != "night"]
        return [{"days": weekdays_in(self.clause)} | meal for meal in _each("meal_type", meals)]

    def stars(self) -> Arguments:
        verdicts = self.clause.of("stars") or self.clause.of("rated") or self.clause.of("rating")
        return [{"stars": min(max(int(verdicts[0].value), 1), 5) if verdicts else 3}]

    def _with_foods(self) -> Clause:
        """This clause, or the one whose foods it speaks of: "we love nuts but Sam can't have them"."""
        earlier = [] if self.clause.of("ITEM") else self.message[: self.message.index(self.clause)]
        return next((each for each in reversed(earlier) if each.of("food", "goods")), self.clause)

    def tastes(self, kind: str = "") -> Arguments:
        catalogue = self.calendar.catalogue
        foods = rules.foods_in(self._with_foods(), catalogue)
        if kind == "avoid":
            foods = [name for food in foods for name in rules.as_the_gate_knows(food, catalogue)]
        return [{"value": food} for food in foods]

    def member(self) -> Arguments:
        people = rules.subjects_of(self.clause)
        return _each("member", people.values("member") if people.only("member") else [])

    def items(self) -> Arguments:
        parts = clauses_in(self._with_foods().marks)
        named = {part: part.of("ITEM") or part.of("unknown")[-1:] or part.of("meal") for part in parts}
        items = [_item_at(part.marks, marks[0]) for part, marks in named.items() if marks]
        if not items:
            raise Unclear("What would you like to add?")
        return [{"items": items} | _each("frozen", [bool(self.clause.of("frozen"))])[0]]
