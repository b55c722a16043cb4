"""The parts of a recipe's text: which heading each line stands under, and the facts among them."""

import re
from dataclasses import dataclass, field

from recipes.foods import clean, find_mentions, load_catalogue
from recipes.importing.formats import fields
from recipes.importing.recipe_words import any_of, ends_with, words, words_of
from recipes.importing.values import AMOUNT, STEP_NUMBER

_PARTS = {
    "ingredients": r"ingr[eé]dient(?:s|es|i|en)?(?: list)?|(?:what )?you(?:['’]ll| will)? need|zutaten",
    "steps": r"method|instructions?|directions?|steps|procedure|how to make(?: it)?"
    r"|pr[eé]paration|zubereitung",
    "notes": r"(?:recipe |cook['’]?s )?(?:(?P<single>note|tip)|notes|tips)|(?P<variations>variations?)"
    r"|storage|equipment",
    "nutrition": r"nutrition(?:al)?(?: facts| information| info)?",
}
_PART = re.compile(
    rf"(?:{'|'.join(f'(?P<{name}>{names})' for name, names in _PARTS.items())})"
    r"(?P<aside> ?\([^()]*\)| for \d+(?: \w+)?)?(?: (?P<section>for [a-z][^:.]{0,40}?))? ?(?::(?P<rest>.*))?",
    re.I,
)
_COUNT = r"\d|about|approx|a dozen|(?:one|two|three|four|five|six|eight|ten|twelve)\b"
_FACT = re.compile(
    r"(?:number of )?(serves|servings|feeds|portions|yields?|makes|ready in"
    rf"|(?:prep(?:aration)?|cook(?:ing)?|total|active|additional) time)(?: ?: ?| (?={_COUNT}))(.{{1,80}})"
    r"|(title|prep|cook|total|time|cuisine|course|category|categories|tags|keywords?|source|url|author)"
    r" ?: ?(.+)"
    r"|(calories):? (\d+ ?(?:k?cal)?)(?: kcal)?"
    # A recipe card's labels lose their colons when they are copied.
    rf"|(cuisine|keyword|author|course(?= {any_of('courses').pattern})) (.{{1,80}})"
    r"|(prep|cook|total) ((?:[\d-]+ ?(?:min|h)\w* ?){1,2})",
    re.I,
)
_BETWEEN_FACTS = re.compile(
    r" ?[|·•] ?|[,;.] (?=(?:prep|cook|total|serves|makes)\b)| (?=(?:prep|cook|total)(?: time)?:? \d)", re.I
)
_SERVINGS = re.compile(r"(?:for )?(\d+(?: ?(?:[-–]|to) ?\d+)? (?:servings|portions|people|persons))\.?", re.I)
_LEAD_IN = re.compile(
    r"(?:\d{1,2} )?(?:(?:and|then|first|next|now|just|finally|meanwhile|\w+ly),? |in an? [\w ]{1,30}, ){0,3}",
    re.I,
)


@dataclass
class TextParts:
    top: list[str] = field(default_factory=list)
    ingredients: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    nutrition: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    set_aside: list[str] = field(default_factory=list)


def sorted_into_parts(lines: list[str]) -> TextParts:
    sorter = _Sorter(has_method=any(part and part["steps"] for part in map(part_named, lines)))
    for line in lines:
        sorter.take(line)
    return sorter.parts


@dataclass
class _Sorter:
    has_method: bool
    parts: TextParts = field(default_factory=TextParts)
    current: str = "top"
    # The part that a note broke into, which goes on when the note ends.
    interrupted: str = "top"
    is_single_note: bool = False
    note_rows: int = 0
    numbers: dict[str, int] = field(default_factory=dict)

    def take(self, line: str) -> None:
        part, stated = part_named(line), facts_in(line)
        if stated and not (self.current == "steps" and re.match(r"\W*(cook|prep)\W*:", line, re.I)):
            self.parts.facts |= stated
            self.parts.set_aside += [text for name in stated for text in _beyond_the_fact(name, stated[name])]
        elif part and self._opens_a_part(part):
            self._open(part)
        else:
            self._add(line)

    def _opens_a_part(self, part: re.Match[str]) -> bool:
        """ "Tip: use butter" in the middle of a list does not end the list."""
        return not part["rest"] or bool(part["ingredients"] or part["steps"])

    def _open(self, part: re.Match[str]) -> None:
        name, rest = next(name for name in _PARTS if part[name]), (part["rest"] or "").strip()
        if name == "steps" and re.fullmatch(r"\d+ ?(?:min|h)\w*\.?", rest):
            return  # "Preparation: 10 min"
        if self.current not in ("notes", "nutrition"):
            self.interrupted = self.current
        self.current, self.is_single_note, self.note_rows = name, bool(part["single"]), 0
        self.numbers.pop("notes", None)
        rows = getattr(self.parts, name)
        if part["variations"]:
            rows.append("Variations:")
        is_for_a_part = name in ("ingredients", "steps") and ends_with("parts", part["aside"] or "")
        if is_for_a_part:
            rows.append(f"# {part['aside'].strip(' ()').capitalize()}")
        if part["section"]:
            (self.parts.notes if name == "nutrition" else rows).append(f"# {part['section'].capitalize()}")
        rows += re.split(r"; |, (?=\d)", rest) if name == "ingredients" else [rest]
        if part["aside"] and not is_for_a_part:
            self.parts.set_aside += _beyond_the_fact("", part["aside"].strip(" ()"))
            if name == "ingredients":
                self.parts.facts.setdefault("servings", part["aside"])

    def _add(self, line: str) -> None:
        if self.current in ("notes", "nutrition") and bare(line) and self._ends_the_note(line):
            self.current = self.interrupted
        if number := _number_of(line):
            self.numbers[self.current] = number
        self.note_rows += bool(bare(line))
        if self.current != "nutrition":
            getattr(self.parts, self.current).append(line)
        elif _is_a_figure(line):
            self.parts.nutrition.append(line)
        elif is_measured(line):
            # A list has begun, in which "10 g sugar" is an ingredient.
            self.current = "notes"
            self.parts.notes.append(line)
        else:
            self.parts.nutrition.append(line)
            self.parts.notes.append(line)

    def _ends_the_note(self, line: str) -> bool:
        number = _number_of(line)
        if self.interrupted == "steps" and number > 1:
            return number - 1 != self.numbers.get("notes")
        if not (self.is_single_note and self.note_rows):
            return False
        if self.interrupted == "ingredients":
            return not (self.has_method and is_step(line))
        return not line[0].islower()


