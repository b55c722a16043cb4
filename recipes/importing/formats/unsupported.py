"""Files of kinds that have no reader. Each is refused by name, since another reader would garble it."""

import re
from collections.abc import Collection
from typing import NoReturn

from recipes.importing.formats.fields import Row
from recipes.importing.found import Unreadable

_SPREADSHEETS = "Spreadsheets"
_DOCUMENTS = "Word processors’ files"
# What the start of each kind's text holds. The first that matches names it.
_SIGNS = {
    "Copy Me That exports": r"<meta[^>]*copymethat_class_id",
    "Recipe Keeper exports": r"itemprop=.recipe(?:ShareId|IsFavourite)",
    "Plan to Eat exports": r"\A\W*Title\W+Course\W+Cuisine\W+Main Ingredient",
    "My Recipe Box exports": r"\A\W*title\W+description\W+preparationTime",
    "MasterCook exports": r"\A(?![{\[])(?:.*\n){0,3}\W*Exported from +MasterCook|<mx2\b",
    "Rezkonv exports": r"\A(?:.*\n){0,3}=====.*REZKONV",
    "Chowdown recipes": r"\A---\n(?=(?:.*\n)*?layout: *recipe)(?:(?!---).*\n)*?ingredients: *\n\s*-",
    "Recipes in YAML": r"\A(?:---\n)?(?:- )?(?-i:name|title):.*\n(?:(?!---).*\n)*? *(?-i:ingredients): *[|>]",
    "XML files": r"\A(?:<\?xml(?![\s\S]*<html)|<(?:recipeml|recipes?|cookbook|gourmetDoc)\b)",
    # A row of column names, among them the recipe's name and its ingredients.
    _SPREADSHEETS: r"\A(?![{\[<])(?:sep=.\n)?(?=.*\b(?:title|name)\b)"
    r"(?=.*[,;\t]\"?ingredients?\b)(?:[\w \"]*[,;\t]){2}",
}
_ENDINGS = {
    "Mela exports": (".melarecipe", ".melarecipes"),
    _SPREADSHEETS: (".csv", ".tsv", ".xls", ".xlsx", ".ods", ".numbers"),
    _DOCUMENTS: (".doc", ".docx", ".odt", ".pages", ".rtf"),
    "Recipes in YAML": (".yml", ".yaml"),
}
# These are zips, known by a file that each holds.
_MEMBERS = {"xl/workbook.xml": _SPREADSHEETS, "word/document.xml": _DOCUMENTS, "content.xml": "Office files"}


class NotRead(Unreadable):
    def __init__(self, kind: str) -> None:
        super().__init__(
            f"{kind} cannot be read. Paste each recipe’s text, import its link, "
            "or export in another format, such as Paprika’s or schema.org JSON."
        )


def refuse_by_start(start: str, name: str) -> None:
    for kind, sign in _SIGNS.items():
        if re.search(sign, start, re.I | re.M):
            raise NotRead(kind)
    for kind, endings in _ENDINGS.items():
        if name.lower().endswith(endings):
            raise NotRead(kind)


def refuse_by_members(keys: Collection[str]) -> None:
    for key, kind in _MEMBERS.items():
        if key in keys:
            raise NotRead(kind)
    if keys and all(key.endswith(".melarecipe") for key in keys):
        raise NotRead("Mela exports")


def is_mela(row: Row) -> bool:
    return "name" not in row and {"id", "title"} <= row.keys() and isinstance(row.get("ingredients"), str)


def refuse_mela(row: Row) -> NoReturn:
    raise NotRead("Mela exports")
