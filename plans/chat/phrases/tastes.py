"""Clauses about people and not about a day: likes, dislikes, allergies and diets. None lifts a rule."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from mealplanner.vocabulary import SOFT_DIETS, label
from plans.chat.phrases.clauses import Clause, not_understood
from plans.chat.phrases.patterns import SUBJECTS, VERBS, Role
from plans.chat.phrases.words import ChatWord
from plans.language.scene import Call, Scene, Unclear
from plans.wishes import read_wishes
from plans.wishes.patterns import ALLERGENS_OF, AVOID_AS, DIET_WITHOUT, DIETS_OF
from recipes.foods import Catalogue, avoided

NO_LIFTING = (
    "Nothing has changed. The chat never lifts an allergy, a diet or a food to avoid: "
    "to take one off, use the Household page."
)
_LASTING = (
    "now",
    "from now on",
    "gone",
    "become",
    "became",
    "turned",
    "is",
    "are",
    "am",
    "'s",
    "going",
    "diagnosed",
    "has",
    "went",
    "free from now on",
    "started",
)
_KEEPING = ("keep", "eat", "only eat")
_LEADS_TO_A_FOOD = re.compile(r"\b(?:to|from|allergies)$")
_FOLLOWS_A_FOOD = re.compile(r"allerg(?:y|ies)|intoleran\w+")
_PRONOUNS = ("he", "she", "they")
_LONGEST_NAME = 3


def refuse_lifting(clause: Clause) -> None:
    joins = [place for place, word in enumerate(clause.words) if word.role is Role.JOIN]
    ending = Clause(clause.words[joins[-1] + 1 :] if joins else [])
    if ending.of(Role.ALLERGY) and ending.only(Role.ALLERGY, *SUBJECTS):
        # In "no nuts, Sam is allergic", the "no" is about the nuts.
        clause = ending
    rule = clause.of(Role.ALLERGY, Role.DIET, Role.FREE) or clause.says("veggie")
    denied = clause.of(Role.NOT, Role.LACK, Role.SKIP, Role.UNDO) or clause.says(
        "no", "get rid of", "stopped", "quit"
    )
    ended = clause.says("again", "anymore", "any more", "now", "used to", "was", "ignore")
    if rule and not clause.of(Role.DAY, Role.DISH) and (denied or clause.says("used to", "was", "ignore")):
        raise Unclear(NO_LIFTING)
    if clause.says("avoid", "avoiding", "leaving", "excluding") and clause.says(
        "stop", "no longer", "remove", "quit"
    ):
        raise Unclear(NO_LIFTING)
    if clause.of(Role.ALLERGY) and clause.says(
        "outgrown", "outgrew", "cured", "cleared", "negative", "over", "gone"
    ):
        raise Unclear(NO_LIFTING)
    for word in clause.of(Role.FINE):
        if "allerg" in word.text or "intoleran" in word.text or (ended and clause.of(Role.THING)):
            raise Unclear(NO_LIFTING)
    if clause.of(Role.ALLERGY) and clause.of(Role.FINE, Role.OUT, Role.BAN) and not clause.of(Role.JOIN):
        raise Unclear(NO_LIFTING + " To add one, say “Sam is allergic to sesame”.")


def is_about_a_diet(clause: Clause) -> bool:
    diet = clause.of(Role.DIET, Role.FREE) or clause.says("veggie", "meat free")
    # Some names bring their own verb: "keeps kosher".
    lasting = clause.says(*_LASTING) or any(word.text.startswith(_KEEPING) for word in clause.of(Role.DIET))
    return bool(diet and lasting and not clause.of(Role.LIKE, *VERBS))


class TasteReader:
    """Reads a message's clauses in order, since "and hates peas" is about whoever came before."""

    def __init__(self, scene: Scene, catalogue: Catalogue) -> None:
        self._scene, self._catalogue = scene, catalogue
        self._subjects: list[ChatWord] = []
        self.ruled_out = False

    def note_who(self, clause: Clause) -> None:
        self._subjects = clause.of(Role.MEMBER, Role.SOMEONE) or self._subjects

    def is_about_a_guest(self, clause: Clause) -> bool:
        known = clause.of(Role.MEMBER) or (clause.says(*_PRONOUNS) and Clause(self._subjects).of(Role.MEMBER))
        return bool(clause.of(Role.SOMEONE)) and not known

    def calls(self, clause: Clause) -> list[Call]:
        subjects = clause.of(*SUBJECTS)
        carried = clause.says(*_PRONOUNS, "him", "her") or (
            not subjects and clause.join in ("and", "but", "also")
        )
        if clause.says("he", "she") and not clause.of(Role.MEMBER) and len(self._subjects) > 1:
            self._subjects = []
        self._subjects = clause.of(Role.MEMBER) or (self._subjects if carried else []) or subjects
        if clause.of(Role.ALLERGY) or is_about_a_diet(clause):
            if clause.asked and not clause.says("can", "could", "please", "add"):
                raise Unclear("Is that a question? The Household page shows allergies and diets.")
            self.ruled_out = True
            return self._allergies(clause) if clause.of(Role.ALLERGY) else self._diets(clause)
        return self._preferences(clause)

    def _whose(self, what: str) -> list[dict[str, str]]:
        members = self._scene.members
        if named := [word.value for word in self._subjects if word.role is Role.MEMBER]:
            return [{"member": name} for name in named]
        if len(members) <= 1 and all(word.role is not Role.SOMEONE for word in self._subjects):
            return [{}]
        if what == "diet" and any(word.text in ("we", "everyone", "all of us") for word in self._subjects):
            return [{"member": name} for name in members]
        raise Unclear(self._who(what))

    def _who(self, what: str) -> str:
        names = " or ".join(self._scene.members)
        return f"Whose {what} is it{': ' * bool(names)}{names}? Anyone new is added on the Household page."

    def _strangers(self, clause: Clause, what: str) -> None:
        """An unknown word before the verb is a person who is not in the household."""
        if clause.of(Role.MEMBER) and " and i " in f" {clause.text} ":
            raise Unclear(f"Who else has this {what}? Say it with each person's name.")
        for word, after in pairwise(clause.words):
            stranger = word.role is Role.UNKNOWN or (word.role is Role.SOMEONE and word.text not in _PRONOUNS)
            # "Jo is allergic", "Sam's friend has an allergy" and "Jo allergic to eggs".
            is_subject = after.text in ("is", "has", "'s", "are", "have") or after.text.startswith("allergic")
            if stranger and is_subject and (word.role is Role.UNKNOWN or clause.of(Role.MEMBER)):
                raise Unclear(f"I don't know who “{word.text}” is. {self._who(what)}")

    def _allergies(self, clause: Clause) -> list[Call]:
        self._strangers(clause, "allergy")
        foods = _with_foods_only(clause)
        names = _names(foods, (Role.THING, Role.UNKNOWN, Role.DIET))
        wordy = any(len(name.split()) > _LONGEST_NAME for name in names)
        if wordy or _runs_together(foods) or clause.of(*VERBS, Role.NUMBER, Role.QUALITY, Role.MEAL):
            raise Unclear("Say the allergy in a sentence of its own, like “Sam is allergic to sesame”.")
        if not names:
            raise Unclear("What is the allergy to?")
        calls = []
        for whose in self._whose("allergy"):
            for name in names:
                found = read_wishes(f"allergic to {name}", self._catalogue)
                calls += [Call("add_allergy", {**whose, "allergen": one}) for one in sorted(found.allergens)]
                if not found.allergens or (found.avoid and self._catalogue.find(name)):
                    calls.append(_preference("avoid", self._spelt(name) or name, whose))
        return calls

    def _diets(self, clause: Clause) -> list[Call]:
        self._strangers(clause, "diet")
        if not clause.only(*SUBJECTS, Role.DIET, Role.FREE, Role.THING, Role.QUALITY, Role.VAGUE):
            raise Unclear("Say the diet in a sentence of its own, like “Sam is vegan”.")
        diets: list[str] = []
        allergens: list[str] = []
        for word in clause.of(Role.DIET, Role.THING, Role.QUALITY):
            free = word.role is Role.THING and clause.of(Role.FREE)
            if word.value == "vegetarian":
                diets.append(word.value)
            elif word.text in DIETS_OF and DIETS_OF[word.text].allergens:
                # Coeliac disease needs the allergen, which covers all that the diet does.
                diets += [diet for diet in DIETS_OF[word.text].diets if not diet.endswith("_free")]
                allergens += DIETS_OF[word.text].allergens
            elif word.text in DIETS_OF:
                diets += DIETS_OF[word.text].diets
            elif free and word.text in ("gluten", "dairy"):
                diets.append(f"{word.text}_free")
            elif free and not (found := read_wishes(f"no {word.text}", self._catalogue)).avoid:
                diets += sorted(found.diets)
                allergens += sorted(found.allergens)
            else:
                raise Unclear(f"I don't know “{word.text}” as a diet. To avoid a food, say “no mushrooms”.")
        return [
            Call(f"add_{kind}", {**whose, key: value})
            for whose in self._whose("diet" if diets else "allergy")
            for kind, key, values in (("diet", "diet", diets), ("allergy", "allergen", allergens))
            for value in values
        ]

    def _preferences(self, clause: Clause) -> list[Call]:
        against, liked = clause.of(Role.BAN, Role.NOT, Role.FREE, Role.SKIP), clause.of(Role.LIKE)
        if len(against) > 1 or (against and liked) or (self.ruled_out and clause.words[0].text == "not"):
            raise Unclear(f"I couldn't tell whether “{clause.text}” asks for more or for none. Which is it?")
        # A bare "not" rules a food out only right before it: "we didn't make pasta" does not.
        loose = any(a.role is Role.NOT and b.role is not Role.THING for a, b in pairwise(clause.words))
        if loose and not clause.says("anything"):
            raise not_understood(clause)
        self.ruled_out = bool(against)
        foods = _names(clause, (Role.THING, Role.DIET))
        # Before the like or dislike, a strange word is no food: "Sam has always hated peas".
        cue = clause.words.index((against or liked or clause.words)[0])
        opens_with_it = foods and not Clause(clause.words[:cue]).of(Role.THING) and not clause.of(Role.FREE)
        for name in _names(Clause(clause.words[cue:]) if opens_with_it else clause, (Role.UNKNOWN,)):
            if not (meant := self._spelt(name)):
                raise Unclear(f"I don't know “{name}” as a food or a person. What did you mean?")
            foods.append(meant)
        if against:
            foods = [word for food in foods for word in self._as_the_gate_knows(food)]
        named = [{"member": word.value} for word in self._subjects if word.role is Role.MEMBER]
        everyone = " and i " in f" {clause.text} "
        return [
            _preference("avoid" if against else "prefer", food, whose)
            for whose in (named if named and not everyone else [{}])
            for food in foods
        ]

    def _as_the_gate_knows(self, food: str) -> list[str]:
        """Saved as typed, "diary" would rule out nothing, and "groundnuts" less than peanuts do."""
        covered = avoided(food, self._catalogue)
        if not covered.traits.issuperset(allergens := ALLERGENS_OF.get(food, ())):
            return [label(allergen) for allergen in allergens]
        if covered.traits or covered.foods or covered.diets.difference(SOFT_DIETS):
            return [food]
        if food in DIET_WITHOUT:
            raise Unclear(f"Is that a diet? Say it like “Sam is {label(DIET_WITHOUT[food])}”.")
        return [AVOID_AS.get(food, food)]

    def _spelt(self, name: str) -> str:
        """The food that a misspelt name stands for, if the notes' reader knows one."""
        took = f"Took “{name}” to mean "
        shown = read_wishes(f"no {name}", self._catalogue).understood
        return next((line.removeprefix(took) for line in shown if line.startswith(took)), "")


