"""Allergies that are read by fixed rules, whatever the classifiers make of the message."""

import re

from plans.language.marks import Clause, Mark
from plans.language.rules import allergy_to, food_names
from plans.language.scene import Call
from plans.language.vocabulary import ALLERGENS_OF, LETTERS, LISTS
from recipes.foods import Catalogue

_VERBS = ("is", "are", "has", "have", "got")
# In the letters of words.toml, with "v" for one of those verbs.
_MEMBERS = r"(?P<who>m(?:[&,]m)*)"
# A list counts whole only if it ends its sentence, unlike that in "allergic to nuts and eggs are fine".
_ALLERGIC_TO = r"[v-]*(?:vu)?t-*(?P<to>[fu](?:[&,-]*f|&u)*(?=-*\.)|f)"
_HAS_AN_ALLERGY = r"v[v-]*(?P<kind>f(?:[&,]f)*)a"
_STATED = re.compile(f"{_MEMBERS}(?:{_ALLERGIC_TO}|{_HAS_AN_ALLERGY})")


def stated_allergies(marks: list[Mark], catalogue: Catalogue) -> list[Call]:
    """ "Sam is allergic to sesame" and "Sam has a nut allergy", in a sentence with no doubt before them."""
    letters = "".join("v" if mark.text in _VERBS else LETTERS.get(mark.kind, "x") for mark in marks)
    calls = []
    for found in _STATED.finditer(letters):
        sentence_so_far = re.split(r"[.,&]", letters[: found.start()])[-1]
        is_asked = sentence_so_far.endswith("v") and letters[found.end("who")] != "v"  # "Is Sam allergic"
        if is_asked or "?" in sentence_so_far or Clause(marks[found.end() :]).of("lifted", "never_mind"):
            continue
        foods = Clause(marks[slice(*found.span("to" if found["to"] else "kind"))]).of("THING", "unknown")
        for member in Clause(marks[slice(*found.span("who"))]).values("member"):
            for name in food_names([Clause([food]) for food in foods], catalogue):
                calls += allergy_to(name, {"member": member}, catalogue)
    return calls


def possible_allergies(message: Clause, calls: list[Call]) -> list[str]:
    """What a message about a reaction may also have meant, beyond these calls."""
    if not message.of("ALLERGY", "symptom") and not message.says(*LISTS["conditions"]):
        return []
    saved = {call.arguments.get(name) for call in calls for name in ("allergen", "value")} - {None}
    foods = [mark.name for mark in reversed(message.of("food"))]
    foods += ["gluten"] * message.says("coeliac", "celiac")
    unsaved = [food for food in foods if saved.isdisjoint([food, *ALLERGENS_OF.get(food, ())])]
    # Once something is saved, the other foods are only those of the story.
    doubtful = [food for food in unsaved if food in ALLERGENS_OF or not saved]
    return [f"{name} is allergic to {food}" for food in doubtful for name in message.values("member")]
