"""Which dish some words mean: "the teriyaki", "the curry"."""

import datetime as dt
from collections.abc import Iterable, Sequence

from mealplanner.sentences import listed
from plans.chat.references import UnclearReference
from plans.editing.editor import Editor
from plans.meals.scope import Scope
from plans.meals.storage import load_slots
from plans.routines.theme_words import FILLERS
from plans.routines.themes import read_theme
from recipes.foods import phrase_key
from recipes.library.cards import Card, library_cards

RECENT = dt.timedelta(days=60)
MOST_OFFERED = 3


def called(words: str, cards: Iterable[Card]) -> list[Card]:
    """Those with this very title, else with these words in it, else of this kind. In the order given."""
    cards, key = list(cards), phrase_key(words)
    telling = set(key.split()) - FILLERS - {"one"}
    if not telling:
        return []
    return (
        [card for card in cards if phrase_key(card.title) == key]
        or [card for card in cards if telling <= set(phrase_key(card.title).split())]
        or [card for card in cards if read_theme(words.removesuffix(" one")).matches(card)]
    )


def words_for(card: Card, words: Sequence[str]) -> str:
    """Those of a message's words that are in its title, or name its kind of dish, food or cuisine."""
    title = set(phrase_key(card.title).split())
    telling = [word for word in words if word not in FILLERS]
    in_the_title = [word for word in telling if word in title]
    kinds = (word for word in telling if read_theme(word).is_known and read_theme(word).matches(card))
    return " ".join(in_the_title or kinds)


def last_eaten(editor: Editor, words: str) -> Card:
    """The latest meal's that has been, else the first in view, else the library's only one."""
    household, table = editor.household, editor.table
    past = load_slots(Scope(household, household.today - RECENT, household.today).slots)
    dishes = [dish for slot in (*reversed(past), *editor.slots) if slot.is_on for dish in slot.dishes]
    table.read_cards(dishes)
    mains_first = sorted(dishes, key=lambda dish: not dish.is_main)
    found = called(words, map(table.original, mains_first))
    return found[0] if found else in_the_library(editor, words)


def in_the_library(editor: Editor, words: str) -> Card:
    found = called(words, library_cards(editor.household))
    if not found:
        raise UnclearReference(f"No recent meal or recipe is called “{words}”. Which dish do you mean?")
    if len(found) > 1:
        titles = [card.title for card in found[:MOST_OFFERED]]
        others = ["another"] if len(found) > MOST_OFFERED else []
        raise UnclearReference(f"Which dish do you mean: {listed([*titles, *others], 'or')}?", titles)
    return found[0]
