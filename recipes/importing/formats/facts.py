"""A recipe from labelled values: front matter, a spreadsheet's row, or an app's record."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from recipes.importing.formats import fields, labels, lists
from recipes.importing.found import Found, Unreadable
from recipes.importing.recipe_words import words_of
from recipes.importing.unread_fields import with_the_rest
from recipes.importing.values import (
    minutes,
    one_line,
    plain_text,
    servings,
    stated_nutrition,
    uncounted_yield,
)

_ADDRESS = re.compile(r"https?://[^\s<>\"]+|\bwww\.\S+", re.I)
# Keys that only hold more of the recipe's facts, as in Hugo and Zola.
_WRAPPERS = ("recipe", "params", "extra", "taxonomies")
_GROUPS = ("source", "time")


@dataclass(frozen=True)
class _Fact:
    label: str
    field: str
    value: Any

    @property
    def text(self) -> str:
        if isinstance(self.value, bool):
            return str(self.value)
        items = self.value if isinstance(self.value, list) else [self.value]
        text = ", ".join(filter(None, map(_line, items)))
        is_bare_number = re.fullmatch(r"[\d.,\s–-]+", text)
        return f"{text} {labels.unit_in(self.label)}".strip() if is_bare_number else text

    @property
    def as_note(self) -> str:
        text = (plain_text(self.value) or self.text).removeprefix(f"{self.label}: ")
        label = self.label[:1].upper() + self.label[1:].rstrip(": ")
        return (":\n" if "\n" in text else ": ").join(filter(None, [label, text]))


def described(facts: Mapping[str, Any], *, title: str) -> Found:
    """A recipe with these facts, and no ingredients or steps yet."""
    known = _facts(_unwrapped(facts))
    found = _described(known, title)
    yields = [] if found.servings else [fact.text for fact in _of(known, "servings")]
    return fields.with_details(found, uncounted_yield(yields))


def has_field(facts: Mapping[str, Any], field: str) -> bool:
    return any(fact.field == field for fact in _facts(_unwrapped(facts)))


def is_titled_record(row: Mapping[str, Any]) -> bool:
    """JSON in everyday words. With a "name" it is read as schema.org."""
    return {"title", "ingredients"} <= row.keys() and not row.keys() & {"name", "@type"}


def read_record(record: Mapping[str, Any], *, title: str = "") -> Found:
    """A whole recipe, as a program wrote it. Keys that are not known are checked, but not shown."""
    facts = _facts(_unwrapped(record))
    unknown = {fact.label: fact.value for fact in facts if fact.field in ("", "amount", "unit", "section")}
    return with_the_rest(_recipe(facts, title), unknown)


def read_cells(cells: Iterable[tuple[str, Any]]) -> Found:
    """A whole recipe, as a person labelled it. What is not known becomes a note."""
    facts = _facts(cells)
    found = _recipe(facts, "")
    unknown = [fact.as_note for fact in facts if fact.field in ("", "amount", "unit", "section")]
    return replace(found, notes=(*found.notes, *unknown))


def _unwrapped(facts: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for label, value in facts.items():
        if isinstance(value, dict) and label in _WRAPPERS:
            yield from value.items()
        elif isinstance(value, dict) and label in _GROUPS:
            yield from ((f"{label} {key}", inner) for key, inner in value.items())
        else:
            yield label, value


def _facts(pairs: Iterable[tuple[str, Any]]) -> list[_Fact]:
    given = list(pairs)
    named = labels.fields_of(label for label, _ in given)
    return [
        # A method that is only a link is the recipe's source.
        _Fact(label, "source" if field == "method" and _ADDRESS.fullmatch(one_line(value)) else field, value)
        for (label, value), field in zip(given, named, strict=True)
        if value
    ]


def _of(facts: list[_Fact], field: str) -> list[_Fact]:
    return [fact for fact in facts if fact.field == field]


def _best(facts: list[_Fact], field: str) -> _Fact | None:
    readable = (fact for fact in _of(facts, field) if _SINGLE[field](fact.text))
    return min(readable, key=lambda fact: labels.rank_of(fact.label), default=None)


def _described(facts: list[_Fact], title: str) -> Found:
    def one(field: str) -> Any:
        fact = _best(facts, field)
        return _SINGLE[field](fact.text) if fact else None

    sources = [
        fact.text for fact in sorted(_of(facts, "source"), key=lambda fact: labels.rank_of(fact.label))
    ]
    link = next(filter(None, map(_address_in, sources)), "")
    names = [_source_name(source, link) for source in sources]
    in_columns = (
        stated_nutrition({fact.label: fact.text for fact in _of(facts, "nutrient") if _is_a_figure(fact)})
        or {}
    )
    in_a_text = stated_nutrition([fact.value for fact in _of(facts, "nutrition")]) or {}
    return Found(
        title=one("title") or title,
        description=fields.paragraphs(
            *(lists.unmarked(fact.value) for fact in _of(facts, "description")),
            fields.stated("Source", ", ".join(dict.fromkeys(filter(None, names)))),
        ),
        servings=one("servings"),
        prep_minutes=one("prep"),
        cook_minutes=one("cook"),
        total_minutes=one("total"),
        cuisine=", ".join(_names(facts, "cuisine")),
        categories=_names(facts, "categories"),
        tags=_names(facts, "tags"),
        nutrition=in_a_text | in_columns or None,
        source_url=link,
        photo_url=next(filter(None, (_picture_link(fact.value) for fact in _of(facts, "photo"))), ""),
        rating=one("rating"),
        favourite=bool(one("favourite")),
    )


def _recipe(facts: list[_Fact], title: str) -> Found:
    found = _described(facts, title)
    if not found.title:
        raise Unreadable("The recipe has no name.")
    lines, steps = lists.lines_and_steps(
        [fact.value for fact in _of(facts, "ingredients")], [fact.value for fact in _of(facts, "method")]
    )
    notes = [note for fact in _of(facts, "notes") for note in lists.notes_in(fact.value)]
    taken = {field: _best(facts, field) for field in _SINGLE}
    unread = [fact for fact in facts if _says_more(fact, taken.get(fact.field))]
    # "12 cookies" describes the dish, and puts no cookies in it. "4, with naan" does name a food.
    yields = [fact for fact in unread if fact.field == "servings" and not re.search("with|plus", fact.text)]
    notes += [fact.as_note for fact in unread if fact not in yields]
    found = replace(found, ingredients=lines, steps=steps, notes=tuple(notes))
    return fields.with_details(found, *(fact.as_note for fact in (*yields, *_of(facts, "about"))))


def _says_more(fact: _Fact, best: _Fact | None) -> bool:
    """Whether a value holds something that its field did not take."""
    if fact.field == "nutrient":
        return not _is_a_figure(fact)
    if fact.field == "nutrition":
        return not stated_nutrition(fact.value) and bool(plain_text(fact.value))
    if fact.field not in _SINGLE or _is_nothing(fact.text):
        return False
    if best is None or best.text != fact.text:
        return True
    is_counted = fact.field in ("servings", "prep", "cook", "total")
    return is_counted and not labels.label_words("plain").issuperset(words_of(fact.text))


def _is_a_figure(fact: _Fact) -> bool:
    """Not "Protein: chicken", nor a spreadsheet's "#DIV/0!"."""
    return bool(re.match(r"[^#]*\d", fact.text))


