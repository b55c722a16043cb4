"""How much an import may hold."""

from mealplanner.errors import TooLarge
from recipes.importing.found import Unreadable

MB = 2**20
LARGEST_UPLOAD = 500 * MB
LARGEST_TEXT = 5 * MB  # A page too.
# One recipe's JSON, which in Paprika holds its photos.
LARGEST_RECIPE = 50 * MB
# A spreadsheet, unpacked, or an app's one page of all its recipes.
LARGEST_COLLECTION = 50 * MB
MOST_CELLS = 2_000_000
LARGEST_YAML = MB  # It is slow to read.
LARGEST_PHOTO = 20 * MB
LARGEST_FETCHED_PHOTO = 10 * MB
LARGEST_INFLATED = 2048 * MB
MOST_ENTRIES = 50_000
# A Tandoor export is zips in a zip, and people zip that again.
DEEPEST = 3
# Recipes shrink about tenfold. Small files are not held to this.
GREATEST_RATIO = 200
# Photos and PDFs.
LARGEST_PAPER = 100 * MB
MOST_PAGES = 60
MOST_PAGE_PIXELS = 110_000_000
MOST_BOXES_A_PAGE = 800
MOST_LETTERS_A_PAGE = 30_000
SECONDS_A_PAGE = 120
SCANNER_MEMORY = 2048 * MB


def megabytes(size: int) -> str:
    return f"{size // MB:,} MB"


class Allowance:
    """What is left to one upload. Archives inside archives all draw on it."""

    def __init__(self, size: int) -> None:
        self._most_bytes = min(LARGEST_INFLATED, max(2 * LARGEST_RECIPE, size * GREATEST_RATIO))
        self._entries = self._bytes = 0

    def spend(self, *, entries: int = 0, inflated: int = 0) -> None:
        self._entries += entries
        self._bytes += inflated
        if self._entries > MOST_ENTRIES:
            raise too_many_entries()
        if self._bytes > self._most_bytes:
            most = megabytes(self._most_bytes)
            raise TooLarge(f"This unpacks to more than {most}, the limit for an archive of its size.")


def too_long(most: int = LARGEST_TEXT) -> str:
    return f"A page or a text can be at most {megabytes(most)}."


def sheet_too_large() -> Unreadable:
    most = f"{megabytes(LARGEST_COLLECTION)} unpacked, and {MOST_CELLS:,} cells"
    return Unreadable(f"A spreadsheet can be at most {most}. Send it in parts, or as CSV.")


def too_many_pages(count: int) -> str:
    return f"That is {count:,} pages, and an import reads at most {MOST_PAGES}. Send only the pages you need."


def too_many_entries() -> TooLarge:
    return TooLarge(f"An import can hold at most {MOST_ENTRIES:,} files or recipes. Export it in parts.")
