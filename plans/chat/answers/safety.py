"""Who may eat what, and what is in a dish. Each verdict is the gate's."""

from collections.abc import Sequence
from functools import partial

from mealplanner.households.models import Member, Preference
from mealplanner.sentences import listed
from mealplanner.vocabulary import label
from plans.chat import named_dishes
from plans.chat.answers.asked import Asked
from plans.chat.answers.meals import of_each_dish
from plans.editing.picks import supposing
from plans.meals.table import Table
from plans.meals.week import Meal, ServedDish
from plans.routines.theme_words import DISHES
from recipes.foods import Catalogue, Eater, Profile, Verdict, analyse, check, phrase_key, read_avoid
from recipes.library.cards import Card, library_cards
from recipes.library.eaters import eaters
from recipes.library.mercury import mercury_caution

MOST_REASONS = 3
READ_THE_LABELS = "This is worked out from the ingredients. Products differ, so still read the labels."
_HEADLINES = {
    "blocked": "No, {name} cannot eat {what}.",
    "unverified": "I cannot be sure that {name} can eat {what}.",
    "fits": "Yes, {name} can eat {what}.",
}
_PREFERENCES = {"avoid": "Nobody eats", "prefer": "You like", "less": "Less often"}


def can_eat(asked: Asked) -> list[str]:
    members = asked.members or asked.editor.table.members
    if asked.is_about_a_dish and (_is_a_food(asked) or not asked.meals):
        lines = _of_something_unplanned(asked, members)
    elif asked.meals:
        lines = [line for meal in asked.meals for line in _of_a_meal(asked, meal, members)]
    else:
        return [asked.nothing_planned]
    return [*lines, READ_THE_LABELS] if any(member.has_rules for member in members) else lines


def ingredients(asked: Asked) -> list[str]:
    """With a day, the subject is a food to look for. Without one, it is the dish."""
    if asked.subject and asked.names_a_day:
        look = partial(_look_for, asked.subject, asked.editor.table.catalogue)
        return of_each_dish(asked, lambda served: look(served.card), look)
    return of_each_dish(asked, lambda served: _lines_of(served.card), _lines_of)


def rules(asked: Asked) -> list[str]:
    table = asked.editor.table
    lines = [_rules_of(member) for member in asked.members or table.members]
    # Only what nobody eats is a rule for one member.
    for kind in [Preference.Type.AVOID] if asked.members else Preference.Type:
        if values := [each.value for each in table.preferences if each.type == kind]:
            lines.append(f"{_PREFERENCES[kind]}: {listed(values)}.")
    return lines


def _is_a_food(asked: Asked) -> bool:
    """ "Can Sam eat eggs?" is not about Tuesday's egg fried rice."""
    food = asked.editor.table.catalogue.find(asked.subject)
    return food is not None and phrase_key(asked.subject) not in DISHES


def _of_something_unplanned(asked: Asked, members: Sequence[Member]) -> list[str]:
    table = asked.editor.table
    if _is_a_food(asked) or not named_dishes.called(asked.subject, library_cards(table.household)):
        # As a recipe of one line, so that a word which is no food is a doubt.
        what = asked.subject
        profile = analyse(lines=[what], steps=[], servings=1, catalogue=table.catalogue).profile
    else:
        card = named_dishes.in_the_library(asked.editor, asked.subject)
        what, profile = card.title, card.profile
    return [_of_a_profile(table, member, what, profile) for member in members]


def _of_a_profile(table: Table, member: Member, what: str, profile: Profile) -> str:
    verdict = check(profile, eaters([member], table.preferences), table.catalogue)
    return " ".join([_HEADLINES[verdict.status].format(name=member.name, what=what), *_reasons(verdict)])


def _of_a_meal(asked: Asked, meal: Meal, members: Sequence[Member]) -> list[str]:
    if nothing := asked.without_a_recipe(meal):
        return [nothing]
    return [_for_one_member(asked, meal, member) for member in members]


def _for_one_member(asked: Asked, meal: Meal, member: Member) -> str:
    """Every dish is judged as if it were on their plate, whether they are to have it or not."""
    table = asked.editor.table
    verdicts = []
    for served in meal.dishes:
        slot, dish = supposing(meal.slot, served.dish, [member.id])
        verdicts.append((served, table.verdict(slot, served.card.profile, dish)))
    statuses = {verdict.status for _, verdict in verdicts}
    worst = next(status for status in _HEADLINES if status in statuses)
    what = f"{asked.name_of(meal)}, {meal.title}"
    sentences = [_HEADLINES[worst].format(name=member.name, what=what)]
    if len(statuses) > 1:
        sentences = [_HEADLINES[worst].format(name=member.name, what=f"all of {asked.name_of(meal)}")]
    own = [verdict for served, verdict in verdicts if member in served.diners]
    has_a_main = any(served.dish.is_main and member in served.diners for served in meal.dishes)
    if worst != "fits" and has_a_main and all(verdict.fits for verdict in own):
        sentences = [f"{member.name} can eat their own part of {asked.name_of(meal)}, but not the rest."]
    for served, verdict in verdicts if worst != "fits" else ():
        sentences += [f"{served.card.title}:"] if len(verdicts) > 1 else []
        sentences += _of_a_dish(served, verdict, member)
    sentences += filter(None, [mercury_caution(served.card.planning, [member]) for served in meal.dishes])
    if member not in meal.diners:
        sentences.append(f"{member.name} is away for that meal.")
    return " ".join(sentences)


def _of_a_dish(served: ServedDish, verdict: Verdict, member: Member) -> list[str]:
    if verdict.fits:
        return ["fine."]
    is_confirmed = verdict.status == "unverified" and served.admitted and member in served.diners
    confirmed = ["Someone in your household has checked that."] if is_confirmed else []
    return [*_reasons(verdict), *confirmed]


def _reasons(verdict: Verdict) -> list[str]:
    messages = list(dict.fromkeys(reason.message for reason in verdict.reasons))
    more = len(messages) - MOST_REASONS
    return [*messages[:MOST_REASONS], *([f"And {more} more."] if more > 0 else [])]


def _lines_of(card: Card) -> str:
    lines = [entry.text for entry in card.profile.entries if entry.place == "line"]
    return (
        f"{card.title}, as written for {card.servings:g}, has {'; '.join(lines) or 'no ingredients listed'}."
    )


def _look_for(food: str, catalogue: Catalogue, card: Card) -> str:
    """As the gate would for someone who avoids it, so that "nuts" finds pesto."""
    reasons = check(card.profile, [Eater("Anyone", avoid=(food,))], catalogue).reasons
    sure = list(dict.fromkeys(f"“{r.line}”" for r in reasons if r.kind in ("contains", "avoid")))
    unsure = list(dict.fromkeys(f"“{r.line}”" for r in reasons if r.kind in ("may_contain", "unknown")))
    if sure:
        return f"{card.title} has {food}, in {listed(sure)}."
    if unsure:
        return f"{card.title} may have {food}: check {listed(unsure)}."
    if read_avoid(food, catalogue).unknown:
        return f"I don't know “{food}” as a food. {card.title} does not have that word."
    return f"{card.title} has no {food} among its ingredients."


def _rules_of(member: Member) -> str:
    facts = {
        "is allergic to": [label(allergen) for allergen in member.allergens],
        "eats": [label(diet) for diet in member.diets],
        "avoids": member.avoid,
    }
    said = [f"{verb} {listed(words)}" for verb, words in facts.items() if words]
    return f"{member.name} {'; '.join(said) or 'has no allergies, diets or foods to avoid'}."
