"""Recipes in YAML, with a key for each field, as Copy Me That and CookBook export them."""

import re
from collections.abc import Iterator
from functools import partial

from recipes.importing import limits
from recipes.importing.decoding import file_text
from recipes.importing.formats import fields
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.facts import described, has_field, read_record
from recipes.importing.formats.front_matter import split_front_matter, yaml_documents
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.found import Found

_START = re.compile(r"(?:---\n)?(?:- )?(?:name|title):.*\n(?:(?!---).*\n)*? *ingredients: *[|>]")


def is_yaml(file: IncomingFile) -> bool:
    if file.key.endswith((".yml", ".yaml")):
        # A site's settings are YAML too, and need not be valid to us.
        return file.is_text and "ingredient" in file.text.lower()
    return bool(_START.match(file.start)) and not split_front_matter(file.text)[0]


def yaml_entries(file: IncomingFile) -> Iterator[FileEntry]:
    for document in yaml_documents(file_text(file.whole(limits.LARGEST_YAML))):
        listed = document.get("recipes", document) if isinstance(document, dict) else document
        for record in fields.rows(listed):
            if has_field(record, "ingredients") or has_field(record, "method"):
                yield FileEntry(described(record, title="").title, partial(_read, record, file))


def _read(record: fields.Row, file: IncomingFile) -> Found:
    return file.with_picture(read_record(record, title=file.title))
