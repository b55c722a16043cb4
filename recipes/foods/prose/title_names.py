"""Find the foods and dishes that a title names. A title has no verbs, so it is read apart from a method."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from recipes.foods.amounts.measures import PADDING
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.spelling import meant_word
from recipes.foods.catalogue.tokens import WORD, Token, clean, phrase_key
from recipes.foods.catalogue.traits import MEATS, SEAFOOD
from recipes.foods.catalogue.vocabulary import keys, load_wording
from recipes.foods.lines.terms import match_food
from recipes.foods.prose.prose_words import everyday_words, prose_table, prose_tokens, prose_words
from recipes.foods.safety.dismissals import Rule

_LONGEST_NAME = 4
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


def names_in(title: str, catalogue: Catalogue) -> Iterator[Name]:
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
            at, previous = at + 1, previous if tokens[at].key in "\"'" else ()
            continue
        name = Name(text[tokens[at].start : tokens[end - 1].end], key, foods, claims[at], is_side)
        rule = _dismissal(name, tokens, at, end, previous)
        inner = () if rule else tuple(_inner_names(name, tokens[at : end - 1], text, catalogue))
        yield replace(name, rule=rule, inner=inner)
        kinds = (phrase_key(kind) for food in foods for kind in catalogue.kinds(food))
        at, previous = end, (key, *kinds)


def _respelt(token: Token, catalogue: Catalogue) -> Token:
    known = (catalogue.name_words, load_wording().roles, everyday_words(), prose_table("dish_parts"))
    if token.kind != WORD or any(token.key in words for words in known):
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
    if tokens[at - 1].key in words["denials"] or _is_free_of(tokens, end):
        return Rule.LEFT_OUT
    if not keys(prose_table("imitations").get(name.key, "")).isdisjoint(previous):
        return Rule.IMITATION
    return None


def _is_free_of(tokens: list[Token], end: int) -> bool:
    return tokens[end].key in ("free", "less") and tokens[end + 1].key != "range"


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
