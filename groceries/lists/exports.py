"""A list as plain text and as a spreadsheet."""

import csv
import io

from groceries.lists.making import Contents
from groceries.merging.brands import with_promise

FORMULA_OPENINGS = tuple("=+-@＝＋－＠")


def as_text(contents: Contents) -> str:
    """What is still to buy, to paste into a message."""
    groups = [*contents.by_aisle, ("You should have these", contents.on_hand)]
    blocks = [
        "\n".join([heading, *(f"- {item.still_wanted}" for item in items)])
        for heading, items in groups
        if items
    ]
    return "\n\n".join([contents.shopping.name, *blocks])


def as_csv(contents: Contents) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # Without it, Excel reads "½" as two wrong letters.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Aisle", "Item", "Quantity", "Unit", "As listed", "Status", "Meals"])
    for item in contents.items:
        status = "to buy" if item.to_buy else "ticked" if item.checked else "at home"
        cells = [
            item.aisle,
            with_promise(item.name, item.free_of),
            item.quantity,
            item.unit,
            item.display,
            status,
            "; ".join(item.sources),
        ]
        writer.writerow(_harmless(cell) if isinstance(cell, str) else cell for cell in cells)
    return file.getvalue()


def _harmless(text: str) -> str:
    """A spreadsheet runs a cell that opens as a formula does, and imported recipes are strangers' text."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(FORMULA_OPENINGS) else text
