"""Find what a method names that the catalogue does not know: "stir in the Zorbo sauce", "fry the kibbeh".

After any verb, an unknown word is a doubt unless one of the rules here dismisses it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.spelling import meant_word
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import UNIT, UNKNOWN, load_wording
from recipes.foods.lines.line import Line
from recipes.foods.lines.terms import FOOD, Term
from recipes.foods.prose.made_here import Makings
from recipes.foods.prose.passage import Finding
from recipes.foods.prose.progress import COMBINED, Point
from recipes.foods.prose.prose_words import is_everyday, method_verbs, prose_words
from recipes.foods.prose.things import DISH, IN_A_NAME, Action, Thing, things_in
from recipes.foods.safety.dismissals import Doubt, Rule, Word
from recipes.foods.safety.profile import Entry

# The rest of "umami-packed" and "zorble-like".
_DESCRIPTION_END = re.compile(r"-[a-z]*(ed|ing|y|like|size|style|proof|safe)\b")
_WEB_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_BROUGHT_IN = (Action.ADDED, Action.SERVED)


class UnknownFoods:
    """Reads one recipe's steps in order, remembering the names of what it makes."""

    def __init__(self, lines: Sequence[Line], makings: Makings, catalogue: Catalogue) -> None:
        self.makings, self.catalogue = makings, catalogue
        self.listed = {
            word for line in lines for word in phrase_key(" ".join([line.text, *line.foods])).split()
        }
        self.nicknames = set(_nicknames(self.listed))
        self.made: set[str] = set()

    def read(self, number: int, step: str) -> Iterator[tuple[int, Finding]]:
        """Each unknown word or dish, under its offset. A doubt covers the whole name that it stands in."""
        for thing in things_in(_WEB_ADDRESS.sub(lambda link: " " * len(link[0]), step), self.catalogue):
            rules = {
                term: self._rule_for(term, thing, step, (number, term.start))
                for term in thing.terms
                if term.role in (UNKNOWN, DISH)
            }
            if all(rules.values()):
                self.made.update(term.key for term, rule in rules.items() if rule is Rule.MADE_HERE)
                for term, rule in rules.items():
                    yield term.start, Finding(Word(step[term.start : term.end], rule=rule))
                continue
            named = [term for term in thing.terms if term.role in IN_A_NAME]
            name = step[named[0].start : named[-1].end]
            is_a_dish = all(term.role == DISH for term, rule in rules.items() if not rule)
            word = Word(name, doubt=Doubt.NOT_MADE if is_a_dish else Doubt.UNKNOWN_WORD)
            yield named[0].start, Finding(word, Entry(name, (), known=False, place="method"))

    def _rule_for(self, term: Term, thing: Thing, step: str, at: Point) -> Rule | None:
        if self.listed.issuperset(term.key.replace(" and ", " ").split()):
            return Rule.SHORT_NAME
        if thing.use is Action.VERB:
            return Rule.VERB
        if _names_a_tool(term, thing):
            return Rule.EQUIPMENT
        if _DESCRIPTION_END.match(step, term.end) or _is_a_likeness(term, thing):
            return Rule.DESCRIPTION
        if term.role == DISH:
            return self._rule_for_a_dish(term, thing, step, at)
        if _is_plain_english(term, thing, step):
            return Rule.EVERYDAY_WORD
        if _describes(term, thing, step):
            return Rule.DESCRIPTION
        if term.key in self.nicknames or self._is_a_slip(term.key):
            return Rule.SPELLING
        if self._is_own(term, thing, at):
            return Rule.MADE_HERE
        return None if _stands_as_a_food(term, thing, step) else Rule.REMARK

    def _rule_for_a_dish(self, term: Term, thing: Thing, step: str, at: Point) -> Rule | None:
        words = prose_words()
        if (
            term.key in words["verbs"]
            and thing.use is Action.NAMED
            and words["determiners"].isdisjoint(thing.keys)
        ):
            return Rule.VERB
        if term.key in words["chosen_sides"] and _is_one_more(thing):
            return Rule.COOKS_CHOICE
        if _is_one_more(thing) and term.key not in words["poured"] | words["sauces"]:
            return None
        is_making_it = thing.use is Action.MADE and (thing.lead == "into" or self.makings.has_parts(term.key))
        is_own = is_making_it or term.key in self.made or self.makings.has_made(term.key, thing.verb, at)
        if is_own:
            return Rule.MADE_HERE
        return None if _stands_as_a_food(term, thing, step) else Rule.REMARK

    def _is_own(self, term: Term, thing: Thing, at: Point) -> bool:
        if term.key in self.made or thing.use is Action.MADE:
            return True
        if self.makings.is_announced(term.key):
            return True
        # A recipe for latkes would fry them, but it would not stir them in, or pour them over.
        is_an_addition = thing.use in _BROUGHT_IN or (thing.use is Action.HANDLED and thing.end == "over")
        if not self.makings.is_titled(term.key) or is_an_addition:
            return False
        return thing.use is not Action.HANDLED or self.makings.progress.has(COMBINED, by=at)

    def _is_a_slip(self, key: str) -> bool:
        """A mistyped word of the list, or of plain English. A mistyped food that is not listed is a doubt."""
        meant = meant_word(key, self.catalogue)
        is_prose = meant in load_wording().roles and meant not in self.catalogue.name_words
        return (
            is_prose
            or meant in self.listed
            or _letters(key) in self.nicknames
            or _letters(key) in _kitchen_slips()
        )


def _letters(word: str) -> str:
    """What a slip of the fingers leaves as it was, when it swaps or doubles letters: "noodels"."""
    return f"{word[0]} {''.join(sorted({*word}))}" if len(word) > 5 else word


