"""Allergies, diets and dislikes in a message. Nothing here lifts a rule."""

from itertools import dropwhile, pairwise

from mealplanner.sentences import listed
from mealplanner.vocabulary import SOFT_DIETS, label
from plans.language.marks import NOTHING, Clause, Marker
from plans.language.notes import read_wishes
from plans.language.parts import WHO, is_one_dish, name_of
from plans.language.references import References
from plans.language.scene import Call, Scene, Unclear
from plans.language.vocabulary import ALLERGENS_OF, AVOID_AS, DIET_WITHOUT, DIETS_OF, LISTS, NOTE_WORDS
from plans.language.wishes import respelt_food
from recipes.foods import Catalogue, avoided


def ask_who(question: str, scene: Scene) -> Unclear:
    names = listed(scene.members, "or") if scene.members else ""
    text = f"{question}{': ' * bool(names)}{names}? Anyone new is added on the Household page."
    return Unclear(text, [*scene.members, "Everyone"] if len(scene.members) > 1 else scene.members)


def _whose(what: str, said: References) -> list[dict[str, str]]:
    people, scene = said.people(), said.calendar.scene
    if people.marks and people.only("member"):
        return [{"member": name} for name in people.values("member")]
    if len(scene.members) <= 1 and people.only("me", "we", "member"):
        return [{}]
    if people.marks and people.only("we") and (what == "diet" or said.part.clause.says(*LISTS["everyone"])):
        return [{"member": name} for name in scene.members]
    raise ask_who(f"Whose {what} is it", scene)


def food_names(phrases: list[Clause], catalogue: Catalogue) -> list[str]:
    """Of a phrase with a known food in it, only that, so that "severe egg" is no unknown word."""
    names = []
    for phrase in phrases:
        known, name = phrase.of("THING", "diet"), name_of(phrase)
        if known and not catalogue.find(name):
            names += [name_of(Clause([mark])) for mark in known]
        elif name:
            names.append(name if known else respelt_food(name, catalogue) or name)
    return list(dict.fromkeys(names))


def ends_as_a_dish(words: str, catalogue: Catalogue) -> bool:
    marks = [NOTHING, NOTHING, *Marker(NOTE_WORDS, catalogue).marks(words)]
    is_a_food_or_a_list = catalogue.find(words) or Clause(marks).of("JOIN")
    return not is_a_food_or_a_list and (marks[-1].is_a("dish") or is_one_dish(*marks[-2:]))


def allergy_calls(said: References) -> list[Call]:
    clause, catalogue = said.part.clause, said.calendar.catalogue
    conditions = [mark.name for mark in clause.marks if mark.text in LISTS["conditions"]]
    # In "we had fish, and Sam has a sesame allergy", only what follows his name is his.
    his = list(dropwhile(lambda mark: mark.role != WHO, clause.marks))
    foods = [phrase for phrase in said.foods() if phrase.marks[0] in his] or said.foods()
    names = food_names(foods, catalogue) or conditions
    named = Clause([mark for before, mark in pairwise(clause.marks) if before.is_a("allergic")])
    if not names or not all(mark.role for mark in named.of("THING", "unknown")):
        raise Unclear("What is the allergy to?")
    people = _whose("allergy", said)
    return [call for person in people for name in names for call in allergy_to(name, person, catalogue)]


def allergy_to(name: str, person: dict[str, str], catalogue: Catalogue) -> list[Call]:
    """A food that is none of the allergens is saved as one to avoid."""
    if name in LISTS["never_eaten"]:
        return []
    found = read_wishes(f"allergic to {name}", catalogue)
    calls = [Call("add_allergy", {**person, "allergen": one}) for one in sorted(found.allergens)]
    if name in DIETS_OF and not found.allergens:
        calls += [Call("add_diet", {**person, "diet": diet}) for diet in sorted(found.diets)]
    elif not found.allergens or (found.avoid and catalogue.find(name)):
        calls.append(Call("add_preference", {"type": "avoid", "value": name, **person}))
    return calls


def diet_calls(said: References) -> list[Call]:
    if Clause.joining(said.foods()).says(*LISTS["conditions"]):
        return allergy_calls(said)
    rules: list[tuple[str, dict[str, str]]] = []
    for phrase in said.foods():
        named = [mark.name for mark in phrase.of("diet")] + [f"{m.name} free" for m in phrase.of("THING")]
        name = named[0] if named else name_of(phrase)
        found = read_wishes(name, said.calendar.catalogue)
        if found.avoid or not (found.diets or found.allergens):
            raise Unclear(f"I don't know “{name}” as a diet. To avoid a food, say “no mushrooms”.")
        diets = [name.replace(" ", "_")] if name in ("gluten free", "dairy free") else sorted(found.diets)
        rules += [("add_diet", {"diet": diet}) for diet in diets]
        rules += [("add_allergy", {"allergen": one}) for one in sorted(found.allergens) if not diets]
    if not rules:
        raise Unclear("Which diet is it?")
    return [Call(tool, person | rule) for person in _whose("diet", said) for tool, rule in rules]


def as_the_gate_knows(food: str, catalogue: Catalogue) -> list[str]:
    """Saved as typed, "diary" would rule out nothing, and "groundnuts" less than peanuts do."""
    covered, allergens = avoided(food, catalogue), ALLERGENS_OF.get(food, ())
    if not covered.traits.issuperset(allergens):
        return [label(allergen) for allergen in allergens]
    if covered.traits or covered.foods or covered.diets.difference(SOFT_DIETS):
        return [food]
    if food in DIET_WITHOUT:
        raise Unclear(f"Is that a diet? Say it like “Sam is {label(DIET_WITHOUT[food])}”.")
    return [AVOID_AS.get(food, food)]
