"""Find the foods named in free prose: a method step, a search, a dish asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from recipes.foods.amounts.measures import PADDING
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import MARK, NUMBER, Token, clean, phrase_key
from recipes.foods.catalogue.vocabulary import PLAIN, keys, load_wording
from recipes.foods.lines.terms import Match, match_food
from recipes.foods.prose.look_alikes import dismissal, is_vague_but_served
from recipes.foods.prose.prose_words import (
    look_alike_end,
    method_verbs,
    prose_table,
    prose_tokens,
    prose_words,
)
from recipes.foods.safety.dismissals import Rule

SHAPED = "shaped into"

_STOPS = frozenset({"", ".", ",", ";", "!", ")"})
# How many words may stand between a food and what it hangs on.
_NEAR, _IN_THE_CLAUSE = 5, 10


@dataclass(frozen=True, slots=True)
class Mention:
    food: str
    key: str
    start: int
    end: int
    added: bool = False  # "with milk", not "the milk"
    lifts: frozenset[str] = frozenset()
    link: str = ""  # the word that brings it in, or SHAPED
    verb: str = ""
    follows: bool = False  # it comes straight after another food
    imitation: bool = False  # the steak of "cauliflower steak"
    rule: Rule | None = None  # why it is no food after all


def find_mentions(text: str, catalogue: Catalogue, *, in_method: bool = False) -> Iterator[Mention]:
    """The foods in cleaned text, in order. A method has shorthand that other text has not."""
    return (mention for mention in read_mentions(text, catalogue, in_method=in_method) if not mention.rule)


def read_mentions(text: str, catalogue: Catalogue, *, in_method: bool) -> Iterator[Mention]:
    """The foods, and with them the names that a rule dismisses."""
    tokens = prose_tokens(text)
    count, at = len(tokens), 0
    tokens += PADDING
    last, last_end = None, -1
    while at < count:
        (foods, key, end), rule = _name_at(tokens, at, text, catalogue, in_method=in_method)
        if rule:
            yield Mention("", key, tokens[at].start, tokens[end - 1].end, rule=rule)
        elif foods:
            mention = _in_its_sentence(tokens, at, end, key)
            if last:
                mention = _after(last, mention, gap=at - last_end)
            for name in foods:
                last, last_end = replace(mention, food=name), end
                yield last
        at = max(end, at + 1)


def _name_at(
    tokens: list[Token], at: int, text: str, catalogue: Catalogue, *, in_method: bool
) -> tuple[Match, Rule | None]:
    foods, key, end = _match(tokens, at, text, catalogue)
    alike_end = look_alike_end(tokens, at)
    if alike_end > at and alike_end >= end:
        return ((), key, alike_end), Rule.LOOK_ALIKE
    short = _shorthand(tokens, at) if in_method else None
    if short and (short[2] > end or not foods):
        return short, None
    return (foods, key, end), dismissal(tokens, at, end, key, _link(tokens, at), catalogue) if foods else None


def _match(tokens: list[Token], at: int, text: str, catalogue: Catalogue) -> Match:
    token, wording, words = tokens[at], load_wording(), prose_words()
    foods, key, end = match_food(tokens, at, catalogue) if token.kind != MARK else ((), "", at)
    if not foods:
        return _implied(tokens, at, catalogue) or (foods, key, end)
    is_plural = text[tokens[end - 1].end - 1] in "sS"
    if key in wording.when_counted and is_plural and tokens[at - 1].key not in words["of_chillies"]:
        return (wording.when_counted[key],), key, end
    return () if key in words["plural_only"] and not is_plural else foods, key, end


def _implied(tokens: list[Token], at: int, catalogue: Catalogue) -> Match | None:
    """The butter of "a buttered dish", and the seeds of "sprinkle with seeds"."""
    key = tokens[at].key
    if key in prose_table("participles"):
        meant = prose_table("participles")[key]
        return (catalogue.keys[meant],), meant, at + 1
    if is_vague_but_served(tokens, at, key) and key in load_wording().foods_alone:
        return (load_wording().foods_alone[key],), key, at + 1
    return None


def _shorthand(tokens: list[Token], at: int) -> Match | None:
    """ "Glass of white", "with mash", "dip in batter"."""
    table, words = prose_table("shorthand"), prose_words()
    for end in (at + 3, at + 2, at + 1):
        phrase = " ".join(token.key for token in tokens[at:end])
        if phrase not in table:
            continue
        following = tokens[end].key
        if end == at + 1:
            # "Batter the steaks" is a verb.
            stands = following not in words["sure_objects"]
        else:
            # "A glass of white wine" and "with mash potato" name their food.
            stands = phrase.endswith(" the") or following in words["phrase_ends"] | _STOPS
        return ((table[phrase],), phrase, end) if stands else None
    return None


def _in_its_sentence(tokens: list[Token], at: int, end: int, key: str) -> Mention:
    words, link = prose_words(), _link(tokens, at)
    added = _is_added(tokens, at, end, link)
    if tokens[end].key in words["suiting"] and link not in words["definite"]:
        link = "with"
    start, stop = tokens[at].start, tokens[end - 1].end
    return Mention("", key, start, stop, added, _lifts(tokens, at), link, _verb(tokens, at))


def _after(last: Mention, mention: Mention, *, gap: int) -> Mention:
    """What a food takes from the one before it: "serve with beans and flatbreads", "cauliflower steak"."""
    in_a_list = gap < _NEAR and (mention.link in (",", "and") or (mention.link, last.link) == ("or", SHAPED))
    stand_ins = keys(prose_table("imitations").get(mention.key, ""))
    return replace(
        mention,
        link=last.link if in_a_list else mention.link,
        follows=gap == 0,
        imitation=gap == 0 and not stand_ins.isdisjoint((last.key, phrase_key(last.food))),
    )


def _is_added(tokens: list[Token], at: int, end: int, link: str) -> bool:
    before = tokens[at - 1].key
    is_a_verb = tokens[end].key in ("a", "an", "the") or tokens[at].key in prose_table("participles")
    is_an_addition = not prose_words()["additions"].isdisjoint((before, link))
    return is_a_verb or is_an_addition or before in load_wording().usual


def _lifts(tokens: list[Token], at: int) -> frozenset[str]:
    qualifiers = load_wording().qualifiers
    first, second = tokens[at - 2].key, tokens[at - 1].key
    phrases = [f"{second} free"] if first == "no" else []
    phrases += [second, f"{first} {second}"]
    return next((qualifiers[phrase] for phrase in phrases if qualifiers.get(phrase)), frozenset())


def _link(tokens: list[Token], at: int) -> str:
    """The word that brings a food in, descriptions aside: the "in" of "serve in warm rolls"."""
    back = at - 1
    while back > max(at - _NEAR, 0) and _only_describes(tokens[back]):
        back -= 1
    link = tokens[back].key
    is_shaped = link in ("into", "in", "to") and not prose_words()["shaping"].isdisjoint(
        _clause(tokens, back)
    )
    return SHAPED if is_shaped else link


def _only_describes(token: Token) -> bool:
    words = prose_words()
    if token.key in words["definite"] or token.key in words["servings"]:
        return False
    is_a_number = token.kind == NUMBER or token.key in load_wording().numbers or token.key in ("a", "an")
    return is_a_number or load_wording().roles.get(token.key) == PLAIN


def _verb(tokens: list[Token], at: int) -> str:
    return next((key for key in _clause(tokens, at) if key in method_verbs()), "")


def _clause(tokens: list[Token], at: int) -> Iterator[str]:
    """The words before this one in its sentence, the nearest first."""
    for token in reversed(tokens[max(at - _IN_THE_CLAUSE, 0) : at]):
        if token.key in (".", ";"):
            return
        yield token.key


def foods_named(text: str, catalogue: Catalogue) -> tuple[str, ...]:
    """The foods that a title promises. Egg-free pancakes and cauliflower steaks are not the shop's."""
    foods = []
    for mention in find_mentions(clean(text), catalogue):
        food = catalogue.foods[mention.food]
        if not mention.imitation and mention.lifts.isdisjoint(food.contains | food.may_contain):
            foods.append(food.name)
    return tuple(dict.fromkeys(foods))


def normalise_names(text: str, catalogue: Catalogue) -> str:
    """The text with each food under its catalogue name: "eggplant curry" becomes "aubergine curry"."""
    text = clean(text)
    pieces, done = [], 0
    for mention in find_mentions(text, catalogue):
        if mention.start >= done and mention.key not in catalogue.taught_keys:
            pieces += [text[done : mention.start], mention.food]
            done = mention.end
    return "".join([*pieces, text[done:]])
