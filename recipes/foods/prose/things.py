"""Cut a step into the things that it speaks of, each with what the sentence does to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache

from recipes.foods.amounts.measures import PADDING
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import MARK, NUMBER, Token, word_key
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
from recipes.foods.lines.terms import FOOD, Term, match_food, match_word, role_by_ending
from recipes.foods.prose.prose_words import (
    STEPS_REMEMBERED,
    is_everyday,
    look_alike_end,
    method_verbs,
    prose_table,
    prose_tokens,
    prose_words,
)

# A word for a dish or a sauce that the catalogue has no labels for: a pie, a curry, a glaze.
DISH = "dish"
IN_A_NAME = frozenset({FOOD, DISH, UNKNOWN, ORIGIN, PART, QUALIFIER, TRAIT})
_IN_A_THING = IN_A_NAME | {PLAIN, UNIT}

_EMPHASIS = frozenset("\"'*_~")
_SENTENCE_ENDS = frozenset(".;:!?")
_LIST_MARKS = frozenset({",", "and", "or", "plus", "/", "(", "then", "followed", "by"})
_PREFIX = re.compile(r"^(?:re|pre|over|under|un|de|par)")
_LONGEST_DISH = 3
# Each word is judged by the others in its thing, which would be slow in an endless run of words.
_LONGEST_THING = 30


class Action(Enum):
    ADDED = auto()  # stir in the X
    SERVED = auto()  # serve with X
    HANDLED = auto()  # chop the X, nestle the X
    MADE = auto()  # shape into X
    HELD = auto()  # stir with an X, heat in an X
    JOINED = auto()  # pour over the X, good with X
    NAMED = auto()  # anywhere else
    VERB = auto()  # X the dough


@dataclass(slots=True)
class Thing:
    """A run of words that could name one thing: "2 tbsp of the warm Zorbo sauce"."""

    use: Action
    verb: str = ""
    lead: str = "."  # the word before it
    terms: list[Term] = field(default_factory=list)
    end: str = "."  # the word after it

    @property
    def keys(self) -> list[str]:
        return [term.key for term in self.terms]

    @property
    def names_something(self) -> bool:
        return any(term.role in IN_A_NAME for term in self.terms)

    @property
    def opens_a_sentence(self) -> bool:
        return self.lead in _SENTENCE_ENDS or self.lead in ("(", ")", "-")


@lru_cache(maxsize=STEPS_REMEMBERED)
def things_in(step: str, catalogue: Catalogue) -> tuple[Thing, ...]:
    return tuple(_read_things(step, catalogue))


def _read_things(step: str, catalogue: Catalogue) -> Iterator[Thing]:
    """A verb's use passes along a list ("add the leeks, peas and zorbles") until other words end it."""
    terms = list(_read_terms(step, catalogue))
    # "Make the Zorbo sauce as the packet says" makes nothing of the recipe's own.
    from_a_packet = any(term.key in prose_words()["packets"] for term in terms)
    thing, verb = Thing(Action.NAMED), ""
    for at, term in enumerate(terms):
        following = _following(terms, at)
        is_verb = _is_verb(term, following, thing)
        if not is_verb and _belongs_in_a_thing(term):
            if len(thing.terms) == _LONGEST_THING:
                yield thing
                thing = replace(thing, terms=[])
            thing.terms.append(term)
            continue
        thing.end = term.key
        if thing.terms:
            yield thing
        if is_verb and term.role == UNKNOWN and not is_everyday(term.key):
            yield Thing(Action.VERB, terms=[term])
        if is_verb or term.key in _SENTENCE_ENDS or term.key in prose_words()["new_clause"]:
            verb = term.key if is_verb else ""
        use = _next_use(thing, verb, term.key, following.key)
        thing = Thing(Action.HANDLED if use is Action.MADE and from_a_packet else use, verb, term.key)
    if thing.terms:
        yield thing


def _read_terms(step: str, catalogue: Catalogue) -> Iterator[Term]:
    tokens = [token for token in prose_tokens(step) if token.key not in _EMPHASIS]
    count, at = len(tokens), 0
    tokens += PADDING
    while at < count:
        role, key, end = _term_at(tokens, at, catalogue)
        term = Term(role, key, tokens[at].start, tokens[end - 1].end)
        yield replace(term, role=UNKNOWN) if _is_a_sweet(term, step) else term
        at = end


