"""The meals, people and foods that a part of a message names, or leaves for the other parts to name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from mealplanner.vocabulary import DAYS
from plans.language.days import BETWEEN_TWO, Calendar, Target
from plans.language.marks import Clause, Mark, joined
from plans.language.parts import WHAT, WHEN, WHO, Part
from plans.language.vocabulary import LISTS


@dataclass(frozen=True)
class References:
    part: Part
    message: Sequence[Part]
    calendar: Calendar

    @property
    def _earlier(self) -> list[Part]:
        """Nearest first."""
        return list(self.message[: self.message.index(self.part)][::-1])

    def meal_words(self, role: str = WHEN) -> Clause:
        """With no day or dish of its own, a part takes the nearest one's: "swap Friday and lock it"."""
        own = _meal_words(self.part, role)
        if own.of("DAY", "named") or role != WHEN or self.part.intent.tool in ("answer", "shift_meals"):
            return own
        others = (_meal_words(part, WHEN) for part in (*self._earlier, *self.message))
        nearest = next((words for words in others if words.of("DAY", "named")), Clause([]))
        return Clause(
            [mark for mark in nearest.marks if not (mark.is_a("meal") and own.of("meal"))] + own.marks
        )

    def targets(self, words: Clause) -> list[Target]:
        return self.calendar.targets(words, self.part.intent.tense)

    def people(self) -> Clause:
        """ "He's allergic" and "and hates peas" are about whoever was named before."""
        own, first = self.part.having(WHO), self.part.clause.marks[0]
        has_no_subject = first.is_a("verb", "eat", "ALLERGY") or first.text.startswith("not ")
        has_no_subject = has_no_subject or (first.is_a("like", "ban") and first.text.endswith("s"))
        if own.only("they") and (self.part.clause.of("they") or has_no_subject):
            return next((each.having(WHO) for each in self._earlier if each.having(WHO).marks), own)
        if own.marks and all(mark.text in LISTS["children"] for mark in own.marks):
            children = [
                replace(own.marks[0], kind="member", value=name) for name in self.calendar.scene.children
            ]
            return Clause(children) if children else own
        is_one_person = own.of("member") and not self.part.clause.of("and")  # "It's Sam, I'm allergic"
        return Clause(own.of("member")) if is_one_person else own

    def foods(self) -> list[Clause]:
        """ "Sam loves eggs but Priya is allergic" and "No eggs. Priya is allergic" name them once."""
        sentence = self.part.clause.marks[0].sentence
        for part in (self.part, *self._earlier[:1]):
            is_close = part.intent.name == "avoid" or part.clause.marks[-1].sentence == sentence
            if part.phrases(WHAT) and part.intent.family == "rule" and (is_close or part is self.part):
                return part.phrases(WHAT)
        return []


def _meal_words(part: Part, role: str) -> Clause:
    """The words of a dish become one mark, which is "named". Beside a day, unknown words name nothing."""

    def is_of_a_dish(mark: Mark) -> bool:
        is_strange = mark.is_a("IN_A_DISH") and not part.having(role).of("DAY")
        return mark.role == role and (mark.is_a("THING") or mark.planned or is_strange)

    words: list[Mark] = []
    for is_a_dish, run in groupby(part.clause.marks, is_of_a_dish):
        marks = list(run)
        if is_a_dish:
            words.append(joined(marks, "named", joined(marks).name))
        else:
            words += [mark for mark in marks if mark.role == role or mark.text in BETWEEN_TWO]
    return _with_the_week_as_days(Clause(words))


def _with_the_week_as_days(words: Clause) -> Clause:
    """ "Lunches this week" are each day's, but "a lunch this week" is one day's."""
    if words.of("DAY") or not any(mark.text.endswith("s") for mark in words.of("meal")):
        return words
    weeks = {
        mark: replace(mark, kind="day", value=" ".join(DAYS))
        for mark in words.of("all")
        if "week" in mark.text
    }
    return Clause([weeks.get(mark, mark) for mark in words.marks])
