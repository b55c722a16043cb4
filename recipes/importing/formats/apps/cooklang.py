"""Cooklang: steps in which the ingredients are marked, as in "Fry the @leeks{2}(sliced)"."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any

from recipes.foods import convert, load_catalogue, read_line
from recipes.importing import limits
from recipes.importing.decoding import file_text
from recipes.importing.formats import fields
from recipes.importing.formats.archives import key_of
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.facts import described
from recipes.importing.formats.front_matter import split_front_matter
from recipes.importing.formats.incoming import IncomingFile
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
_MEASURED = re.compile(r"([\d./ ]+?) ?([a-zA-Z].*)")
_OLD_FACT = re.compile(r"^>>[ \t]*([^:\n]+):(.*)$", re.M)


def is_cooklang(file: IncomingFile) -> bool:
    marks = [mark for mark in _MARK.finditer(file.text[:50_000]) if mark["sign"] == "@"]
    return (file.is_text and file.key.endswith(".cook")) or any(mark["amount"] is not None for mark in marks)


def cooklang_entries(file: IncomingFile) -> list[FileEntry]:
    return [FileEntry(file.name, partial(_recipe, file))]


def _recipe(file: IncomingFile) -> Found:
    found = _Reading(partial(_linked_text, file), links=[]).read(file.text, file.title)
    if not found.ingredients and not found.steps:
        raise Unreadable("The file has no steps and no ingredients.")
    beside = file.archive.picture(posixpath.splitext(file.key)[0]) if file.archive else None
    return replace(found, photo=beside, photo_url="") if beside else file.with_picture(found)


def _linked_text(file: IncomingFile, path: str) -> str | None:
    if file.archive is None:
        return None
    # A path starts at the collection's root, which may be any folder above this file.
    folders = file.key.split("/")[:-1]
    for depth in range(len(folders), -1, -1):
        other = key_of(posixpath.join(*folders[:depth], path.removesuffix(".cook") + ".cook"))
        if other != file.key and (data := file.archive.read(other, most=limits.LARGEST_TEXT)):
            return file_text(data)
    return None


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
        facts, body = _facts_and_body(text)
        found = with_the_rest(described(facts, title=title), facts)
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
        ends = [_count(end) for end in amount.split("-")]
        if self.scale != 1 and all(ends):
            amount = "-".join(fields.figure_of(end * self.scale) for end in ends)
        is_locked = amount.startswith("=")
        amount = amount.strip("=* ")
        counted = bool(re.match(r"[\d.¼-¾⅐-⅞]", amount))
        words = " ".join(filter(None, [amount, unit, name])) if counted else name
        loose = "" if counted else f"{amount} {unit}".strip()
        locked = "fixed amount" if is_locked and counted else ""
        return ", ".join(filter(None, [words, loose, note, locked, "optional" if optional else ""]))

    def _follow(self, path: str, amount: str, unit: str) -> str:
        name = path.rpartition("/")[2].removesuffix(".cook")
        if path in self.links and not amount:
            return name
        # Each recipe is followed once, which also ends a ring of links.
        text = None if path in self.links or len(self.links) >= fields.MOST_LINKS else self.look_up(path)
        other = None
        if text:
            self.links.append(path)
            share = _share_of(text, _count(amount) or 1, unit)
            if share is None:
                self.linked_notes.append(
                    f"The list has a whole batch of {name}, of which {amount} {unit} is used."
                )
            other = _Reading(self.look_up, self.links, self.scale * (share or 1)).read(text, name)
        if other and other.ingredients:
            self.linked_lines += [*fields.heading(name), *other.ingredients]
            self.linked_steps += [FoundStep(step.instruction, other.title) for step in other.steps]
            self.linked_notes += other.notes
            self.linked_asides += other.set_aside
        else:
            self.lines.append(fields.missing_link(name))
        return name


def _share_of(text: str, count: float, unit: str) -> float | None:
    """How much of a linked recipe an amount is. None if it does not say what it makes in that unit."""
    if not unit:
        return count
    facts = _facts_and_body(text)[0]
    if re.match("serv|portion", unit):
        serves = described(facts, title="").servings
        return count / serves if serves else None
    yields = (str(value) for key, value in facts.items() if key.lower() in ("yield", "makes", "servings"))
    for made in filter(None, map(_MEASURED.fullmatch, yields)):
        used = convert(Fraction(count), _unit_named(unit), _unit_named(made[2]))
        if used and _count(made[1]):
            return float(used) / _count(made[1])
    return None


def _unit_named(unit: str) -> str:
    return read_line(f"1 {unit} water", load_catalogue()).unit or unit.lower().removesuffix("s")


def _facts_and_body(text: str) -> tuple[dict[str, Any], str]:
    facts, body = split_front_matter(text)
    facts = dict(_OLD_FACT.findall(body)) | facts
    # A yield is written as an amount is: "200%ml".
    spaced = {
        key: re.sub(r"(?<=\d) ?%(?=[a-zA-Z]+$)", " ", value.strip())
        for key, value in facts.items()
        if isinstance(value, str)
    }
    return facts | spaced, _OLD_FACT.sub("", body)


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
    amount = unicodedata.normalize("NFKC", re.sub("([¼-¾⅐-⅞])", r" \1", amount)).replace("⁄", "/")
    with suppress(ValueError, ZeroDivisionError):
        if re.fullmatch(r"[\d./ ]{1,12}", amount):
            return float(sum(map(Fraction, amount.split())))
    return 0
