"""Allergies, diets and dislikes in a message. Code alone reads an allergy, and nothing here lifts a rule."""

from mealplanner.sentences import listed
from mealplanner.vocabulary import SOFT_DIETS, label
from plans.language.days import Calendar
from plans.language.marks import Clause, with_neighbours
from plans.language.notes import read_wishes
from plans.language.scene import Call, Scene, Unclear
from plans.language.stances import LONGEST_UNKNOWN
from plans.language.vocabulary import ALLERGENS_OF, AVOID_AS, DIET_WITHOUT, DIETS_OF, LISTS
from plans.language.wishes import respelt_food
from recipes.foods import Catalogue, avoided

NO_LIFTING = (
    "Nothing has changed. The chat never lifts an allergy, a diet or a food to avoid: "
    "to take one off, use the Household page. To add one, say “Sam is allergic to sesame”."
)


def states_an_allergy(clause: Clause) -> bool:
    is_stated = clause.of("ALLERGY") or (clause.says(*LISTS["conditions"]) and not clause.of("DAY"))
    is_known = clause.of("swap") and not clause.of("FOOD")  # "Swap whatever Sam is allergic to."
    # The subject is before its verb, whatever leads up to it: "did I say Sam is allergic to eggs".
    verbs = [(verb, after) for who, verb, after in with_neighbours(clause.marks) if who.kind == "member"]
    tells = any(v.text in ("has", "is") and (v.typed != "'s" or after.is_a("ALLERGY")) for v, after in verbs)
    asks = clause.of("question", "who", "when") and not (tells and clause.of("FOOD"))
    return bool(is_stated) and not (is_known or asks or clause.of("unsafe", "hedge"))


def possible_allergies(message: Clause) -> list[str]:
    """What a message about a reaction may have meant, for when it was not understood."""
    if not message.of("ALLERGY", "symptom") and not message.says(*LISTS["conditions"]):
        return []
    foods = [mark.name for mark in reversed(message.of("food"))]
    foods += ["gluten"] * message.says("coeliac", "celiac")
    return [f"{name} is allergic to {food}" for food in foods for name in message.values("member")]


def lifts_a_rule(clause: Clause) -> bool:
    for_a_meal = clause.of("DAY", "named")
    rule = clause.of("ALLERGY") or (clause.of("diet", "free", "rules") and not for_a_meal)
    taken_back = clause.of("not", "skip", "undo", "FINE", "lack") or clause.says("was", "used to")
    ended = clause.of("again") or clause.says("now") or any("avoid" in mark.text for mark in clause.marks)
    ended = ended or (clause.of("fine_after") and clause.says(*ALLERGENS_OF))
    allowed = clause.of("fine", "fine_after", "use") and ended and not for_a_meal and not clause.of("own")
    return bool(clause.of("lifted") or allowed or (rule and taken_back)) and not clause.of("question")


def subjects_of(clause: Clause) -> Clause:
    joiners = [each for a, mark, b in with_neighbours(clause.marks) if mark.kind == "and" for each in (a, b)]
    if clause.of("member"):
        return Clause(clause.of("member") + Clause(joiners).of("me", "someone"))
    strangers = [] if clause.of("me", "we") else Clause(clause.marks[:1]).of("unknown")
    return Clause(clause.of("me", "we", "they", "someone", "guests") + strangers)


def ask_who(question: str, scene: Scene) -> Unclear:
    names = listed(scene.members, "or") if scene.members else ""
    text = f"{question}{': ' * bool(names)}{names}? Anyone new is added on the Household page."
    return Unclear(text, [*scene.members, "Everyone"] if len(scene.members) > 1 else scene.members)


def _whose(what: str, clause: Clause, scene: Scene) -> list[dict[str, str]]:
    people = subjects_of(clause)
    if people.marks and people.only("member"):
        return [{"member": name} for name in people.values("member")]
    if len(scene.members) <= 1 and people.only("me", "we", "member"):
        return [{}]
    if people.marks and people.only("we") and (what == "diet" or clause.says(*LISTS["everyone"])):
        return [{"member": name} for name in scene.members]
    raise ask_who(f"Whose {what} is it", scene)


