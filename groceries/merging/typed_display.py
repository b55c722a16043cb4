"""A line that only people asked for is shown in their words."""

from collections.abc import Sequence
from dataclasses import replace

from groceries.merging.display import ItemWording
from groceries.merging.typed_amounts import split_amount
from recipes.foods import format_amount, inflect, phrase_key

# These are sizes of bottle, and larger in Britain than the catalogue's. So they are not converted.
_BOTTLE_SIZES = ("pint", "quart", "gallon")


def in_own_words(wording: ItemWording, texts: Sequence[str], *, kept: bool) -> ItemWording:
    """`wording` is how the list would put it, which stands if it has the same words."""
    if len(texts) == 1:
        if not kept and phrase_key(texts[0]) == phrase_key(f"{wording.amount} {wording.name}"):
            return wording
        words = split_amount(texts[0]).words
        name = words if texts[0].endswith(f" {words}") else texts[0]
        return replace(wording, amount=texts[0].removesuffix(name).strip(), name=name, hint="")
    amounts = [split_amount(text) for text in texts]
    unit = amounts[0].unit
    if unit and unit in _BOTTLE_SIZES and all(amount.unit == unit for amount in amounts):
        count = float(sum(amount.quantity or 0 for amount in amounts))
        wording = replace(wording, amount=f"{format_amount(count, None)} {inflect(unit, count)}", hint="")
    name = max((amount.words for amount in amounts), key=len)
    is_one_name = len({phrase_key(amount.words) for amount in amounts}) == 1
    if kept or (is_one_name and not name[0].isdigit() and phrase_key(name) not in phrase_key(wording.name)):
        wording = replace(wording, name=name)
    return replace(wording, amount=with_times(wording.amount, wording.name))


def with_times(amount: str, name: str) -> str:
    """ "3 × 500 ml cola", since two numbers side by side would read as one."""
    is_a_bare_number = bool(amount) and amount[-1].isnumeric()
    return f"{amount} ×" if is_a_bare_number and name[0].isdigit() else amount
