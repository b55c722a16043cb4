"""Recipes in plain text or Markdown."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from recipes.importing.encodings import tidy
from recipes.importing.formats import fields
from recipes.importing.formats.front_matter import described, split_front_matter
from recipes.importing.found import Found
from recipes.importing.values import STEP_NUMBER

_PARTS = {
    "ingredients": r"ingr[eé]dient(?:s|es|i|en)?(?: list)?|(?:what )?you(?:['’]ll| will)? need|zutaten",
    "steps": r"method|instructions?|directions?|steps|procedure|how to make(?: it)?"
    r"|pr[eé]paration|zubereitung",
    "notes": r"(?:recipe |cook['’]?s )?notes?|tips?|variations?|storage",
    "equipment": r"equipment",
    "nutrition": r"nutrition(?:al)?(?: facts| information| info)?",
}
_PART = re.compile(
    rf"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _PARTS.items())})"
    r"(?P<aside> ?\([^()]*\)| for \d+(?: \w+)?)?(?: (?P<section>for [a-z][^:.]{0,40}?))? ?(?::(?P<rest>.*))?",
    re.I,
)
_FACT = re.compile(
    r"(serves|servings|portions|yield|makes|(?:prep(?:aration)?|cook(?:ing)?|total) time|ready in)"
    r"(?: ?: ?| (?=\d|about))(.{1,80})"
    r"|(title|prep|cook|total|time|cuisine|course|category|categories|tags|keywords|source|url) ?: ?(.+)",
    re.I,
)
_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]|(?:an?|one|two|three|half) (?:pinch|handful|dash|can|tin|cup)\b", re.I)
# "15 minute pasta". "3 bean chilli" is not among them: it could be an ingredient, which must not be lost.
_NUMBERED_TITLE = re.compile(r"\d+[- ](?:min(?:ute)?|hour|ingredient|layer|step)s? \w", re.I)
_LONGEST_LINE = 20_000
# A recipe card that was copied from a page has each label above its value, and buttons that scale it.
_LABEL_ABOVE = re.compile(
    r"^((?:prep|cook|total) time|servings|serves|yield):?[ \t]*\n\s*(?=\d)", re.I | re.M
)
_SCALE_BUTTONS = re.compile(r"(?<!\S)(?:(?:\d|1/2|½|0\.5)x ?){3,5}$", re.I | re.M)


def read_text(text: str, *, title: str = "") -> list[Found]:
    """Every recipe that is plainly laid out, which may be none. `title` is for a recipe that has none."""
    facts, body = split_front_matter(tidy(text))
    # An underlined heading becomes a marked one.
    body = re.sub(r"^([^\n#]{1,100})\n(?:={3,}|-{3,})[ \t]*$", _underlined, body, flags=re.M)
    body = _SCALE_BUTTONS.sub("", _LABEL_ABOVE.sub(r"\1: ", body))
    lines = [" ".join(line.split()) for line in body.split("\n")]
    if max(map(len, lines)) > _LONGEST_LINE:
        return []
    starts = _starts(lines)
    recipes = (_recipe(lines[a:b], facts if not a else {}, title) for a, b in pairwise([*starts, len(lines)]))
    return [recipe for recipe in recipes if recipe]


def _underlined(match: re.Match[str]) -> str:
    starts_paragraph = match.string[max(0, match.start() - 2) : match.start()].strip("\n") == ""
    return f"# {match[1]}" if starts_paragraph and not match[1].strip().endswith(".") else match[0]


def _bare(line: str) -> str:
    """Without Markdown's pictures, links and emphasis."""
    line = re.sub(r"!\[[^\]]{0,300}\]\([^)]{0,2000}\)|^#+ ?|^> ?|^[-=*_]{3,}$", "", line)
    line = re.sub(r"\[([^\]]{1,300})\]\([^)]{0,2000}\)|\[\[([^\]]{1,300})\]\]", r"\1\2", line)
    return re.sub(r"\*\*|__|`|(?<!\S)\*(?=\S)([^*]{1,300})\*", r"\1", line).strip()


