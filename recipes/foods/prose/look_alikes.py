"""The rules by which a food's name in a sentence is no food: "cream the butter", "pea-sized", "egg-free"."""

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import Token
from recipes.foods.lines.terms import match_food
from recipes.foods.prose.prose_words import prose_words
from recipes.foods.safety.dismissals import Rule

_STOPS = frozenset({"", ".", ";", ":", "!"})
_JOINS = frozenset({",", "and"})


def dismissal(
    tokens: list[Token], at: int, end: int, key: str, link: str, catalogue: Catalogue
) -> Rule | None:
    """For the name that runs from `at` to `end`, and that `link` brings in."""
    words = prose_words()
    if key in words["too_vague"] and not is_vague_but_served(tokens, at, key):
        return Rule.TOO_VAGUE
    if is_left_out(tokens, at, end):
        return Rule.LEFT_OUT
    if tokens[end].key in words["not_eaten"] and tokens[end + 1].key not in words["after_pan_as_a_verb"]:
        return Rule.LOOK_ALIKE
    if key in words["nouns_when_served"] and link not in words["servings"]:
        return Rule.LOOK_ALIKE
    if _has_a_subject(tokens, at, key) or _is_an_order(tokens, at, end, key, catalogue):
        return Rule.VERB
    return Rule.COMPARISON if is_a_comparison(tokens, at) else None


def is_vague_but_served(tokens: list[Token], at: int, key: str) -> bool:
    return key in prose_words()["vague_unless_served"] and tokens[at - 1].key in ("with", "some")


def is_left_out(tokens: list[Token], at: int, end: int) -> bool:
    is_free_of = tokens[end].key == "free" and tokens[end + 1].key != "range"
    return is_free_of or tokens[at - 1].key in prose_words()["denials"]


def is_a_comparison(tokens: list[Token], at: int) -> bool:
    """ "Until it resembles fine breadcrumbs" adds none."""
    words = prose_words()
    for back in (1, 2, 3):
        word = tokens[at - back].key
        if word in words["comparisons"] or f"{tokens[at - back - 1].key} {word}" in words["comparisons"]:
            return True
        if word not in words["textures"]:
            break
    return False


def _has_a_subject(tokens: list[Token], at: int, key: str) -> bool:
    """ "While the onion fries"."""
    words, before = prose_words(), tokens[at - 1].key
    if key not in words["verbs_with_a_subject"] or before in words["definite"]:
        return False
    return before == "it" or not words["meanwhile"].isdisjoint((tokens[at - 2].key, tokens[at - 3].key))


def _is_an_order(tokens: list[Token], at: int, end: int, key: str, catalogue: Catalogue) -> bool:
    words = prose_words()
    before, after = tokens[at - 1].key, tokens[end].key
    if key not in words["verbs"] or before in words["additions"] or before == "the":
        return False
    opens_a_clause = before in _STOPS or before in words["clause_starts"]
    if key in words["mostly_verbs"] and (opens_a_clause or before in _JOINS):
        return tokens[at].end - tokens[at].start == len(key)
    if after in words["sure_objects"] or (opens_a_clause and after in words["objects"]):
        return True
    if opens_a_clause and key in words["verbs_before_a_food"]:
        return before != "to" and bool(match_food(tokens, end, catalogue)[0])
    # "And toast until golden", but "and toast for dipping" is bread.
    return before in _JOINS and after in words["after_and_a_verb"] and key not in words["nouns_after_and"]