def bare(line: str) -> str:
    """Without Markdown's pictures, links and emphasis."""
    line = re.sub(r"!\[[^\]]{0,300}\]\([^)]{0,2000}\)|^#+ ?|^> ?|^[-=*_]{3,}$", "", line)
    line = re.sub(r"\[([^\]]{1,300})\]\([^)]{0,2000}\)|\[\[([^\]]{1,300})\]\]", r"\1\2", line)
    return re.sub(r"\*\*|__|`|(?<!\S)\*(?=\S)([^*]{1,300})\*", r"\1", line).strip()


def part_named(line: str) -> re.Match[str] | None:
    return _PART.fullmatch(re.sub(r"^[^\w(*-]+", "", bare(line)))


def facts_in(line: str) -> dict[str, str]:
    """Empty unless the line is nothing but facts."""
    if link := re.fullmatch(r"\W*(?:source\W*(?:\[.*\]\()?)?(https?://[^\s)>]+)\W*", line, re.I):
        return {"url": link[1]}
    text = fields.unbulleted(bare(line))
    if count := _SERVINGS.fullmatch(text):
        return {"feeds": count[1]}
    found = [_FACT.fullmatch(part) for part in _BETWEEN_FACTS.split(text) if part]
    # By itself, "cook 10 minutes" is a step.
    if not all(found) or (len(found) == 1 and re.match(r"cook \d", text, re.I)):
        return {}
    pairs = (filter(None, fact.groups()) for fact in found if fact)
    return {name.lower(): value for name, value in pairs}


def is_measured(line: str) -> bool:
    return bool(AMOUNT.match(fields.unbulleted(bare(line)))) and not is_step(line)


def is_step(line: str) -> bool:
    text = bare(line)
    if numbered := STEP_NUMBER.match(text):
        return not AMOUNT.match(text[numbered.end() :])
    if AMOUNT.match(fields.unbulleted(text)) or fields.unbulleted(line) != line:
        return False
    return len(text.split()) > 12 or (text.endswith((".", "!")) and "to taste" not in text)


def is_an_order(line: str) -> bool:
    """ "boil the noodles" is one, with no capital or full stop. "roast chicken" and "warm water" are not."""
    text = fields.unbulleted(bare(line))
    order = _LEAD_IN.sub("", text, count=1).lower()
    verb = any_of("adding", "cooking").match(order)
    if not verb:
        return False
    rest = order[verb.end() :].strip()
    if any_of("after_a_verb").match(rest):
        return True
    if verb[0] in words("also_in_lists") or re.match(r"of\b|:|-|in (?:the )?bag", rest):
        return False
    return all(mention.start for mention in find_mentions(clean(order), load_catalogue()))


def could_be_title(line: str) -> bool:
    return len(line) < 100 and line[-1] not in ".:" and not facts_in(line) and not STEP_NUMBER.match(line)


def _beyond_the_fact(name: str, value: str) -> list[str]:
    """ "Serves 4 with naan" names a food. "Makes 12 muffins" and a recipe's tags only describe it."""
    if name in ("serves", "servings", "feeds", "portions", "yield", "yields", "makes"):
        return re.findall(r"(?:\b(?:with|plus) |(?<=[,;.] )).*", value)
    return [] if name in ("title", "calories") or name in words("about_the_recipe") else [value]


def _number_of(line: str) -> int:
    numbered = STEP_NUMBER.match(bare(line))
    return int(re.sub(r"\D", "", numbered[0])) if numbered else 0


def _is_a_figure(line: str) -> bool:
    return set(words_of(bare(line))) <= words("nutrition")
