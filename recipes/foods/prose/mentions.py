"""Find the foods named in free prose: a title, a method step, a search."""

from collections.abc import Iterator
from dataclasses import dataclass

from recipes.foods.amounts.measures import PADDING
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import MARK, NUMBER, Token, clean, phrase_key
from recipes.foods.catalogue.vocabulary import PLAIN, keys, load_wording
from recipes.foods.lines.terms import Match, match_food
from recipes.foods.prose.prose_words import look_alike_end, prose_table, prose_tokens, prose_words

SHAPED = "shaped into"

_STOPS = frozenset({"", ".", ",", ";", "!", ")"})
_OBJECTS = frozenset(
    {"the", "a", "an", "it", "them", "each", "everything", "in", "into", "up", "out", "until", "for"}
)
_CLAUSE_STARTS = frozenset({"", ".", ";", ":", "!", "then", "to", "lightly", "gently", "finely", "roughly"})
_PARTICIPLES = {
    "buttered": "butter",
    "floured": "flour",
    "breaded": "breadcrumb",
    "honeyed": "honey",
    "cheesy": "cheese",
}


@dataclass(frozen=True, slots=True)
class Mention:
    food: str
    key: str
    start: int
    end: int
    added: bool  # "with milk", not "the milk"
    lifts: frozenset[str]
    link: str  # the word that brings it in, or SHAPED
    imitation: bool  # the steak of "cauliflower steak"


def find_mentions(text: str, catalogue: Catalogue, *, in_method: bool = False) -> Iterator[Mention]:
    """The foods in cleaned text, in order. A method has shorthand that a title has not."""
    words, qualifiers = prose_words(), load_wording().qualifiers
    tokens = prose_tokens(text)
    count, at = len(tokens), 0
    tokens += PADDING
    last, last_end = None, -1
    while at < count:
        token = tokens[at]
        foods, key, end = _match(tokens, at, text, catalogue)
        if (skip := look_alike_end(tokens, at)) > at and skip >= end:
            at = skip
            continue
        found = bool(foods) and not _is_something_else(tokens, at, end, key, catalogue)
        if in_method and (short := _shorthand(tokens, at)) and (short[2] > end or not foods):
            (foods, key, end), found = short, True
        if found:
            before = tokens[at - 1].key
            lifts = qualifiers.get(before) or qualifiers.get(f"{tokens[at - 2].key} {before}") or frozenset()
            if tokens[at - 2].key == "no":
                lifts = qualifiers.get(f"{before} free", lifts)
            link = _link(tokens, at)
            added = (
                not words["additions"].isdisjoint((before, link))
                or tokens[end].key in ("a", "an", "the")
                or token.key in _PARTICIPLES
                or before in load_wording().usual
            )
            if tokens[end].key in ("go", "pair") and link not in words["definite"]:
                link = "with"
            elif link in (",", "and") and last and at - last_end < 5:
                link = last.link
            imitates = keys(prose_table("imitations").get(key, ""))
            for name in foods:
                imitation = bool(last and at == last_end and {last.key, phrase_key(last.food)} & imitates)
                last = Mention(name, key, token.start, tokens[end - 1].end, added, lifts, link, imitation)
                yield last
            last_end = end
        at = max(end, at + 1)


def _match(tokens: list[Token], at: int, text: str, catalogue: Catalogue) -> Match:
    token, wording = tokens[at], load_wording()
    foods, key, end = match_food(tokens, at, catalogue) if token.kind != MARK else ((), "", at)
    if not foods and token.key in _PARTICIPLES and (food := catalogue.by_key(_PARTICIPLES[token.key])):
        return (food.name,), _PARTICIPLES[token.key], at + 1
    plural = text[tokens[end - 1].end - 1] in "sS"
    if key in wording.when_counted and plural and tokens[at - 1].key not in ("dried", "hot"):
        return (wording.when_counted[key],), key, end
    if not foods and token.key == "seed" and tokens[at - 1].key in ("with", "some"):
        return (wording.foods_alone["seed"],), "seed", at + 1
    return () if key in prose_words()["plural_only"] and not plural else foods, key, end


def _shorthand(tokens: list[Token], at: int) -> Match | None:
    """ "Glass of white", "with mash", "dip in batter"."""
    table = prose_table("shorthand")
    for end in (at + 3, at + 2, at + 1):
        phrase = " ".join(token.key for token in tokens[at:end])
        if phrase not in table:
            continue
        # "A glass of white wine" and "with mash potato" name their food, and "batter the steaks" is a verb.
        following = tokens[end].key
        if end == at + 1 and following in ("the", "it", "them"):
            return None
        if (
            end > at + 1
            and phrase.split()[-1] != "the"
            and following not in prose_words()["phrase_ends"] | _STOPS
        ):
            return None
        return (table[phrase],), phrase, end
    return None


def _link(tokens: list[Token], at: int) -> str:
    """The word that brings a food in, descriptions aside: the "in" of "serve in warm rolls"."""
    roles, words = load_wording().roles, prose_words()
    back = at - 1
    while back > max(at - 5, 0) and tokens[back].key not in words["definite"] | words["servings"]:
        if roles.get(tokens[back].key) != PLAIN and tokens[back].kind != NUMBER:
            break
        back -= 1
    link = tokens[back].key
    if link in ("into", "in", "to"):
        for token in reversed(tokens[max(back - 10, 0) : back]):
            if token.key in words["shaping"]:
                return SHAPED
            if token.key in (".", ";"):
                break
    return link


def _is_something_else(tokens: list[Token], at: int, end: int, key: str, catalogue: Catalogue) -> bool:
    words = prose_words()
    before, after = tokens[at - 1].key, tokens[end].key
    if key in words["too_vague"] and not (key in ("seed", "meat") and before in ("with", "some")):
        return True
    if (after == "free" and tokens[end + 1].key != "range") or before in words["denials"]:
        return True
    if after in words["not_eaten"] and tokens[end + 1].key not in ("fry", "fried", "the", "it", "them"):
        return True
    if key in words["nouns_when_served"] and _link(tokens, at) not in words["servings"]:
        return True
    # "While the onion fries".
    if key == "frie" and (before == "it" or {tokens[at - 2].key, tokens[at - 3].key} & {"as", "while"}):
        return before not in words["definite"]
    if key in words["verbs"] and before not in words["additions"] and before != "the":
        if after in ("the", "it", "them") or (before in _CLAUSE_STARTS and after in _OBJECTS):
            return True
        opens = before in ("", ".", "then")
        if opens and key in ("cream", "toast") and match_food(tokens, end, catalogue)[0]:
            return True
        # "And toast until golden", but "and toast for dipping" is bread.
        if before in (",", "and") and after in ("until", "in", "a", "an", "up", "out") and key != "cream":
            return True
    # "Until it resembles fine breadcrumbs" adds none.
    for back in (1, 2, 3):
        word, pair = tokens[at - back].key, f"{tokens[at - back - 1].key} {tokens[at - back].key}"
        if pair in words["comparisons"] or word in words["comparisons"]:
            return True
        if word not in ("fine", "coarse", "a", "thick", "thin", "wet", "soft", "rough", "small", "large"):
            return False
    return False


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
