"""Foods to avoid, as said in the chat. A word that we do not know is kept, and asked about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from mealplanner.households import avoids
from mealplanner.households.inputs import PreferenceChange
from mealplanner.households.models import Household, Member
from mealplanner.sentences import listed
from mealplanner.vocabulary import quoted
from plans.chat.references import UnclearReference
from plans.editing import replanning
from plans.editing.editor import Editor
from plans.language import Call
from plans.language.rules import ends_as_a_dish
from plans.meals.week import Week
from plans.models import Message
from recipes.foods import phrase_key, plain_names
from recipes.library.cards import library_cards


@dataclass(frozen=True)
class Explanation:
    """A message that names the foods of a word that the last reply asked about."""

    word: str
    calls: tuple[Call, ...]


def add_avoid(editor: Editor, phrase: str, *, member: Member | None, medical: bool) -> None:
    """An unknown word is refused, unless it is an allergy or names a dish."""
    household = editor.household
    dishes = [] if medical else _dishes_in(editor, phrase)
    for dish in dishes:  # In quotes, it rules out that dish and not each food of its name.
        phrase = phrase.replace(dish, quoted(dish))
    reading = avoids.read(household, phrase)
    if member and reading.only_diets:
        for diet in reading.diets:
            replanning.add_diet(editor, member, diet, medical=medical)
        return
    if reading.unknown and not medical:
        raise UnclearReference(_not_saved(household, reading.unknown[0]))
    for value in reading.kept:
        preference = PreferenceChange(type="avoid", value=value)
        replanning.add_preference(editor, preference, member=member, medical=medical)
    for dish in dishes:
        avoids.stop_asking(household, dish)
    spoken = {word.casefold() for word in (*reading.unknown, *reading.words)}
    for asked in avoids.open_words(household) if spoken else ():
        if asked.word.casefold() in spoken:
            editor.say(_question(asked))


def explanation(week: Week, text: str, history: Sequence[Message]) -> Explanation | None:
    if not history:
        return None
    household, catalogue, last = week.household, week.table.catalogue, history[-1]
    saved = [call["arguments"] for call in last.tool_calls if call["name"] == "add_preference"]
    asked = (
        [one.word for one in avoids.open_words(household) if f"“{one.word}”" in last.content] if saved else []
    )
    # With several words open, the answer has to say which it is about.
    meant = asked if len(asked) == 1 else [word for word in asked if word.casefold() in text.casefold()]
    if len(meant) != 1:
        return None
    word = meant[0]
    lead = rf"^(?:yes\W+)?(?:(?:it|that|they|i|{re.escape(word)})(?:['’]s|['’]re| is| are| means?| meant) )?"
    foods = plain_names(re.sub(lead, "", text, flags=re.IGNORECASE), catalogue)
    holders = [arguments for arguments in saved if word.casefold() in arguments["value"].casefold()]
    calls = tuple(Call("add_preference", {**holder, "value": food}) for holder in holders for food in foods)
    return Explanation(word, calls) if calls else None


def _dishes_in(editor: Editor, phrase: str) -> list[str]:
    household, catalogue = editor.household, editor.table.catalogue
    reading = avoids.read(household, phrase)
    if ends_as_a_dish(phrase, catalogue) and not (reading.words or plain_names(phrase, catalogue)):
        return [phrase]
    titles = [f" {phrase_key(card.title)} " for card in library_cards(household)] if reading.unknown else []
    return [
        part
        for part in reading.unknown
        if ends_as_a_dish(part, catalogue) or any(f" {phrase_key(part)} " in title for title in titles)
    ]


def _question(asked: avoids.OpenWord) -> str:
    return (
        f"I don't know “{asked.word}” as a food, so only recipes with that word are left out. "
        f"Which foods does it mean{_perhaps(asked.near)}? Name them here, or on the Household page."
    )


def _not_saved(household: Household, part: str) -> str:
    return (
        f"I don't know “{part}” as a food, so I have not saved it. "
        f"Which foods do you mean{_perhaps(avoids.read(household, part).near)}? "
        f"To look for the word itself, add {quoted(part)}, in quotes, on the Household page."
    )


def _perhaps(near: Sequence[str]) -> str:
    return f": {listed(near, 'or')}, perhaps" if near else ""
