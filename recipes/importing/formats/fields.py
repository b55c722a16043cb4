"""The parts that several apps' exports have in common. Any field may be null or missing."""

import base64
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from recipes.foods import UNLISTED, foods_named, load_catalogue
from recipes.importing.found import Found, FoundStep, Unreadable
from recipes.importing.recipe_words import any_of
from recipes.importing.values import one_line, plain_text, unnumbered

Row = dict[str, Any]
# Recipes that use recipes that use recipes; past this a link counts as missing.
DEEPEST_LINK = 4
MOST_LINKS = 30

_BULLET = r"(?:[-*+•·–←-⇿■-➿⬀-⯿🌀-🫿\ufe0f]\s*(?!\S*\*)|[-*+]\s+|\[[ xX]?\]\s*)+"


def rows(value: Any) -> list[Row]:
    """A list's objects. A bare text in it is given as a row's `text`."""
    items = value if isinstance(value, list) else [value]
    return [item if isinstance(item, dict) else {"text": item} for item in items if item]


def snake_case(row: Row) -> Row:
    return {re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key).lower(): value for key, value in row.items()}


def name_in(value: Any) -> str:
    return one_line(value.get("name") or value.get("text") if isinstance(value, dict) else value)


def names_in(value: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(name_in, value.split(",") if isinstance(value, str) else rows(value))))


def title_of(row: Row) -> str:
    if title := one_line(row.get("name")):
        return title
    raise Unreadable("The recipe has no name.")


def paragraphs(*texts: Any) -> str:
    return "\n\n".join(filter(None, map(plain_text, texts)))


def stated(label: str, value: Any) -> str:
    return f"{label}: {one_line(value)}" if one_line(value) else ""


def with_details(found: Found, *details: str) -> Found:
    """Its source's name and the like join the description. In a note, "Milk Street" would count as milk."""
    added = "\n".join(filter(None, details))
    return replace(found, description="\n\n".join(filter(None, [found.description, added])))


def is_web_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def texts(*values: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(plain_text, values)))


def in_order(value: Any) -> list[Row]:
    return sorted(rows(value), key=lambda item: number(item.get("order")))


def number(value: Any) -> float:
    try:
        figure = float(str(value).replace(",", "."))
    except ValueError:
        return 0
    return figure if math.isfinite(figure) and figure > 0 else 0


def stars(value: Any) -> int | None:
    return min(5, math.floor(number(value) + 0.5)) or None


def picture_in(value: Any) -> bytes | None:
    """From base64, with or without a `data:` prefix."""
    try:
        return base64.b64decode(value.rpartition(",")[2] + "==") or None if isinstance(value, str) else None
    except ValueError:
        return None


def first_picture(value: Any) -> bytes | None:
    return next(filter(None, (picture_in(image.get("text")) for image in rows(value))), None)


def line_of(*, amount: float, unit: Any, food: Any, note: str) -> str:
    """An ingredient that an app holds in parts, as a cook would write it."""

    def named(part: Any, *, plural: bool) -> str:
        several = one_line(snake_case(part).get("plural_name")) if plural and isinstance(part, dict) else ""
        return several or name_in(part)

    measure = named(unit, plural=amount > 1)
    thing = named(food, plural=amount > 1 and not measure)
    words = " ".join(filter(None, [figure_of(amount), measure, thing]))
    return f"{words}{', ' if thing and note else ' '}{note}".strip()


def figure_of(amount: float) -> str:
    return f"{amount:.3f}".rstrip("0").rstrip(".") if amount else ""


def heading(name: Any) -> list[str]:
    """A line that is read as a heading whatever the part is called, if the name makes one."""
    words = one_line(name).strip("#*=: ")
    if not words or re.search(r"\d|[,(:]|^ingredients?$", words, re.I) or len(words.split()) > 7:
        # Such a name is no loss, unless it is the only word of a food.
        return [f"{words}:"] if foods_named(words, load_catalogue()) else []
    if re.match(r"(for|to) ", words, re.I):
        return [f"{words}:"]
    return [f"For the {re.sub(r'^the ', '', words.lower())}:"]


def missing_link(name: str) -> str:
    """A line that no food accounts for, so that the recipe stays unverified until someone fills it in."""
    words = " ".join(re.findall(r"[^\W\d_]+", name))[:100]
    return f"{UNLISTED}s of the linked recipe {words}".strip()


def unbulleted(line: str) -> str:
    return re.sub(f"^{_BULLET}", "", line.strip())


def steps_in(text: Any, section: str = "") -> Iterator[FoundStep]:
    """A step a line, without its number. A short line with a colon, above a step, starts a section."""
    lines = [words for line in plain_text(text).split("\n") if (words := unbulleted(unnumbered(line)))]
    for line, below in pairwise([*lines, ""]):
        label = label_in(line)
        if label and below and not label_in(below):
            section = label
        else:
            yield FoundStep(label or line, section)


def label_in(line: str) -> str:
    label = re.fullmatch(r"#+ (.{1,60})|\*\*([^*.]{1,60})\*\*:?|([^.:]{1,40}):", line)
    name = next(filter(None, label.groups())).strip(": ") if label else ""
    # "Top with peanuts:" is a step.
    return "" if line.endswith(":") and any_of("adding").match(name) and " with " in name else name