def _part(line: str) -> re.Match[str] | None:
    return _PART.fullmatch(re.sub(r"^[^\w(*-]+", "", _bare(line)))


def _facts(line: str) -> dict[str, str]:
    """Empty unless the line is nothing but facts."""
    if link := re.fullmatch(r"\W*(?:source\W*(?:\[.*\]\()?)?(https?://[^\s)>]+)\W*", line, re.I):
        return {"url": link[1]}
    words = fields.unbulleted(_bare(line))
    parts = re.split(r" ?[|·•] ?|[,;.] (?=(?:prep|cook|total|serves|makes)\b)", words, flags=re.I)
    found = [_FACT.fullmatch(part) for part in parts if part]
    return {(f[1] or f[3]).lower(): f[2] or f[4] for f in found if f} if all(found) else {}


def _starts(lines: list[str]) -> list[int]:
    """Where each recipe starts: at the title above each list of ingredients that follows a method."""
    starts, method_at = [0], None
    for at, line in enumerate(lines):
        part = _part(line)
        if part and part["steps"]:
            method_at = at
        elif part and part["ingredients"] and not part["section"] and method_at is not None:
            between = [n for n in range(method_at + 2, at) if _bare(lines[n]) and not _part(lines[n])]
            marked = [n for n in between if lines[n].startswith("#")]
            apart = [n for n in between if not _bare(lines[n - 1]) and _could_be_title(lines[n])]
            if marked or apart:
                starts.append((marked or apart)[-1])
            method_at = None
    return starts


def _could_be_title(line: str) -> bool:
    return len(line) < 100 and line[-1] not in ".:" and not _facts(line) and not STEP_NUMBER.match(line)


