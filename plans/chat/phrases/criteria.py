"""What a clause asks of a new dish, in the words that a swap takes: "quicker", "no rice"."""

from dataclasses import replace

from plans.chat.phrases.clauses import Clause, not_understood
from plans.chat.phrases.patterns import AGAINST, TARGETS, WANTS, Role
from plans.chat.phrases.targets import Calendar
from plans.chat.phrases.words import ChatWord

_WITHIN = ("in", "from", "out of")


def with_dishes_named(clause: Clause, verb: Role | None, calendar: Calendar) -> Clause:
    """Strange words where a new dish would stand become one, as do foods that name a day's own dish.

    The first is safe: a swap that no recipe answers to changes nothing.
    """
    words: list[ChatWord] = []
    wished = False
    for word in clause.words:
        if word.role is Role.UNKNOWN and wished and not word.text.endswith("ed"):
            word = replace(word, role=Role.THING)
        elif word.role is Role.THING and verb and words and words[-1].role is Role.DAY:
            dates = {target.date for target in calendar.targets(words[-1:], ranges=False)}
            if clause.says("for", "to", "with") and any(meal.date in dates for meal in calendar.dishes(word)):
                word = replace(word, role=Role.DISH)
        if word.text in ("for", "to", "with", "into"):
            wished = verb in (Role.SWAP, Role.OPTIONS) and any(each.role in TARGETS for each in words)
        elif word.role is not Role.THING and word.text not in ("a", "an", "some", "more", "bit"):
            wished = word.text in ("something", "anything") and verb in (None, Role.SWAP, Role.OPTIONS)
        words.append(word)
    return replace(clause, words=words)


def criteria_in(clause: Clause) -> list[str]:
    criteria: list[str] = []
    against, previous = clause.says("out of"), None
    for word in clause.words:
        turn = _turns_against(word, clause)
        if turn is not None:
            against = turn
        elif word.role is Role.FREE and previous is Role.THING:
            criteria[-1] = f"no {criteria[-1].removeprefix('no ')}"
        elif word.role is Role.THING and previous is Role.THING and not against:
            criteria[-1] += f" {word.text}"
        elif word.role is Role.THING:
            criteria.append(f"no {word.text}" if against else word.value or word.text)
        elif word.role is Role.FREE or (word.role in WANTS and against and not _is_a_limit(word, clause)):
            raise not_understood(clause)
        elif word.role in WANTS:
            criteria.append(word.value or {"gf": "no gluten", "df": "no dairy"}.get(word.text, word.text))
            against = against or word.text.endswith(" time")  # "no time for a roast"
        elif word.role is Role.DISH and against and clause.of(Role.DAY) and clause.says(*_WITHIN):
            criteria.append(f"no {word.text}")
        previous = word.role
    if clause.of(Role.BAN) and criteria and not any(wish.startswith(("no ", "under ")) for wish in criteria):
        # In "mushrooms are gross on Thursday" the ban comes after its food.
        raise not_understood(clause)
    return list(dict.fromkeys(criteria))


def _turns_against(word: ChatWord, clause: Clause) -> bool | None:
    """Whether what follows this word is unwanted. None if the word has no bearing on that."""
    if word.role in AGAINST or word.text in ("instead of", "rather than", "in place of"):
        return True
    if word.text in ("from", "to") and clause.says("from") and clause.of(Role.SWAP):
        return word.text == "from"
    if word.role is Role.LIKE or word.text == "with":
        return False
    return None


def _is_a_limit(word: ChatWord, clause: Clause) -> bool:
    return word.value.startswith("under ") and clause.says("over", "more")