def _is_a_sweet(term: Term, step: str) -> bool:
    """A description with a capital and a plural is a product's name: "the Crunchies"."""
    written = step[term.start : term.end]
    is_plural = written.endswith("s") and not term.key.endswith("s") and "'" not in written
    is_known = term.key in load_wording().brands or term.key in prose_words()["determiners"]
    is_mid_sentence = step[max(term.start - 2, 0) : term.start].rstrip().isalpha()
    return term.role == PLAIN and is_plural and written.istitle() and is_mid_sentence and not is_known


def _term_at(tokens: list[Token], at: int, catalogue: Catalogue) -> tuple[str, str, int]:
    _, name, name_end = match_food(tokens, at, catalogue)
    role, key, end = match_word(tokens, at, load_wording())
    alike_end = look_alike_end(tokens, at)
    if alike_end > at and alike_end >= name_end:
        return PROSE, "", alike_end
    if tokens[at].key in ("-", "to") and tokens[at - 1].kind == tokens[at + 1].kind == NUMBER:
        return PLAIN, "to", at + 1
    for stop in range(at + _LONGEST_DISH, max(name_end, at + 1), -1):
        phrase = " ".join(token.key for token in tokens[at:stop])
        if phrase in prose_table("dish_parts"):
            return DISH, phrase, stop
    if name_end >= end:
        return FOOD, name, name_end
    if end > at + 1 and role in _IN_A_THING:
        return role, key, end
    # Wording such as "to serve" is taken word by word, for the verb in it.
    return _role(tokens[at], catalogue), tokens[at].key, at + 1


def _role(token: Token, catalogue: Catalogue) -> str:
    key, words, wording = token.key, prose_words(), load_wording()
    if token.kind == NUMBER or key in wording.numbers or key in words["determiners"]:
        return PLAIN
    if token.kind == MARK or not key.isalpha():
        return PROSE
    if key in prose_table("shorthand"):
        return FOOD
    if key in words["sauces"] or key in prose_table("dish_parts"):
        return DISH
    if key in words["products"] or key in words["preparations"]:
        return PART
    if key in wording.roles and wording.roles[key] != UNKNOWN:
        return wording.roles[key]
    if key in words["dishes"] or key in words["other_dishes"]:
        return DISH
    if key in words["kitchen"] or key in method_verbs():
        return PROSE
    if key in wording.roles:
        return UNKNOWN
    return PLAIN if is_never_a_noun(key) or _is_a_doing(key, catalogue) else role_by_ending(key, wording)


def _is_a_doing(key: str, catalogue: Catalogue) -> bool:
    """True for "stirring" and "rebaking", and false for "emping", which is a cracker."""
    if not key.endswith("ing"):
        return False
    stem = key.removesuffix("ing")
    roots = {
        root for start in (stem, _PREFIX.sub("", stem)) for root in (word_key(start), f"{start}e", start[:-1])
    }
    known = (prose_words()["kitchen"], method_verbs(), load_wording().roles, catalogue.name_words)
    return is_everyday(key) or any(
        is_everyday(root) or any(root in keys for keys in known) for root in roots if len(root) > 1
    )


def _belongs_in_a_thing(term: Term) -> bool:
    return term.role in _IN_A_THING and term.key not in prose_words()["links"] and term.key not in _LIST_MARKS


def _following(terms: Sequence[Term], at: int) -> Term:
    """The next term. "A little" and "a spoonful" are amounts, so they count as "some"."""
    ahead = terms[at + 1 : at + 3]
    if len(ahead) == 2 and ahead[0].key in ("a", "an") and _is_an_amount(ahead[1]):
        return replace(ahead[0], key="some")
    return ahead[0] if ahead else Term(PROSE, ".", 0, 0)


def _is_an_amount(term: Term) -> bool:
    return term.role == UNIT or term.key in prose_words()["small_amounts"]


def _is_verb(term: Term, following: Term, thing: Thing) -> bool:
    words = prose_words()
    if following.key == "of" or not words["determiners"].isdisjoint(thing.keys[-1:]):
        # "A drizzle of" and "the top" are nouns.
        return False
    if term.key in method_verbs():
        return _is_a_known_verb(term, following, thing)
    if not (_is_bare(thing) and _could_be_a_verb(term)):
        return False
    if thing.opens_a_sentence or thing.lead in words["before_a_verb"]:
        is_before_a_food = following.role == FOOD and term.role != FOOD and not _is_a_product(following.key)
        is_plain = term.role == PROSE or (term.role == UNKNOWN and is_everyday(term.key))
        return is_before_a_food or is_plain or following.key in words["after_a_verb"]
    # In "add the leeks and zorble for crunch", it is one more thing to add.
    return thing.lead in _LIST_MARKS and following.key in words["after_a_verb_in_a_list"]


