"""Recipe Keeper: a page of all its recipes, with an `itemprop` on each field, beside a folder of pictures."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from recipes.importing.formats.apps.html_exports import page_entries, text_of
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.incoming import IncomingFile

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_SIGN = re.compile(r"""itemprop\s*=\s*["']?recipe(?:ShareId|IsFavourite)""")
# Its other names are in labels.toml, less their "recipe".
_LABELS = {
    "recipeYield": "Yield",
    "prepTime": "Prep time",
    "cookTime": "Cook time",
    "recipeCollection": "tags",
}


def is_recipe_keeper(file: IncomingFile) -> bool:
    return file.start.startswith("<") and bool(_SIGN.search(file.start))


def recipe_keeper_entries(file: IncomingFile) -> Iterator[FileEntry]:
    name = r"""itemprop\s*=\s*["']?name\b"""
    return page_entries(file, css_class="recipe-details", name=name, read=_fields)


def _fields(recipe: "HtmlElement") -> dict[str, Any]:
    for line in recipe.xpath("//*[@itemprop='recipeIngredients' or @itemprop='recipeDirections']/p"):
        # A line that is all in bold is a heading.
        if text_of(line) and [text_of(bold) for bold in line.iter("b", "strong")] == [text_of(line)]:
            line.text, line[-1].tail = "**", "**"
    values = defaultdict(list)
    for element in recipe.xpath("//*[@itemprop]"):
        values[element.get("itemprop")].append(element.get("content") or text_of(element))
    texts = {_LABELS.get(name, name): "\n".join(parts).strip() for name, parts in values.items()}
    nutrients = {name: texts.pop(name) for name in values if name.startswith("recipeNut")}
    return texts | {
        "nutrition": nutrients,
        "url": recipe.xpath("string(//*[@itemprop='recipeSource']//a/@href)"),
        "photo": recipe.xpath("string(//img/@src)"),
    }