def allergy_source(clause: Clause, clauses: list[Clause]) -> Clause:
    """The clause that names the foods: "no nuts" in "no nuts, Sam is allergic"."""
    place = clauses.index(clause)
    beside = [] if _allergy_foods(clause) else [*clauses[:place][:-3:-1], *clauses[place + 1 :]]
    unrelated = ("DAY", "list", "pantry", "lack", *["like"] * clause.says("allergy"))
    sources = [each for each in beside if each.of("FOOD") and not each.of(*unrelated)]
    sources = [each for each in sources if {*each.values("member")} <= {*clause.values("member")}] or sources
    # In a story, the food that is blamed counts and not the one that was eaten.
    return max(sources, key=lambda each: each.says(*ALLERGENS_OF), default=clause)


def _allergy_foods(clause: Clause) -> list[str]:
    """Other words count where only a food could stand: "allergic to zorble", "a zorble allergy"."""
    marks, names = clause.with_unknown_joined(), []
    for place, (before, mark, after) in enumerate(with_neighbours(marks)):
        leads_on = before.kind in ("allergic", "and", "comma", "colon") or before.text == "to"
        is_listed = leads_on and Clause(marks[:place]).of("ALLERGY")
        names_it = after.text in ("allergy", "intolerance", "intolerant") and place and not clause.of("FOOD")
        may_be_one = mark.kind in ("unknown", "nutrient", "meal") and mark.text.count(" ") < LONGEST_UNKNOWN
        if mark.is_a("FOOD", "diet") or (may_be_one and (is_listed or names_it)):
            names.append(mark.name)
    return list(dict.fromkeys(names))


def allergy_calls(clause: Clause, clauses: list[Clause], calendar: Calendar) -> list[Call]:
    source, catalogue, calls = allergy_source(clause, clauses), calendar.catalogue, []
    if clause.of("ACTION"):
        raise Unclear("Say the allergy in a sentence of its own, like “Sam is allergic to sesame”.")
    names = _allergy_foods(source)
    if not names:
        raise Unclear("What is the allergy to?")
    for person in _whose("allergy", clause, calendar.scene):
        for name in names:
            found = read_wishes(f"allergic to {name}", catalogue)
            calls += [Call("add_allergy", {**person, "allergen": one}) for one in sorted(found.allergens)]
            if name in DIETS_OF and not found.allergens:
                calls += [Call("add_diet", {**person, "diet": diet}) for diet in sorted(found.diets)]
            elif not found.allergens or (found.avoid and catalogue.find(name)):
                value = name if catalogue.find(name) else respelt_food(name, catalogue) or name
                calls.append(Call("add_preference", {"type": "avoid", "value": value, **person}))
    return calls


def diet_calls(clause: Clause, clauses: list[Clause], calendar: Calendar) -> list[Call]:
    names = [mark.name for mark in clause.of("diet", "quality")]
    names += [mark.name + " free" * bool(clause.of("free")) for mark in clause.of("FOOD")]
    rules: list[tuple[str, dict[str, str]]] = []
    for name in names:
        found = read_wishes(name, calendar.catalogue)
        if found.avoid or not (found.diets or found.allergens):
            raise Unclear(f"I don't know “{name}” as a diet. To avoid a food, say “no mushrooms”.")
        diets = [name.replace(" ", "_")] if name in ("gluten free", "dairy free") else sorted(found.diets)
        rules += [("add_diet", {"diet": diet}) for diet in diets]
        rules += [("add_allergy", {"allergen": one}) for one in sorted(found.allergens) if not diets]
    people = _whose("diet", clause, calendar.scene)
    return [Call(tool, person | rule) for person in people for tool, rule in rules]


def foods_in(clause: Clause, catalogue: Catalogue) -> list[str]:
    """The foods of a like or a dislike. An unknown word in a food's place is respelt or asked about."""
    marks = clause.with_unknown_joined()
    listed = [b.name for a, b, _ in with_neighbours(marks) if (a.kind, b.kind) == ("and", "unknown")]
    foods = [mark.name for mark in clause.of("FOOD", "diet")]
    foods += [respelt_food(name, catalogue) or name for name in listed]
    foods = foods or [respelt_food(mark.name, catalogue) for mark in marks if mark.kind == "unknown"]
    if not foods or not all(foods):
        raise Unclear(f"I don't know the food in “{clause.typed[:80]}”. What did you mean?")
    return foods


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