def _is_nothing(text: str) -> bool:
    is_zero = set(words_of(text)) <= labels.label_words("plain") and not re.search("[1-9]", text)
    return is_zero or text.casefold() in labels.label_words("no")


def _line(value: Any) -> str:
    return fields.name_in(value) or (one_line(value.get("title")) if isinstance(value, dict) else "")


def _names(facts: list[_Fact], field: str) -> tuple[str, ...]:
    texts = (plain_text(fact.value) or fact.text for fact in _of(facts, field))
    names = (name.strip("#[]\"' ") for text in texts for name in re.split(r"[,;|^\n]| #", text))
    return tuple(dict.fromkeys(filter(None, names)))


def _address_in(text: str) -> str:
    address = _ADDRESS.search(re.sub(r"\]\((\S+)\)", r" \1 ", text))
    return re.sub(r"^www\.", "https://www.", address[0]) if address else ""


def _source_name(text: str, link: str) -> str:
    if _address_in(text) != link:
        return text
    return _ADDRESS.sub("", lists.unmarked(text)).strip(" -–:,(")


def _picture_link(value: Any) -> str:
    first = next(iter(fields.rows(value)), {})
    link = next(filter(None, map(first.get, ("text", "url", "src", "image", "path"))), "")
    return link.strip("![] ").partition("|")[0] if isinstance(link, str) else ""


def _stars(text: str) -> int | None:
    """From "4", "4 stars", "8/10" or "★★★★☆". A bare 8 could be out of anything."""
    given = re.match(r"(\d+(?:[.,]\d+)?)(?:\s*(?:/|out of|of)\s*([1-9]\d*))?", text)
    count = len(re.findall("[★⭐*]", text))
    score = fields.number(given[1]) * 5 / int(given[2] or 5) if given else count
    return fields.stars(score) if score <= 5 else None


# The fields that hold one value, and how each is read.
_SINGLE: dict[str, Callable[[str], Any]] = {
    "title": lambda text: text.strip("* "),
    "servings": servings,
    "prep": minutes,
    "cook": minutes,
    "total": minutes,
    "rating": _stars,
    "favourite": lambda text: text.casefold() in labels.label_words("yes"),
}
