"""A chat message as marks, and each part of it that asks for one thing."""

from dataclasses import dataclass, replace

from plans.language.days import Calendar
from plans.language.intents import Intent
from plans.language.marks import Clause, Mark, Marker, joined, sentences_in, with_neighbours
from plans.language.vocabulary import CHAT_WORDS, LISTS, key_of

# A mark's role in its part. MORE goes on with the mark before it, as "milk" does in "2 pints of milk".
WHEN, SECOND, WHO, WHAT, NOT, MORE = "when", "second", "who", "what", "not", "more"


@dataclass(frozen=True, eq=False)
class Part:
    intent: Intent
    clause: Clause

    @classmethod
    def of(cls, intent: Intent, marks: list[Mark], roles: list[str]) -> "Part":
        cast = [replace(mark, role=role) for mark, role in zip(marks, roles, strict=True)]
        for at in range(1, len(cast)) if intent.tool == "add_preference" else ():
            if cast[at - 1].role in (WHAT, MORE) and is_one_dish(cast[at - 1], cast[at]):
                cast[at] = replace(cast[at], role=MORE)
        return cls(intent, Clause(cast))

    def having(self, role: str) -> Clause:
        return Clause([mark for mark in self.clause.marks if mark.role == role])

    def phrases(self, *roles: str) -> list[Clause]:
        """Each mark that has one of these roles, with those that go on with it."""
        phrases: list[Clause] = []
        for mark in self.clause.marks:
            if mark.role == MORE and phrases and not mark.is_a("stop"):
                phrases[-1].marks.append(mark)
            else:
                phrases.append(Clause([mark]))
        return [phrase for phrase in phrases if phrase.marks[0].role in roles]


def is_one_dish(first: Mark, last: Mark) -> bool:
    """ "Chicken curry" says nothing of chicken. "Eggs pasta" is a list without its comma."""
    is_a_dish = last.is_a("dish") or last.text in LISTS["ends_a_dish"]
    return is_a_dish and first.is_a("THING", "IN_A_DISH") and not first.text.endswith("s")


def marks_of(message: str, calendar: Calendar) -> list[Mark]:
    """Each sentence ends in a "stop"."""
    # In "the turkey and spinach meatballs", the "and" joins no two things.
    heads = (meal.title.partition(" with ")[0] for meal in calendar.scene.meals)
    names = {key_of(head): ("dish", "") for head in heads if " and " in head}
    names |= {key_of(title): ("dish", title) for title in calendar.scene.recipes}
    names |= {key_of(member)[:1]: ("member", member) for member in calendar.scene.members}
    names |= {key_of(member): ("member", member) for member in calendar.scene.members}
    marker, marks = Marker(CHAT_WORDS, calendar.catalogue, names), []
    for sentence in sentences_in(message):
        said = marker.marks(sentence)
        if found := [mark for _, mark, after in with_neighbours(said) if not _is_only_a_prop(mark, after)]:
            ending = "?" if sentence.endswith("?") else "."
            marks += [*found, Mark("stop", ending, "", sentence, len(sentence), len(sentence))]
    return [_in_context(marks, at, calendar) for at in range(len(marks))]


def _is_only_a_prop(mark: Mark, after: Mark) -> bool:
    """ "Do not" is read as "don't" is."""
    return mark.text in ("do", "does") and after.text.partition(" ")[0] == "not"


def _in_context(marks: list[Mark], at: int, calendar: Calendar) -> Mark:
    mark, after = marks[at], Clause(marks[at + 1 : at + 3])
    if mark.is_a("member") and after.of("someone") and after.marks[0].typed == "'s":
        return replace(mark, kind="someone")  # Sam's friend is not Sam.
    if mark.is_a("THING", "unknown"):
        last = marks[at - 1]
        is_possessive = last.typed == "'s" or (last.is_a("DAY") and last.text.endswith("s"))
        find = calendar.dishes if is_possessive or last.is_a("the") else calendar.titled
        return replace(mark, planned=bool(find(mark.name)))
    return mark


def name_of(phrase: Clause) -> str:
    """A recipe's own title, or else the words in lower case, without "some" before or "food" after."""
    named = [mark for mark in phrase.marks if not mark.is_a("BETWEEN_NAMES")]
    titles = [mark.value for mark in phrase.of("dish") if mark.value]
    return titles[0] if titles else joined(named).name if named else ""
