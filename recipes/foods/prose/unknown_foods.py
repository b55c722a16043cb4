"""Find what a method adds that the catalogue does not know: "stir in the Zorbo sauce".

A method is free prose, so an unknown word counts only where a food would stand: in what a verb adds or
serves, and before a word such as "sauce".
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from recipes.foods.amounts.measures import PADDING
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.spelling import meant_word
from recipes.foods.catalogue.tokens import MARK, NUMBER, WORD, Token, clean, phrase_key
from recipes.foods.catalogue.vocabulary import (
    ORIGIN,
    PART,
    PLAIN,
    PROSE,
    QUALIFIER,
    TRAIT,
    UNIT,
    UNKNOWN,
    is_never_a_noun,
    load_wording,
)
from recipes.foods.lines.line import Line
from recipes.foods.lines.terms import FOOD, Term, match_food, match_word, role_by_ending
from recipes.foods.prose.prose_words import (
    everyday_words,
    look_alike_end,
    prose_table,
    prose_tokens,
    prose_words,
)

# A word for a whole dish that the catalogue has no labels for: a pie, a curry.
_DISH = "dish"
_IN_A_NAME = frozenset({FOOD, _DISH, UNKNOWN, ORIGIN, PART, QUALIFIER, TRAIT})
_IN_A_THING = _IN_A_NAME | {PLAIN, UNIT}

# What a sentence does with a thing.
_ADDED, _HANDLED, _COOKED, _SERVED, _MADE = "added", "handled", "cooked", "served", "made"
_ADJECTIVE_ENDINGS = ("ous", "ive", "able", "ible", "less", "ness", "wise", "most", "ward")
# The rest of "umami-packed" and "zorble-like".
_DESCRIPTION_END = re.compile(r"-[a-z]*(ed|ing|y|like)\b")
_EMPHASIS = frozenset("\"'*_~")
_SENTENCE_ENDS = frozenset(".;:!?")
_LIST_MARKS = frozenset({",", "and", "or", "plus", "/", "(", "then", "followed", "by"})


@dataclass(slots=True)
class _Thing:
    """A run of words that could name one thing: "2 tbsp of the warm Zorbo sauce"."""

    use: str
    terms: list[Term] = field(default_factory=list)
    end: str = "."  # the word after it


def strangers(steps: Sequence[str], lines: Sequence[Line], title: str, catalogue: Catalogue) -> list[str]:
    """Each unknown thing, as the method wrote it."""
    own = {word for line in lines for word in phrase_key(" ".join([line.text, *line.foods])).split()}
    own |= {*_nicknames(own), *map(_letters, prose_words()["preparations"])}
    # A recipe for latkes would fry them, but it would not stir them in.
    title_words = phrase_key(title).split()
    found: dict[str, str] = {}
    for step in map(clean, steps):
        for thing in _things(list(_read_terms(step, catalogue))):
            new = [term for term in _doubtful(thing, step) if _is_new(term, own, catalogue)]
            if thing.use in (_HANDLED, _COOKED):
                new = [term for term in new if term.key not in title_words]
            if new and _is_brought_in(thing, new, step):
                named = [term for term in thing.terms if term.role in _IN_A_NAME]
                name = step[named[0].start : named[-1].end]
                found.setdefault(phrase_key(name), name)
            else:
                # What the recipe makes may be added or served later.
                own.update(term.key for term in new if thing.use == _MADE or term.role == _DISH)
    return list(found.values())


def _is_new(term: Term, own: set[str], catalogue: Catalogue) -> bool:
    if term.role not in (UNKNOWN, _DISH) or term.key in own or own.issuperset(term.key.split()):
        return False
    if term.role == _DISH:
        return True
    if term.key in prose_table("shorthand"):
        return False
    meant = meant_word(term.key, catalogue)
    is_prose = meant in load_wording().roles and meant not in catalogue.name_words
    return not (meant in own or is_prose or _letters(term.key) in own)


def _doubtful(thing: _Thing, step: str) -> Iterator[Term]:
    keys = [*(term.key for term in thing.terms), thing.end]
    return (
        term for term, key in zip(thing.terms, keys[1:], strict=True) if _could_name_food(term, key, step)
    )


def _could_name_food(term: Term, following: str, step: str) -> bool:
    """A capital marks a brand, whatever the word; and any word may name a sauce."""
    written = step[term.start : term.end]
    if following in load_wording().equipment:
        return False
    if term.role != UNKNOWN or written.istitle() or not written.isascii():
        return True
    if _DESCRIPTION_END.match(step, term.end):
        return False
    is_hyphened = "-" in (step[term.start - 1 : term.start], step[term.end : term.end + 1])
    if following.rpartition(" ")[2] in prose_words()["products"] and not is_hyphened:
        return True
    # "A blizzard of cheese" is an amount.
    return following != "of" and term.key not in everyday_words()


def _letters(word: str) -> str:
    """What a slip of the fingers leaves as it was, when it swaps or doubles letters: "noodels"."""
    return f"{word[0]} {''.join(sorted({*word}))}" if len(word) > 5 else word


def _nicknames(words: Iterable[str]) -> Iterator[str]:
    """How a cook may shorten or mistype these words: "mozz", "shrimpies"."""
    for word in words:
        yield from (word[:length] for length in range(4, 8))
        yield from (f"{word}y", _letters(word))


def _is_brought_in(thing: _Thing, new: list[Term], step: str) -> bool:
    words, keys = prose_words(), [term.key for term in thing.terms]
    if all(term.role == _DISH for term in new):
        # "Serve with an omelette" is one more dish, and "serve with the curry" the recipe's own.
        return thing.use == _SERVED and words["definite"].isdisjoint(keys)
    if thing.use == _MADE or "back" in (keys[-1], thing.end):
        return False
    if new[0] is not thing.terms[-1] and keys[-1].rpartition(" ")[2] in words["products"]:
        return True
    if thing.use == _COOKED:
        # "Toss the drums" and "cook the anglaise" are a cook's names for what is already in hand.
        names = [step[term.start : term.end] for term in new]
        return words["definite"].isdisjoint(keys) or not all(n.islower() and n.isascii() for n in names)
    return bool(thing.use)


def _read_terms(step: str, catalogue: Catalogue) -> Iterator[Term]:
    tokens = [token for token in prose_tokens(step) if token.key not in _EMPHASIS]
    count, at = len(tokens), 0
    tokens += PADDING
    while at < count:
        _, name, name_end = match_food(tokens, at, catalogue)
        role, key, end = match_word(tokens, at, load_wording())
        if (alike_end := look_alike_end(tokens, at)) > at and alike_end >= name_end:
            role, key, end = PROSE, "", alike_end
        elif tokens[at].key in ("-", "to") and tokens[at - 1].kind == tokens[at + 1].kind == NUMBER:
            role, key, end = PLAIN, "to", at + 1
        elif name_end >= end:
            role, key, end = FOOD, name, name_end
        elif role != UNKNOWN and not (end > at + 1 and role in _IN_A_THING):
            # Wording such as "to serve" is taken word by word, for the verb in it.
            role, key, end = _role(tokens[at]), tokens[at].key, at + 1
            if role == UNKNOWN and _is_an_adjective(step[tokens[at].start : tokens[at].end], tokens[end]):
                role = PLAIN
        yield Term(role, key, tokens[at].start, tokens[end - 1].end)
        at = end


def _role(token: Token) -> str:
    key, words, wording = token.key, prose_words(), load_wording()
    if token.kind == NUMBER or key in wording.numbers or key in words["definite"]:
        return PLAIN
    if token.kind == MARK or not key.isalpha():
        return PROSE
    if key in words["products"] or key in words["preparations"]:
        return PART
    if role := wording.roles.get(key):
        return role
    if key in words["dishes"] or key in words["other_dishes"]:
        return _DISH
    if key in words["kitchen"] or key in _verbs():
        return PROSE
    return PLAIN if is_never_a_noun(key) or key.endswith("ing") else role_by_ending(key, wording)


def _is_an_adjective(written: str, following: Token) -> bool:
    """True for the first words of "garlicky butter" and "luscious sauce". A capital marks a brand."""
    if not written.islower() or len(written) < 5:
        return False
    describes = following.kind == WORD and following.key not in {"to", *prose_words()["links"], *_LIST_MARKS}
    return written.endswith(_ADJECTIVE_ENDINGS) or (written.endswith("y") and describes)


@cache
def _verbs() -> frozenset[str]:
    words = prose_words()
    kinds = ("adding", "mixing", "handling", "serving", "finishing", "making")
    return frozenset().union(*(words[kind] for kind in kinds))


def _things(terms: list[Term]) -> Iterator[_Thing]:
    """A verb's use passes along a list ("add the leeks, peas and zorbles") until other words end it."""
    words = prose_words()
    adding, breaks = words["adding"] | words["mixing"], words["links"] | _LIST_MARKS | {"around"}
    # "Make the Zorbo sauce as the packet says" makes nothing of the recipe's own.
    from_a_packet = any(term.key in words["packets"] for term in terms)
    thing, verb = _Thing(""), ""
    for at, term in enumerate(terms):
        following = terms[at + 1].key if at + 1 < len(terms) else "."
        if following in ("a", "an") and any(_is_an_amount(after) for after in terms[at + 2 : at + 3]):
            following = "some"
        is_verb = _is_verb(term, following, thing)
        if term.role in _IN_A_THING and not is_verb and term.key not in breaks:
            thing.terms.append(term)
            continue
        if thing.terms:
            thing.end = term.key
            yield thing
        if is_verb or term.key in _SENTENCE_ENDS:
            verb = term.key
        if term.key in words["particles"] and terms[at - 1].key == verb and verb in adding:
            thing = _Thing(_ADDED)
        else:
            use = thing.use if term.key in _LIST_MARKS else _use(verb, term.key, following)
            thing = _Thing(_HANDLED if use == _MADE and from_a_packet else use)
    if thing.terms:
        yield thing


