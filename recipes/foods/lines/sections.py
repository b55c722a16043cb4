"""Which lines of an ingredient list are headings. Only the whole list can tell.

A heading has lines under it. "Peanuts:" with nothing under it is something to add, and stays a line.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from recipes.foods.catalogue.index import Catalogue, load_catalogue
from recipes.foods.catalogue.tokens import GLYPHS, clean, phrase_key
from recipes.foods.catalogue.vocabulary import keys, read_data
from recipes.foods.lines.line import Line, read_line

LONGEST_SECTION = 300
# Longer than this, a line that only ends in a colon is a sentence, and is read as any other line.
_MOST_WORDS = 14

# "#10 can tomatoes" is a size of can.
_HASHED = re.compile(r"#+(?: |(?=[^\W\d])|$)(.*?)(?: #+)?")
_WRAPPED = re.compile(
    r"(.*):|\[([^\[\]]+)\]|\*{1,3}([^*]+)\*{1,3}|_{1,3}([^_]+)_{1,3}|[-=~–—]+([^-=~–—].*?)[-=~–—]+"
    r"|<(?:b|strong|u|h\d)>([^<>]+)</\w+>|=+ ([^=]+)"
)
_NUMBER = re.compile(rf"[\d{GLYPHS}]")
# Numbers that are no amount of anything: "Part 2", "(makes 2 cups)", "9-inch".
_NO_AMOUNT = re.compile(
    r"(?i)\b(?:part|step|day|layer|stage|option) \d\b|\((?:makes|serves|yields?|for) [^()]*\)|\d+-[a-z]+"
)


@dataclass(frozen=True)
class Listed:
    """An ingredient line, and the name of the section that it stands in."""

    text: str
    section: str = ""


def in_sections(items: Sequence[str | Listed]) -> list[Listed]:
    """The lines without their headings. A `Listed` is a line whatever it looks like."""
    headings = find_headings([item if isinstance(item, str) else None for item in items])
    lines, section = [], ""
    for place, item in enumerate(items):
        if isinstance(item, Listed) and item.section:
            lines.append(Listed(item.text, section_name(item.section)))
            section = ""
        elif place in headings:
            section = headings[place]
        else:
            lines.append(Listed(item if isinstance(item, str) else item.text, section))
    return lines


def with_headings(lines: Sequence[Listed], *, mark: str = "#") -> list[str]:
    """The list as a person would type it. `in_sections` gives the same lines back."""
    rows: list[str | Listed] = []
    for section, members in groupby(lines, key=lambda line: line.section):
        rows += [f"{mark} {section}".strip()] if rows or section else []
        rows += members
    while True:
        texts = [row if isinstance(row, str) else row.text for row in rows]
        headings = [(place, rows[place]) for place, name in find_headings(texts).items() if name]
        mistaken = [(place, row.section) for place, row in headings if isinstance(row, Listed)]
        if not mistaken:
            return texts
        # Saying the section again leaves nothing under a line that looks like a heading.
        place, section = max(mistaken)
        rows.insert(place + 1, f"{mark} {section}".strip())


def find_headings(texts: Sequence[str | None]) -> dict[int, str]:
    """Each heading's place and name. None holds the place of a line that is known to be no heading.

    A bare "#" ends a section, and has an empty name.
    """
    names = {place: _announced(text) for place, text in enumerate(texts) if text}
    likely = {place: name for place, name in names.items() if name is not None}
    likely |= {place: section_name(texts[place] or "") for place in _in_capitals_among(texts)}
    headings: dict[int, str] = {}
    for place in sorted(likely, reverse=True):
        if _HASHED.fullmatch(" ".join((texts[place] or "").split())):
            # "#" can mean nothing else, so any line will do: "# Topping" above "Peanuts:".
            has_lines = place + 1 < len(texts) and place + 1 not in headings
        else:
            has_lines = bool(_under(place, texts, likely))
        if has_lines or not likely[place]:
            headings[place] = likely[place]
    return headings


def section_name(heading: str) -> str:
    """Without the marks that make it a heading: "**Sauce:**" is "Sauce"."""
    name = " ".join(heading.split())
    while marked := _HASHED.fullmatch(name) or _WRAPPED.fullmatch(name):
        name = marked[marked.lastindex or 0].strip()
    return name


def _under(place: int, texts: Sequence[str | None], headings: Iterable[int]) -> list[str]:
    """The lines from a heading down to the next. A rule such as "----" is not one of them."""
    end = min((other for other in headings if other > place), default=len(texts))
    return [text or "" for text in texts[place + 1 : end] if text is None or any(map(str.isalnum, text))]


@lru_cache(maxsize=2000)
def _announced(text: str) -> str | None:
    """The name, if marks or wording make this a heading: "Sauce:", "[Sauce]", "For the sauce"."""
    text = " ".join(text.split())
    if len(text) > LONGEST_SECTION + 10:
        return None
    name = section_name(text)
    if len(name) > LONGEST_SECTION:
        return None
    if _HASHED.fullmatch(text):
        return name
    if not any(map(str.isalpha, name)) or _holds_an_ingredient(name):
        return None
    line = read_line(name, load_catalogue())
    if line.is_heading or (
        name.lower().endswith(" ingredients") and len(name.split()) <= 3 and "," not in name
    ):
        return name
    is_measured = bool(line.quantity and line.foods) and not _NUMBER.search(name)  # "Two eggs:"
    return name if name != text and not is_measured else None


def _holds_an_ingredient(name: str) -> bool:
    """As in "**2 eggs**" or "[To serve: peanuts]"."""
    has_amount = bool(_NUMBER.search(_NO_AMOUNT.sub("", clean(name))))
    return has_amount or ":" in name or len(name.split()) > _MOST_WORDS


def _in_capitals_among(texts: Sequence[str | None]) -> list[int]:
    """The headings that only capitals mark. "MASH" is one; "PEANUTS" is someone shouting."""
    announced = [place for place, text in enumerate(texts) if text and _announced(text) is not None]
    plain = {place: text for place, text in enumerate(texts) if text and place not in announced}
    loud = [place for place, text in plain.items() if text.isupper() and not _NUMBER.search(text)]
    if not loud:
        return []
    catalogue = load_catalogue()
    sure, possible = [], []
    for place in loud:
        under = _under(place, texts, [*announced, *loud])
        if not under or any(map(_is_typed_in_capitals, under)):
            continue
        line, key = read_line(plain[place], catalogue), phrase_key(plain[place])
        lines = [read_line(text, catalogue) for text in under]
        if _is_listed_again(line, lines, catalogue) or (key in _parts() and _could_make(line, lines)):
            sure.append(place)
        elif key.rpartition(" ")[2] in _parts() and len(lines) > 1 and _could_make(line, lines):
            possible.append(place)
    # "TOMATO SAUCE" may come in a jar, unless this cook writes other headings in capitals.
    has_company = sure or any((texts[place] or "").isupper() for place in announced)
    return sure + possible if has_company else sure


def _is_typed_in_capitals(text: str) -> bool:
    """Units may be small even so: "200g PEAS"."""
    return sum(map(str.isupper, text)) > sum(map(str.islower, text))


def _is_listed_again(line: Line, under: Sequence[Line], catalogue: Catalogue) -> bool:
    """ "CHICKEN" above "4 chicken thighs": no food is lost with it."""
    kinds = {
        kind for each in under[:1] if each.quantity for food in each.foods for kind in catalogue.kinds(food)
    }
    return line.recognized and bool(line.foods) and kinds.issuperset(line.foods) and len(under) > 1


def _could_make(line: Line, under: Sequence[Line]) -> bool:
    """Whether the lines have every allergen that the bought thing would."""
    return {allergen for each in under for allergen in each.allergens}.issuperset(line.allergens)


@cache
def _parts() -> frozenset[str]:
    return keys(read_data("sections")["parts"])
