"""Copy Me That: a page of all its recipes beside a folder of pictures, or a text file for each."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from recipes.importing.formats.apps.html_exports import page_entries, text_of
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.facts import read_record
from recipes.importing.formats.incoming import IncomingFile

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_PARTS = re.compile(r"^(INGREDIENTS|STEPS|NOTES) *$", re.M)
_FACT = re.compile(r"^(Adapted from|Rated|Servings:|[Tt]ags:) (.*)$", re.M)
_MARKS = re.compile(r"(?:I made this|Is starred)\. *")


def is_copy_me_that(file: IncomingFile) -> bool:
    return file.start.startswith("<") and "copymethat_class_id" in file.start


def copy_me_that_entries(file: IncomingFile) -> Iterator[FileEntry]:
    return page_entries(file, css_class="recipe", name=r"""id\s*=\s*["']?name\b""", read=_fields)


def is_copy_me_that_text(file: IncomingFile) -> bool:
    top, *parts = _PARTS.split(file.text)
    is_laid_out_so = parts[::2] in (["INGREDIENTS", "STEPS"], ["INGREDIENTS", "STEPS", "NOTES"])
    return is_laid_out_so and bool(re.search(r"^(?:Adapted from http|tags: )|Rated \d/5", top, re.M))


def copy_me_that_text_entries(file: IncomingFile) -> Iterator[FileEntry]:
    top, *parts = _PARTS.split(file.text)
    title, _, rest = _MARKS.sub("", top).strip().partition("\n")
    facts = {
        "Rating" if label == "Rated" else label.rstrip(":"): value for label, value in _FACT.findall(rest)
    }
    texts = dict(zip(parts[::2], parts[1::2], strict=True))
    found = read_record(facts | texts | {"title": title, "description": _FACT.sub("", rest)})
    yield FileEntry.of(replace(found, favourite="Is starred." in top))


def _fields(recipe: "HtmlElement") -> dict[str, Any]:
    def text(name: str) -> str:
        return "\n".join(map(text_of, recipe.xpath("//*[@id=$name]", name=name)))

    def rows(name: str) -> list[str]:
        items = recipe.xpath("//*[@id=$name]/*", name=name)
        return [("# " if "subheader" in item.get("class", "") else "") + text_of(item) for item in items]

    return {
        "title": text("name"),
        "description": text("description"),
        "url": recipe.xpath("string(//*[@id='original_link']/@href)"),
        "source": re.sub(r"^Adapted from", "", text("link")),
        "photo": recipe.xpath("string(//img[@class='recipeImage']/@src)"),
        "categories": list(map(text_of, recipe.find_class("recipeCategory"))),
        "tags": text("made_this").rstrip("."),
        "favourite": bool(text("starred")),
        "rating": text("ratingValue"),
        "Yield": text("recipeYield"),
        "ingredients": rows("recipeIngredients"),
        "method": rows("recipeInstructions"),
        "notes": "\n".join(rows("recipeNotes")),
        # So that a part that the app adds later is checked all the same.
        "rest": [text_of(part) for part in recipe.xpath("//div[@class='recipe']/*") if _is_unknown(part)],
    }


def _is_unknown(part: "HtmlElement") -> bool:
    known = r"name|description|link|categories|extra_info|servings|recipe(?:Ingredient|Instruction|Note).*"
    return not re.fullmatch(known, part.get("id", ""))
