"""Cooklang: steps in which the ingredients are marked, as in "Fry the @leeks{2}(sliced)"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from recipes.importing.formats import fields
from recipes.importing.formats.front_matter import described, split_front_matter
from recipes.importing.found import Found, FoundStep, Unreadable
from recipes.importing.unread_fields import with_the_rest

# Gives the text of the recipe at a path such as "./sauces/pesto", if the upload has it.
Lookup = Callable[[str], str | None]

_MARK = re.compile(
    r"(?<![\w\\])(?P<sign>[@#~])(?P<flags>[@&?+=-]{0,3})(?:\([~=\d]{1,5}\))?"
    r"(?:(?P<name>(?!\s)(?:(?![.!?;] )[^@#~{}\n]){0,100})\{(?P<amount>[^{}\n]{0,100})\}"
    r"|(?P<word>\.{1,2}/[\w/-]+|\w+(?:['’-]\w+)*))"
    r"(?:\((?P<note>[^()\n]{0,300})\))?"
)
_LINE_COMMENT = re.compile(r"(?<!-)--(?!-).*")
_BLOCK_COMMENT = re.compile(r"\[-.{0,2000}?-\]", re.S)
_OLD_FACT = re.compile(r"^>>[ \t]*([^:\n]+):(.*)$", re.M)


def is_cooklang(text: str) -> bool:
    marks = [mark for mark in _MARK.finditer(text[:50_000]) if mark["sign"] == "@"]
    return any(mark["amount"] is not None for mark in marks)


def read_cooklang(text: str, *, title: str, look_up: Lookup = lambda _: None) -> Found:
    found = _Reading(look_up, links=[]).read(text, title)
    if not found.ingredients and not found.steps:
        raise Unreadable("The file has no steps and no ingredients.")
    return found


@dataclass
class _Reading:
    look_up: Lookup
    links: list[str]
    scale: float = 1
    lines: list[str] = field(default_factory=list)
    linked_lines: list[str] = field(default_factory=list)
    linked_steps: list[FoundStep] = field(default_factory=list)
    linked_notes: list[str] = field(default_factory=list)
    linked_asides: list[str] = field(default_factory=list)

    def read(self, text: str, title: str) -> Found:
        found, body = _top_and_body(text, title)
        steps, notes, section, listed_under = [], [], "", ""
        sections: list[str] = []
        for block in _blocks(body):
            if block.startswith("="):
                section = block.strip("= ")
                sections.append(section)
            elif block.startswith(">"):
                notes.append(re.sub(r"@(?=\w)|\{[^{}]*\}", "", block.lstrip("> ")))
            else:
                before = len(self.lines)
                steps.append(
                    FoundStep(re.sub(r"\\(?=[@#~])", "", _MARK.sub(self._spell_out, block)), section)
                )
                if len(self.lines) > before and section != listed_under:
                    self.lines[before:before] = fields.heading(listed_under := section)
        empty = [name for name in sections if all(step.section != name for step in steps)]
        return replace(
            found,
            ingredients=(*self.lines, *self.linked_lines),
            steps=(*self.linked_steps, *steps),
            notes=(*found.notes, *notes, *self.linked_notes),
            set_aside=(*found.set_aside, *_comments(body), *empty, *self.linked_asides),
        )

    def _spell_out(self, mark: re.Match[str]) -> str:
        """The mark's words as a step shows them. An ingredient also joins the list."""
        name, _, alias = (mark["name"] or mark["word"] or "").strip().partition("|")
        amount, _, unit = (part.strip() for part in (mark["amount"] or "").partition("%"))
        note = f" ({mark['note']})" if mark["note"] else ""
        if mark["sign"] == "~":
            return (f"{amount} {unit}".strip() if amount else mark[0] if name[:1].isdigit() else name) + note
        if mark["sign"] == "#":
            return (alias or name) + note
        if name.startswith(("./", "../")) or "@" in mark["flags"]:
            return self._follow(name, amount, unit) + note
        # "&" points back at something that is listed already, and adds to it only with an amount.
        if name and (amount or "&" not in mark["flags"] or not self.lines):
            self.lines.append(self._line(name, amount, unit, mark["note"], optional="?" in mark["flags"]))
        return (alias or name) + note

    def _line(self, name: str, amount: str, unit: str, note: str | None, *, optional: bool) -> str:
        if self.scale != 1 and (count := _count(amount)):
            amount = fields.figure_of(count * self.scale)
        amount = amount.strip("=* ")
        counted = bool(re.match(r"[\d.¼-¾⅐-⅞]", amount))
        words = " ".join(filter(None, [amount, unit, name])) if counted else name
        loose = "" if counted else f"{amount} {unit}".strip()
        return ", ".join(filter(None, [words, loose, note, "optional" if optional else ""]))

    def _follow(self, path: str, amount: str, unit: str) -> str:
        name = path.rpartition("/")[2].removesuffix(".cook")
        if path in self.links and not amount:
            return name
        # Each recipe is followed once, which also ends a ring of links.
        text = None if path in self.links or len(self.links) >= fields.MOST_LINKS else self.look_up(path)
        other = None
        if text:
            self.links.append(path)
            serves = _top_and_body(text, name)[0].servings
            count = _count(amount) or 1
            # An amount such as "150 g" says nothing of how much of the recipe that is, so all of it counts.
            share = count / serves if unit.startswith("serving") and serves else 1 if unit else count
            other = _Reading(self.look_up, self.links, self.scale * share).read(text, name)
        if other and other.ingredients:
            self.linked_lines += [*fields.heading(name), *other.ingredients]
            self.linked_steps += [FoundStep(step.instruction, other.title) for step in other.steps]
            self.linked_notes += other.notes
            self.linked_asides += other.set_aside
        else:
            self.lines.append(fields.missing_link(name))
        return name


def _top_and_body(text: str, title: str) -> tuple[Found, str]:
    facts, body = split_front_matter(text)
    facts = dict(_OLD_FACT.findall(body)) | facts
    return with_the_rest(described(facts, title=title), facts), _OLD_FACT.sub("", body)


def _comments(body: str) -> list[str]:
    return [comment.strip("[]- ") for comment in _BLOCK_COMMENT.findall(body) + _LINE_COMMENT.findall(body)]


def _blocks(body: str) -> Iterator[str]:
    """Paragraphs, notes and section lines, without comments."""
    body = _LINE_COMMENT.sub("", _BLOCK_COMMENT.sub("", body))
    body = re.sub(r"^[ \t]*(=.*)$", r"\n\1\n", body, flags=re.M)
    for paragraph in re.split(r"\n\s*\n", body):
        lines = [" ".join(line.split()) for line in paragraph.split("\n")]
        notes = [line.lstrip("> ") for line in lines if line.startswith(">")]
        if notes:
            yield "> " + " ".join(notes)
        if words := " ".join(re.sub(r"\\$", "\n", line) for line in lines if line[:1] not in ("", ">")):
            yield re.sub(" ?\n ?", "\n", words).strip()


def _count(amount: str) -> float:
    with suppress(ValueError, ZeroDivisionError):
        if re.fullmatch(r"[\d./ ]{1,12}", amount):
            return float(sum(map(Fraction, amount.split())))
    return 0