@cache
def _kitchen_slips() -> frozenset[str]:
    long_words = (word for word in prose_words()["kitchen"] if len(word) > 8)
    return frozenset(map(_letters, (*prose_words()["preparations"], *long_words)))


def _nicknames(words: Iterable[str]) -> Iterator[str]:
    """How a cook may shorten or mistype these words: "mozz", "shrimpies"."""
    for word in words:
        yield from (word[:length] for length in range(4, 8))
        yield from (f"{word}y", _letters(word))


def _next_key(term: Term, thing: Thing) -> str:
    return [*thing.keys, thing.end][thing.terms.index(term) + 1]


def _is_one_more(thing: Thing) -> bool:
    """ "Serve with an omelette" is one more dish, and "serve with the curry" the recipe's own."""
    return thing.use is Action.SERVED and prose_words()["definite"].isdisjoint(thing.keys)


def _stands_as_a_food(term: Term, thing: Thing, step: str) -> bool:
    """Whether the sentence does something to it, or treats it as an ingredient: "once the zorble melts"."""
    words = prose_words()
    if thing.use in _BROUGHT_IN:
        return True
    if thing.use is Action.HANDLED:
        return not _is_a_byline(term, thing, step)
    earlier = thing.terms[: thing.terms.index(term)]
    is_measured = any(other.role == UNIT for other in earlier)
    is_in_hand = not words["in_hand"].isdisjoint(thing.keys)
    if is_measured or _next_key(term, thing) in words["products"]:
        return True
    if thing.use in (Action.JOINED, Action.HELD):
        is_cooked_in = thing.lead == "in" and thing.verb in method_verbs()
        return is_in_hand or is_cooked_in or thing.lead not in words["loose_links"]
    if any(other.role in (FOOD, DISH) for other in earlier[-1:]):
        # In "when the porridge burps", it is what the food does.
        return False
    is_a_subject = (
        thing.opens_a_sentence
        or thing.lead in words["new_clause"]
        or thing.lead in ("and", "plus", thing.verb)
    )
    is_recommended = not words["recommending"].isdisjoint([*thing.keys, thing.end, thing.lead])
    return is_recommended or (is_a_subject and is_in_hand) or _ends_a_sentence_with_no_verb(thing, step)


def _ends_a_sentence_with_no_verb(thing: Thing, step: str) -> bool:
    """ "Now the zorble." and "For crunch, zorble." Capitals there are mostly a byline."""
    is_led_up_to = thing.lead == "," or not prose_words()["in_hand"].isdisjoint(thing.keys)
    is_last = thing.end in (".", "!") and step[thing.terms[-1].start].islower()
    return not thing.verb and is_led_up_to and is_last


def _is_a_byline(term: Term, thing: Thing, step: str) -> bool:
    """ "Photography: George Barberis" only looks like a verb and its object."""
    words = prose_words()
    is_a_bare_name = step[thing.terms[0].start].isupper() and step[term.start].isupper()
    is_a_verb = thing.verb in method_verbs() or thing.verb in words["kitchen"] or thing.end in words["links"]
    return is_a_bare_name and not is_a_verb


def _names_a_tool(term: Term, thing: Thing) -> bool:
    """ "A zorble pan" and "stir with a zorble", but not "simmer in a zorble sauce"."""
    words, following = prose_words(), _next_key(term, thing)
    if term.key in words["vessels"] and "a" in thing.keys and thing.use is not Action.SERVED:
        return True
    if following in load_wording().equipment or (
        following in words["tools"] and thing.use not in _BROUGHT_IN
    ):
        return True
    return thing.use is Action.HELD and thing.keys[-1] not in words["products"] and "of" not in thing.keys


def _is_a_likeness(term: Term, thing: Thing) -> bool:
    """ "Until it is a paste", "the consistency of porridge", "until zorbly"."""
    words = prose_words()
    before = [thing.lead, *thing.keys[: thing.terms.index(term)]]
    pairs = (f"{first} {second}" for first, second in pairwise(before))
    return not words["comparisons"].isdisjoint([*before, *pairs])


def _is_plain_english(term: Term, thing: Thing, step: str) -> bool:
    """A capital marks a brand, whatever the word; and any word may name a sauce."""
    words, written, following = prose_words(), step[term.start : term.end], _next_key(term, thing)
    if not is_everyday(term.key):
        return False
    if written.istitle() and _could_be_a_brand(thing):
        return False
    is_hyphened = "-" in (step[term.start - 1 : term.start], step[term.end : term.end + 1])
    names_a_product = following.rpartition(" ")[2] in words["products"] and not is_hyphened
    if written.endswith("y") and written.islower():
        return True
    return not (names_a_product and (thing.use in _BROUGHT_IN or "the" in thing.keys))


def _could_be_a_brand(thing: Thing) -> bool:
    if thing.use is Action.HANDLED:
        return thing.verb not in prose_words()["operating"] and thing.end != ":"
    return thing.use in _BROUGHT_IN


def _describes(term: Term, thing: Thing, step: str) -> bool:
    """The first words of "garlicky butter", "luscious sauce" and "a blizzard of cheese". Not a capital."""
    words, written, following = prose_words(), step[term.start : term.end], _next_key(term, thing)
    if not (written.islower() and written.isascii()):
        return False
    later = thing.terms[thing.terms.index(term) + 1 :]
    if following == "of" and (later or thing.use in _BROUGHT_IN):
        return True
    if any(term.key.endswith(ending) for ending in words["adjective_endings"]) and len(written) > 5:
        return True
    is_a_state = thing.lead in words["before_a_state"] and words["determiners"].isdisjoint(thing.keys)
    before_a_noun = bool(later) or following in words["kitchen"]
    return written.endswith("y") and len(written) > 4 and (before_a_noun or is_a_state)
