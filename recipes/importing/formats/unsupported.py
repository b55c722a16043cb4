"""Files of kinds that have no reader. Each is refused by name, since another reader would garble it."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn

from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.found import Unreadable

_NOTHING = "(?!)"


class NotRead(Unreadable):
    """The kind of file is known, so no model should be asked to make sense of it."""


@dataclass(frozen=True)
class _Kind:
    name: str
    endings: str = ""
    bytes: str = _NOTHING
    members: str = _NOTHING
    text: str = _NOTHING
    advice: str = (
        "Paste each recipe’s text, import its link, "
        "or export in another format, such as Paprika’s or schema.org JSON."
    )

    def fits(self, file: IncomingFile) -> bool:
        return bool(
            file.key.endswith(tuple(self.endings.split()))
            or re.match(self.bytes.encode(), file.head, re.S)
            or re.search(self.text, file.start, re.I)
            or any(map(re.compile(self.members).fullmatch, file.members))
        )


def is_unsupported(file: IncomingFile) -> bool:
    return any(kind.fits(file) for kind in _kinds())


def refuse(file: IncomingFile) -> NoReturn:
    kind = next(kind for kind in _kinds() if kind.fits(file))
    raise NotRead(f"{kind.name} cannot be read. {kind.advice}")


@cache
def _kinds() -> list[_Kind]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [_Kind(name, **signs) for name, signs in listed.items()]
