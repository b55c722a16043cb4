"""An answer to a list of dishes on offer: "yes", "the second one", "the lentil one"."""

import re
from collections.abc import Sequence

from recipes.foods import phrase_key

_YES = re.compile(r"yes|yeah|yep|ok|okay|sure|fine|go (?:on|ahead)|(?:do|take) it|that one|sounds good")
_AROUND_A_CHOICE = re.compile(
    rf"\b(?:{_YES.pattern}|(?:let'?s|i'?ll|we'?ll) (?:have|take|do|try)"
    r"|(?:let'?s |i'?ll |we'?ll )?go (?:with|for)|the|number|option|one|then|please|pls|thanks)\b"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def offer_taken(message: str, titles: Sequence[str]) -> int | None:
    """The place of the one dish that the message picks, if it says nothing more."""
    said = " ".join(re.findall(r"[\w']+", message.lower().replace("’", "'")))
    choice = " ".join(_AROUND_A_CHOICE.sub(" ", said).split())
    if not choice:
        return 0 if len(titles) == 1 and _YES.search(said) else None
    if choice == "last":
        choice = str(len(titles))
    picked = [place for place, title in enumerate(titles) if _picks(choice, place, title)]
    return picked[0] if len(picked) == 1 else None


def _picks(choice: str, place: int, title: str) -> bool:
    if choice.isdigit() or choice in _ORDINALS:
        return choice in (str(place + 1), *_ORDINALS[place : place + 1])
    words = set(phrase_key(choice).split())
    return bool(words) and words <= set(phrase_key(title).split())