def _is_a_known_verb(term: Term, following: Term, thing: Thing) -> bool:
    """ "Delicious served with" has its verb, but "pour glaze over" has only one."""
    words = prose_words()
    is_an_object = thing.lead in words["links"] or thing.lead == thing.verb
    if is_an_object and following.key not in words["sure_objects"] and term.role != PROSE:
        return False
    return _is_bare(thing) or following.key in ("with", "over")


def _is_bare(thing: Thing) -> bool:
    """Whether nothing but adverbs has come since the last mark or joining word."""
    return all(key.endswith("ly") or key in prose_words()["adverbs"] for key in thing.keys)


def _could_be_a_verb(term: Term) -> bool:
    words = prose_words()
    others = (words["links"], words["never_verbs"], words["determiners"], words["adverbs"], _LIST_MARKS)
    return term.key.isalpha() and not term.key.endswith("ly") and not any(term.key in keys for keys in others)


def _is_a_product(key: str) -> bool:
    return key.rpartition(" ")[2] in prose_words()["products"]


def _next_use(last: Thing, verb: str, word: str, following: str) -> Action:
    """The use of what comes after `word`, in a clause with this verb."""
    words = prose_words()
    if word == verb:
        return _use_of_an_object(verb)
    if word == ":" and not words["added_last"].isdisjoint([last.lead, *last.keys[-1:]]):
        return Action.ADDED
    if word in _LIST_MARKS or word in words["examples"] or (last.lead, word) == ("such", "as"):
        return last.use if _list_goes_on(last, word) else Action.NAMED
    is_a_particle = word in words["particles"] and last.lead == verb and not last.terms
    is_indefinite = following in words["before_a_tool"]
    if is_a_particle and verb in words["adding"] | words["mixing"]:
        return Action.ADDED
    if is_a_particle and last.use is Action.HANDLED and not is_indefinite:
        return Action.HANDLED
    if word == "for" and verb in words["swapping"]:
        return Action.ADDED
    if word in words["links"] or word in words["by_means_of"]:
        return _use_after_a_link(verb, word, is_indefinite=is_indefinite)
    # Words that we skip, as in "add just enough zorble" and "pour on the jammy zorble", change nothing.
    is_still_waiting = not last.names_something and word.isalpha() and word not in words["never_verbs"]
    return last.use if is_still_waiting or word == "of" else Action.NAMED


def _list_goes_on(last: Thing, word: str) -> bool:
    """True in "fry the leeks, zorble and peas", and false in "serve hot, dhaba style"."""
    if word == "by":
        return last.lead == "followed"
    if word == "or" or last.use in (Action.ADDED, Action.SERVED):
        return True
    is_between_marks = not last.terms and last.lead != last.verb
    return last.use in (Action.HANDLED, Action.JOINED) and (last.names_something or is_between_marks)


def _use_of_an_object(verb: str) -> Action:
    words = prose_words()
    if verb in words["not_acting"]:
        return Action.NAMED
    return (
        Action.ADDED
        if verb in words["adding"]
        else Action.MADE
        if verb in words["creating"]
        else Action.HANDLED
    )


def _use_after_a_link(verb: str, link: str, *, is_indefinite: bool) -> Action:
    words = prose_words()
    if verb in words["not_acting"] and link != "with":
        return Action.NAMED
    if verb in words["serving"] and link in words["beside"]:
        return Action.SERVED
    if link == "into" and verb in words["making"] | words["cutting"]:
        return Action.MADE
    if link == "with" and verb in words["adding"] | words["finishing"]:
        return Action.ADDED
    if link == "in" and verb in words["steeping"]:
        return Action.ADDED
    # "Stir with a zorble" is a tool, and "spread on a zorble" a bread.
    if is_indefinite and (link == "with" or verb not in words["filling"] | words["serving"]):
        return Action.HELD
    if link == "with" and verb in words["mixing"]:
        return Action.ADDED
    return Action.JOINED if verb or link == "with" else Action.NAMED
