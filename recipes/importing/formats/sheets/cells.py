"""What people put in one cell: a whole list or method, or numbers that the spreadsheet took for a date."""

import re
import unicodedata

from recipes.foods import load_catalogue, read_line
from recipes.importing.formats import fields
from recipes.importing.values import AMOUNT

_MONTHS = [
    "jan",
    "feb",
    "mar|mär|mrz",
    "apr",
    "may|mai",
    "jun",
    "jul",
    "aug",
    "sep",
    "oct|okt",
    "nov",
    "dec|dez",
]
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DATES = (
    rf"(\d\d?)[-./ ]+({_MONTH})(?:[-/ ](?:\d\d){{1,2}})?",
    rf"({_MONTH})[-/ ](\d\d?)(?:,? \d{{4}})?",
    r"(\d\d?)[-./](\d\d?)[-./](?:\d\d){1,2}",
    r"\d{4}[-/](\d\d?)[-/](\d\d?)",
)
_CLOCK = re.compile(r"(\d+):(\d\d)(?::\d\d)? ?([ap]m)?", re.I)
_LONGEST_HOURS = 12
# ["2 eggs", "salt"], as a program wrote it.
_WRITTEN_LIST = re.compile(r"""\[\s*["'].*["']\s*\]""", re.S)
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'""")
_LONGEST_LIST = 10_000
_LONGEST_LINE = 200


def date_numbers(text: str) -> tuple[int, int] | None:
    """The two numbers that were typed, the smaller first: "4-6" is April 6 or 4 June, by the country."""
    day = re.sub(r"[ t]0?0:00(?::00)?$", "", text.lower())
    for pattern in _DATES:
        if date := re.fullmatch(pattern, day):
            low, high = sorted(map(_number, date.groups()))
            return low, high
    return None


def plain_number(text: str) -> str:
    """A number as a cell's format may show it, "1.200,5", "1 200" or "1.2E+03", with only its digits."""
    digits = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"\d(?:[.,]\d+)?E[+-]\d\d", digits):
        return fields.figure_of(fields.number(digits))
    if re.fullmatch(r"\d{1,3}(?:(?:[ '’]\d{3})+(?:[.,]\d+)?|(?:\.\d{3})+,\d+)", digits):
        return re.sub(r"[ '’]|\.(?=.*,)", "", digits).replace(",", ".")
    return digits if re.fullmatch(r"[\d.,]+", digits) else text


def as_typed(field: str, text: str) -> str | None:
    """A yield, a time or a rating before it became a date or a time of day. None if there is no telling."""
    if numbers := date_numbers(text):
        # A day in 1900 is one number, and which of the two is the day depends on the country.
        return None if "1900" in text else ("/" if field == "rating" else "-").join(map(str, numbers))
    if clock := _CLOCK.fullmatch(text):
        hours = int(clock[1]) % 12 + 12 * (clock[3].lower() == "pm") if clock[3] else int(clock[1])
        # "45:00" is as likely to be minutes.
        return f"{hours}:{clock[2]}" if hours <= _LONGEST_HOURS and field != "servings" else None
    return text


def lines_in(cell: str, *, at_commas: bool) -> list[str]:
    if _is_a_written_list(cell):
        return _items(cell)
    if "\n" in cell or len(cell) > _LONGEST_LIST:
        return [line for line in cell.split("\n") if line.strip()]
    pieces = _pieces(cell, r"[;|•]")
    if len(pieces) == 1 and at_commas:
        pieces = _pieces(cell, r"(?<!\d),|,(?!\d)")
    lines: list[str] = []
    for piece in pieces:
        if lines and len(lines[-1]) < _LONGEST_LINE and _goes_on(lines[-1], piece):
            lines[-1] += f", {piece}"
        else:
            lines.append(piece)
    return lines


def steps_in(cell: str) -> list[str]:
    if _is_a_written_list(cell):
        return _items(cell)
    if "\n" in cell or len(cell) > _LONGEST_LIST or not re.match(r"1[.)] ", cell):
        return re.split(r"\n|\|", cell)
    # Only the next number starts a step, so that "gas mark 6. Bake" does not.
    steps = [cell]
    while following := re.search(rf"(?<=\s){len(steps) + 1}[.)] ", steps[-1]):
        steps[-1:] = [steps[-1][: following.start()].rstrip(" ;|"), steps[-1][following.start() :]]
    return steps


def _number(part: str) -> int:
    return (
        int(part) if part.isdigit() else next(n for n, name in enumerate(_MONTHS, 1) if re.match(name, part))
    )


def _is_a_written_list(cell: str) -> bool:
    return len(cell) <= _LONGEST_LIST and bool(_WRITTEN_LIST.fullmatch(cell))


def _items(cell: str) -> list[str]:
    return [re.sub(r"""\\(["'])""", r"\1", double or single) for double, single in _QUOTED.findall(cell)]


def _pieces(cell: str, separator: str) -> list[str]:
    outside_brackets = rf"(?:{separator})(?![^()]{{0,200}}\))"
    return [piece.strip() for piece in re.split(outside_brackets, cell) if piece.strip()]


def _goes_on(line: str, piece: str) -> bool:
    """Whether the piece is more of the line before it, as "chopped" is and "salt" is not."""
    catalogue = load_catalogue()
    if re.match(r"(?:or|plus|such as|like|e\.g)\b", piece, re.I):
        return True
    if AMOUNT.match(piece) and not piece.endswith("each"):
        return False
    before, joined = read_line(line, catalogue), read_line(f"{line}, {piece}", catalogue)
    if not before.foods and joined.recognized:
        return True  # "2 boneless, skinless chicken thighs"
    # After a food that is not known, a known one stands in to show whether the piece adds anything.
    known = line if before.recognized else "1 onion"
    with_piece = read_line(f"{known}, {piece}", catalogue)
    return with_piece.recognized and with_piece.foods == read_line(known, catalogue).foods