def _sorted_into_parts(lines: list[str]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The lines under each heading, and the facts that stand among them."""
    parts: dict[str, list[str]] = {name: [] for name in ("top", *_PARTS)}
    facts: dict[str, str] = {}
    current = "top"
    for at, line in enumerate(lines):
        part, stated = _part(line), _facts(line)
        # "Tip: use butter" in the middle of a list does not end the list.
        if part and (not part["rest"] or part["ingredients"] or part["steps"]) and not stated:
            name, rest = next(name for name in _PARTS if part[name]), (part["rest"] or "").strip()
            if name == "steps" and re.fullmatch(r"\d+ ?(?:min|h)\w*\.?", rest):
                continue  # "Preparation: 10 min"
            current = name
            if part["section"]:
                parts[name].append(f"# {part['section'].capitalize()}")
            parts[name] += re.split(r"; |, (?=\d)", rest) if name == "ingredients" else [rest]
            if name == "ingredients" and part["aside"]:
                facts.setdefault("servings", part["aside"])
        elif stated and not (current == "steps" and re.match(r"\W*(cook|prep)\W*:", line, re.I)):
            facts |= stated
        else:
            if current in ("notes", "equipment") and _list_goes_on(lines[at : at + 3], parts, under=current):
                current = "ingredients"
            parts[current].append(line)
    return parts, facts


def _list_goes_on(lines: list[str], parts: dict[str, list[str]], *, under: str) -> bool:
    """Whether a note has ended and more ingredients follow. The gate does not read notes."""
    if re.match(r"for [^.]{1,40}$", _bare(lines[0]), re.I):
        return any(map(_is_measured, lines[1:]))
    return under == "notes" and any(parts["ingredients"]) and not parts["steps"] and _is_measured(lines[0])


def _is_measured(line: str) -> bool:
    return bool(_AMOUNT.match(fields.unbulleted(_bare(line)))) and not _is_step(line)


def _recipe(lines: list[str], front_matter: dict[str, Any], title: str) -> Found | None:
    parts, stated = _sorted_into_parts(lines)
    facts = front_matter | stated
    top, listed, method = parts["top"], parts["ingredients"], parts["steps"]
    if not any(listed):
        top, listed, after = _unheaded(top)
        method = after + method
    elif not any(method):
        listed, method = _until_method(listed)
    ingredients = tuple(text for line in listed for text in _ingredient(line))
    if not ingredients:
        return None
    heading = next((line for line in top if line.startswith("# ")), None)
    words = [_bare(line) for line in top if line is not heading and _bare(line)]
    if heading or (words and len(words[0]) <= 150 and "title" not in facts):
        title = _bare(heading) if heading else words.pop(0)
    found = described({"nutrition": ", ".join(map(_bare, parts["nutrition"]))} | facts, title=title)
    return replace(
        found,
        title=found.title or "Untitled recipe",
        ingredients=ingredients,
        steps=tuple(fields.steps_in("\n".join(_unwrapped(method)))),
        description=fields.paragraphs(
            found.description, "\n".join(words), "\n".join(map(_bare, parts["equipment"] + parts["notes"]))
        ),
    )


def _unheaded(lines: list[str]) -> tuple[list[str], list[str], list[str]]:
    """What is above a list that has no heading, the list, and what is below it."""
    first = next((at for at, line in enumerate(lines) if line), 0)

    def is_item(line: str) -> bool:
        return bool(_AMOUNT.match(_bare(line)) or fields.unbulleted(line) != line) and not _is_step(line)

    below = range(first + 1, len(lines))
    # A title may start with a number, but then it is seldom followed at once by more of them.
    opening = lines[first : first + 2]
    untitled = len(opening) == 2 and (
        all(map(is_item, opening)) or re.match(r"[-*•] |[\d½¼¾/.]+ ?(g|ml|cups?|tbsp|tsp)\b", opening[0])
    )
    untitled = untitled and not _NUMBERED_TITLE.match(_bare(opening[0]))
    start = first if untitled else next((at for at in below if is_item(lines[at])), len(lines))
    # Lines with no amount, such as "salt", may come first.
    while start - 1 > first and (above := lines[start - 1]) and _could_be_title(above.rstrip(":")):
        start -= 1
    listed, method = _until_method(lines[start:])
    if sum(map(_is_measured, listed)) < 2:
        return lines, [], []
    return lines[:start], listed, method


def _until_method(lines: list[str]) -> tuple[list[str], list[str]]:
    """In doubt a line stays an ingredient, where the gate will see it."""
    items = [at for at, line in enumerate(lines) if line]
    end = next((at for at in items[1:] if _is_step(lines[at])), len(lines))
    return lines[:end], lines[end:]


def _is_step(line: str) -> bool:
    words = _bare(line)
    if numbered := STEP_NUMBER.match(words):
        return not _AMOUNT.match(words[numbered.end() :])
    if _AMOUNT.match(fields.unbulleted(words)) or fields.unbulleted(line) != line:
        return False
    return len(words.split()) > 12 or (words.endswith((".", "!")) and "to taste" not in words)


def _ingredient(line: str) -> list[str]:
    if line.startswith("#") or re.fullmatch(r"\*\*[^*\d]+(?::\*\*|\*\*:)", line):
        return fields.heading(_bare(line)) or list(filter(None, [_bare(line)]))
    if line.startswith("|"):
        line = " ".join(line.replace("|", " ").split())
        if re.fullmatch(r"([-: ]|amount|quantity|ingredients?|unit|notes?)*", line, re.I):
            return []
    words = re.sub(r"^\d{1,2}[.)] ", "", fields.unbulleted(_bare(fields.unbulleted(line))))
    links = re.findall(r"\[\[([^\]]{1,300})\]\]|\[([^\]]{1,300})\]\([^):]{1,300}\.(?:md|cook)\)", line)
    return list(filter(None, [words, *(fields.missing_link(a or b) for a, b in links)]))


def _unwrapped(lines: list[str]) -> list[str]:
    """Joins a line to the one before, where that stopped in the middle of a sentence."""
    joined = [""]
    for line in lines:
        words = f"# {_bare(line)}" if re.fullmatch(r"#.*|\*\*[^*.]+\*\*:?", line) else _bare(line)
        if len(joined[-1]) > 40 and joined[-1][-1] not in ".!?:" and words[:1].islower():
            joined[-1] += f" {words}"
        else:
            joined.append(words)
    return joined