def _runs_together(clause: Clause) -> bool:
    """Whether two statements lack a comma between them, so that whose food is whose is a guess."""
    named = clause.of(*SUBJECTS, Role.THING, Role.UNKNOWN)
    people = [is_person for is_person, _ in groupby(word.role in SUBJECTS for word in named)]
    return people.count(False) > 1 or (people.count(True) > 1 and len(clause.of(Role.ALLERGY)) > 1)


def _with_foods_only(clause: Clause) -> Clause:
    """The clause without strange words that stand where no food would: "Sam has developed a nut allergy"."""
    kept = []
    for place, word in enumerate(clause.words):
        if word.role is Role.UNKNOWN:
            before = [w for w in clause.words[:place] if w.role not in (Role.UNKNOWN, Role.THE)]
            after = [w for w in clause.words[place:] if w.role not in (Role.UNKNOWN, Role.JOIN, Role.THING)]
            last = before[-1] if before else ChatWord(Role.FILLER, "")
            leads_on = last.role in (Role.JOIN, Role.THING) or _LEADS_TO_A_FOOD.search(last.text)
            listed = leads_on and any(w.role is Role.ALLERGY for w in before)
            if not listed and not (after and _FOLLOWS_A_FOOD.fullmatch(after[0].text)):
                continue
        kept.append(word)
    return replace(clause, words=kept)


def _preference(kind: str, food: str, whose: dict[str, str]) -> Call:
    return Call("add_preference", {"type": kind, "value": food, **whose})


def _names(clause: Clause, roles: tuple[Role, ...]) -> list[str]:
    """One name for each food. Unknown words side by side are one name."""
    names: list[str] = []
    previous = None
    for word in clause.words:
        if word.role is Role.UNKNOWN and previous is Role.UNKNOWN and names and word.role in roles:
            names[-1] += f" {word.text}"
        elif word.role in roles:
            names.append(word.text)
        previous = word.role
    return list(dict.fromkeys(names))
