"""Swaps in a few words and without amounts, which change with the servings."""

from collections.abc import Sequence

from mealplanner.sentences import listed
from recipes.foods.catalogue.index import load_catalogue
from recipes.foods.catalogue.tokens import clean, phrase_key
from recipes.foods.safety.teachings import read_once
from recipes.foods.swaps.rewriting import Swap
from recipes.foods.swaps.sentences import mentions_in


def swaps_in_brief(swaps: Sequence[Swap]) -> str:
    """As in "with tamari and rice noodles, without peanuts"."""
    used = [_item(swap.use) for swap in swaps if not _only_takes_away(swap)]
    gone = [name for swap in swaps if _only_takes_away(swap) for name in _taken_away(swap)]
    groups = {"with": used, "without": gone}
    return ", ".join(
        f"{word} {listed(list(dict.fromkeys(names)))}" for word, names in groups.items() if names
    )


def swap_in_words(swap: Swap) -> str:
    if _only_takes_away(swap):
        return f"Leave off the {listed(_taken_away(swap))}."
    return f"Use {_item(swap.use)} in place of {_item(swap.line)}."


def _only_takes_away(swap: Swap) -> bool:
    return set(phrase_key(swap.use).split()) <= set(phrase_key(swap.line).split())


def _item(line: str) -> str:
    return read_once(line, load_catalogue()).item or line


def _taken_away(swap: Swap) -> list[str]:
    text, catalogue = clean(swap.line), load_catalogue()
    kept = {mention.food for mention in mentions_in(clean(swap.use), catalogue)}
    gone = (mention for mention in mentions_in(text, catalogue) if mention.food not in kept)
    return list(dict.fromkeys(text[mention.start : mention.end] for mention in gone)) or [_item(swap.line)]