def _is_an_amount(term: Term) -> bool:
    return term.role == UNIT or term.key in ("little", "bit", "few")


def _is_verb(term: Term, following: str, thing: _Thing) -> bool:
    words = prose_words()
    # "The top" and "a good stir" are nouns, but "delicious served with" has its verb.
    if thing.terms and not (thing.terms[-1].key.endswith("ly") or following in ("with", "over")):
        return False
    if term.key in _verbs():
        return following != "of" and not (thing.terms and thing.terms[-1].key in words["definite"])
    return term.role == UNKNOWN and following in words["after_a_verb"]


def _use(verb: str, word: str, following: str) -> str:
    """The use of what comes after `word`, in a clause with this verb."""
    words = prose_words()
    if word == verb:
        if verb in words["mixing"] | words["handling"]:
            return _COOKED if verb in words["cooking"] else _HANDLED
        return _ADDED if verb in words["adding"] else _MADE if verb in words["making"] else ""
    if verb in words["serving"] and word in ("with", "over", "on", "alongside"):
        return _SERVED
    if word == "into" and (verb in words["making"] or following in ("a", "an")):
        return _MADE
    if word == "with" and verb in words["mixing"]:
        # "Top with a zorble" is a food, and "stir with a zorble" a tool.
        return "" if following in ("a", "an", "your") else _ADDED
    is_link = word == "with" or (word == "in" and verb in words["steeping"])
    return _ADDED if is_link and verb in words["adding"] | words["finishing"] else ""
