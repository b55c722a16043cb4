"""Takes a garnish or a serving suggestion out of a method's sentence, where that leaves good English."""

import re
from collections.abc import Callable
from functools import cache

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.prose.mentions import Mention, find_mentions
from recipes.foods.swaps.rules import has_word, swap_data

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_JOINT = r"(?:,? and |,? or |, )"


def sentences_of(step: str) -> list[str]:
    return _SENTENCE_END.split(step)


def mentions_in(sentence: str, catalogue: Catalogue) -> list[Mention]:
    return list(find_mentions(sentence, catalogue, in_method=True))


def finishes_the_dish(sentence: str) -> bool:
    return has_word(sentence, swap_data()["leaving_off"]["verbs"])


def without(sentence: str, is_left_off: Callable[[Mention], bool], catalogue: Catalogue) -> str:
    """A mention that cannot be cut cleanly stays, for the gate to find."""
    while True:
        mentions = mentions_in(sentence, catalogue)
        cuts = (_cut(sentence, mention, mentions) for mention in mentions if is_left_off(mention))
        shorter = next((cut for cut in cuts if cut is not None), None)
        if shorter is None:
            return sentence
        sentence = shorter


@cache
def _patterns() -> dict[str, str]:
    words = swap_data()["leaving_off"]
    one_of = {name: f"(?:{'|'.join(words[name].split())})" for name in ("before", "verbs", "readying")}
    return one_of | {"after": f"(?:{'|'.join(words['after'])})"}


def _cut(sentence: str, mention: Mention, mentions: list[Mention]) -> str | None:
    start, end = _with_its_words(sentence, mention)
    before, after = sentence[:start], sentence[end:]
    others = [_with_its_words(sentence, other) for other in mentions if other.start != mention.start]
    joint_before, joint_after = re.search(f"{_JOINT}$", before), re.match(_JOINT, after)
    follows_a_food = joint_before and any(stop == joint_before.start() for _, stop in others)
    leads_a_food = joint_after and any(begin == end + joint_after.end() for begin, _ in others)
    if joint_before and follows_a_food and _ends_a_phrase(after):
        kept = before[: joint_before.start()]
        return (kept if leads_a_food else _rejoined(kept, joint_before[0], others)) + after
    if joint_after and leads_a_food and before:
        return before + after[joint_after.end() :]
    return _without_its_clause(before, after)


def _with_its_words(sentence: str, mention: Mention) -> tuple[int, int]:
    """The span of "a handful of chopped peanuts, if using"."""
    words = _patterns()
    leading = re.search(rf"(?<= )(?:{words['before']} )*$", sentence[: mention.start])
    trailing = re.match(rf"(?:,? {words['after']}\b| \({words['after']}\))*", sentence[mention.end :])
    return leading.start() if leading else mention.start, mention.end + (trailing.end() if trailing else 0)


def _ends_a_phrase(after: str) -> bool:
    return bool(re.match(r"[.,;!]|$| (?:and|or|then|before|to serve)\b", after))


def _rejoined(kept: str, joint: str, others: list[tuple[int, int]]) -> str:
    """ "Rice, lime and peanuts" leaves "rice and lime"."""
    commas = [stop for _, stop in others if any(begin == stop + 2 <= len(kept) for begin, _ in others)]
    if not commas or joint == ", ":
        return kept
    return f"{kept[: commas[-1]]}{joint.lstrip(',')}{kept[commas[-1] + 2 :]}"


def _without_its_clause(before: str, after: str) -> str | None:
    """For a food that is the only thing which its verb adds."""
    words = _patterns()
    verb = rf"(?!serve)(?:{words['verbs']}|{words['readying']})"
    adding = rf"{verb}(?: (?:it|them|each|the tops?|each \w+|the \w+(?= with)))?(?: with| over| on)? $"
    is_last = re.fullmatch(r"(?: over)?(?: (?:just )?before serving| to serve)?[.!]?", after)
    following = re.match(r"(?: over)?(?:,? and then|,? and|, then) (?=serve|bake|eat)", after)
    if re.fullmatch(rf"(?:to serve, |finally, )?{adding}", before, re.IGNORECASE):
        if following:
            rest = after[following.end() :]
            return rest[0].upper() + rest[1:]
        return "" if is_last else None
    clause = re.search(rf"(?:,? and then|,? and|,? then|,) {adding}", before)
    if clause and (is_last or following):
        return before[: clause.start()] + ("." if is_last else after.removeprefix(" over"))
    served = re.search(r"(?:,? (?:topped|sprinkled|scattered|garnished))? with $", before)
    if served and is_last and has_word(before, "serve"):
        return f"{before[: served.start()]}."
    return None
