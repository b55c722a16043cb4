"""Taking food out of the pantry by its name."""

from collections.abc import Sequence

from mealplanner.sentences import listed
from plans.editing.editor import Editor
from plans.editing.using_up import in_words
from plans.models import PantryItem
from plans.pantry.gone import likeliest_gone, remove_lot, take_from
from plans.pantry.keeping import pantry_of, read_items
from plans.pantry.mentioned import name_of
from plans.pantry.names import closest, likeness_of_lot


def remove_from_pantry(editor: Editor, lines: Sequence[str], *, frozen: bool) -> None:
    """With an amount, only so much."""
    for said in read_items(editor.household, lines, field="items"):
        words = said.food if said.grams else said.text
        lots, is_sure = _lots_called(editor, words)
        is_frozen = frozen or said.text.lower().startswith("frozen ")
        if not lots:  # "The old milk" may be the milk, and "frozen mince" is the mince in the freezer.
            lots, is_sure = _lots_called(editor, said.food) if said.food else ([], False)
            is_sure = is_sure and is_frozen and any(lot.frozen for lot in lots)
        lots = [lot for lot in lots if lot.frozen and is_frozen] or lots
        if not lots:
            editor.say(f"The pantry lists no {words}.")
        elif not is_sure:
            _offer_each(editor, lots)
        elif said.grams:
            _take(editor, lots, said.grams)
        else:
            _remove(editor, likeliest_gone(lots, editor.household), of=lots)
    editor.reread_household()


def note_running_out(editor: Editor, names: Sequence[str]) -> None:
    """Someone who is out of bread may have forgotten the freezer, so that is left and named."""
    for name in names:
        lots, is_sure = _lots_called(editor, name)
        if is_sure:
            _remove(editor, [lot for lot in lots if not lot.frozen], of=lots)
        elif lots:
            _offer_each(editor, lots)
    editor.reread_household()


def _lots_called(editor: Editor, words: str) -> tuple[list[PantryItem], bool]:
    """With whether they are surely what is meant: one thing, which goes by that name."""
    pantry, catalogue = pantry_of(editor.household).select_for_update(), editor.table.catalogue
    lots, is_alike = closest({lot: likeness_of_lot(words, lot, catalogue) for lot in pantry})
    return lots, is_alike and len({name_of(lot) for lot in lots}) == 1


def _offer_each(editor: Editor, lots: Sequence[PantryItem]) -> None:
    names = list(dict.fromkeys(map(name_of, lots)))
    editor.say(f"The pantry still lists {listed(names)}. Is {'one of those' if names[1:] else 'that'} gone?")
    editor.outcome.choices += tuple(f"Take {name} out of the pantry" for name in names)


def _remove(editor: Editor, gone: Sequence[PantryItem], *, of: Sequence[PantryItem]) -> None:
    left = [in_words(lot) + " in the freezer" * lot.frozen for lot in of if lot not in gone]
    if gone:
        editor.say(f"Out of the pantry: {listed([in_words(lot) for lot in gone])}.")
    if left:
        editor.say(f"Still there: {listed(left)}.")
    editor.withdrawals += [remove_lot(lot) for lot in gone]


def _take(editor: Editor, lots: Sequence[PantryItem], grams: float) -> None:
    """From a lot of that very size, or else from those that go off first."""
    for lot in sorted(lots, key=lambda lot: (lot.grams != grams, lot.frozen)):
        if not lot.grams:
            editor.say(f"“{lot.text}” has no amount in the pantry, so it stays.")
            return
        had, before = lot.grams, lot.text
        editor.withdrawals.append(take_from(lot, grams, editor.table.catalogue))
        editor.say(
            f"The pantry had {before}, and now has {lot.text}." if lot.id else f"Out of the pantry: {before}."
        )
        grams -= had
        if grams <= 0:
            return
