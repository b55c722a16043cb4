"""Find the foods and dishes that a title names. A title has no verbs, so it is read apart from a method."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from recipes.foods.amounts.measures import PADDING
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.spelling import meant_word
from recipes.foods.catalogue.tokens import WORD, Token, clean, phrase_key
from recipes.foods.catalogue.traits import MEATS, SEAFOOD
from recipes.foods.catalogue.vocabulary import keys, load_wording
from recipes.foods.lines.terms import match_food
from recipes.foods.prose.look_alikes import is_left_out
from recipes.foods.prose.prose_words import is_everyday, prose_table, prose_tokens, prose_words
from recipes.foods.safety.dismissals import Rule

_LONGEST_NAME = 5
_FLESH = MEATS | SEAFOOD
_BREAKS = frozenset("(,-:|")


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    key: str
    foods: tuple[str, ...]  # none for a dish that the catalogue lacks
    lifts: frozenset[str] = frozenset()  # what the title claims that it is free of
    is_side: bool = False  # it follows "with"
    rule: Rule | None = None
    inner: tuple["Name", ...] = ()  # the mushroom of "mushroom soup"


def names_in(title: str, catalogue: Catalogue, claimed: frozenset[str] = frozenset()) -> Iterator[Name]:
    text = clean(title)
    tokens = [_respelt(token, catalogue) for token in prose_tokens(text)]
    claims = _claims(tokens)
    count, at = len(tokens), 0
    tokens += PADDING
    previous: tuple[str, ...] = ()
    is_side = False
    while at < count:
        is_side = is_side or tokens[at].key in prose_words()["beside"]
        foods, key, end = _longest_name(tokens, at, text, catalogue)
        if end == at:
            yield from _proper_name(tokens[at], text, catalogue)
            at, previous = at + 1, previous if tokens[at].key in "\"'" else ()
            continue
        name = Name(text[tokens[at].start : tokens[end - 1].end], key, foods, claims[at] | claimed, is_side)
        rule = _dismissal(name, tokens, at, end, previous)
        inner = () if rule else tuple(_inner_names(name, tokens[at : end - 1], text, catalogue))
        yield replace(name, rule=rule, inner=inner)
        kinds = (phrase_key(kind) for food in foods for kind in catalogue.kinds(food))
        at, previous = end, (key, *kinds)


def main_words(title: str) -> list[str]:
    """The words that name the dish itself, before anything that it comes with."""
    return list(takewhile(lambda word: word not in prose_words()["beside"], phrase_key(title).split()))


def claims_of(title: str) -> frozenset[str]:
    """The labels that a title says the whole recipe is free of."""
    tokens = prose_tokens(clean(title))
    main = len(list(takewhile(lambda token: token.key not in prose_words()["beside"], tokens)))
    return frozenset().union(*_claims(tokens)[:main])


def _is_unknown(token: Token, catalogue: Catalogue) -> bool:
    known = (catalogue.name_words, load_wording().roles, prose_table("dish_parts"), prose_words()["dishes"])
    return token.kind == WORD and not is_everyday(token.key) and not any(token.key in keys for keys in known)


def _proper_name(token: Token, text: str, catalogue: Catalogue) -> Iterator[Name]:
    """People call a dish what they like, so a word that we do not know promises no food."""
    if _is_unknown(token, catalogue):
        yield Name(text[token.start : token.end], token.key, (), rule=Rule.OWN_NAME)


def _respelt(token: Token, catalogue: Catalogue) -> Token:
    if not _is_unknown(token, catalogue):
        return token
    return token._replace(key=meant_word(token.key, catalogue) or token.key)


def _longest_name(
    tokens: list[Token], at: int, text: str, catalogue: Catalogue
) -> tuple[tuple[str, ...], str, int]:
    foods, key, end = match_food(tokens, at, catalogue)
    # The stored profile holds built-in knowledge only, so a taught name must not hide a word from it.
    if key in catalogue.taught_keys:
        food = catalogue.by_key(tokens[at].key)
        foods, key, end = ((food.name,), tokens[at].key, at + 1) if food else ((), "", at)
    for stop in range(at + _LONGEST_NAME, max(end - 1, at), -1):
        phrase = " ".join(token.key for token in tokens[at:stop])
        if phrase in prose_table("title_words"):
            return (prose_table("title_words")[phrase],), phrase, stop
        if phrase in prose_table("dish_parts") or phrase in prose_words()["title_look_alikes"]:
            return foods if stop == end else (), phrase, stop
    if key in load_wording().when_counted and text[tokens[end - 1].end - 1] in "sS":
        return (load_wording().when_counted[key],), key, end
    return foods, key, end


def _inner_names(name: Name, tokens: list[Token], text: str, catalogue: Catalogue) -> Iterator[Name]:
    """The prawn of "prawn fried rice", which the shop's fried rice only may contain. Not a bean's butter."""
    may_contain = frozenset().union(*(catalogue.foods[food].may_contain for food in name.foods))
    sources = frozenset().union(*map(catalogue.lineage, name.foods))
    at, padded = 0, tokens + PADDING
    while at < len(tokens):
        foods, key, end = match_food(padded, at, catalogue)
        food = catalogue.by_key(key)
        is_held = food and (food.name in sources or food.contains & may_contain)
        if is_held and key not in prose_words()["too_vague"]:
            yield replace(name, text=text[tokens[at].start : tokens[end - 1].end], key=key, foods=foods)
        at = max(end, at + 1)


def _dismissal(name: Name, tokens: list[Token], at: int, end: int, previous: tuple[str, ...]) -> Rule | None:
    words = prose_words()
    if name.key in words["title_look_alikes"]:
        return Rule.LOOK_ALIKE
    if name.key in words["too_vague"] | words["plural_only"] and name.key not in prose_table("title_words"):
        return Rule.TOO_VAGUE
    if name.key in words["dishes_only_at_the_end"] and not _ends_a_name(tokens[end]):
        return Rule.TOO_VAGUE
    if _is_what_it_is_for(name, tokens, at, end):
        return Rule.PURPOSE
    if is_left_out(tokens, at, end):
        return Rule.LEFT_OUT
    if not keys(prose_table("imitations").get(name.key, "")).isdisjoint(previous):
        return Rule.IMITATION
    return None


def _ends_a_name(following: Token) -> bool:
    return following.kind != WORD or following.key in prose_words()["beside"] | prose_words()["after_a_name"]


def _is_what_it_is_for(name: Name, tokens: list[Token], at: int, end: int) -> bool:
    """A recipe for "salmon seasoning" or "marinade for lamb" has no salmon and no lamb."""
    words = prose_words()
    if name.key not in words["seasoned"] or name.is_side:
        return False
    is_all_of_it = tokens[end].key in words["seasonings"] and tokens[end + 1].key in ("", "recipe")
    return is_all_of_it or (tokens[at - 1].key == "for" and tokens[at - 2].key in words["seasonings"])


def _claims(tokens: list[Token]) -> list[frozenset[str]]:
    """For each token, the labels that the title says are not there: "vegan", "gluten-free"."""
    words = [token.key for token in tokens]
    claims: list[frozenset[str]] = [frozenset()] * len(words)
    for at in range(len(words)):
        lifts, end = _claim_at(words, at)
        if not lifts or not prose_words()["only_offered"].isdisjoint(words[end : end + 1]):
            continue
        # "Brownies (vegan)" speaks of the whole dish, and "prawns with vegan mayo" only of what follows.
        stands_alone = end == len(words) or (at > 0 and words[at - 1] in _BREAKS and words[end] in "),")
        for covered in range(0 if stands_alone else end, len(words)):
            if words[covered] in prose_words()["beside"] and not stands_alone:
                lifts -= _FLESH
            claims[covered] |= lifts
    return claims


def _claim_at(words: list[str], at: int) -> tuple[frozenset[str], int]:
    qualifiers = load_wording().qualifiers
    for end in (at + 2, at + 1):
        phrase = " ".join(words[at:end])
        phrase = prose_table("claims").get(phrase, phrase)
        if end <= len(words) and phrase in qualifiers:
            return qualifiers[phrase], end
    return frozenset(), at
