"""Cut text into words, numbers and marks, each with a key that ignores case, accents and plurals."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from recipes.foods.catalogue.files import read_data

WORD, NUMBER, MARK, FOREIGN = "word", "number", "mark", "foreign"
GLYPHS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"

_SWAPS = {
    **dict.fromkeys("‘’ʼ`´′", "'"),
    **dict.fromkeys("“”„″", '"'),
    **dict.fromkeys("‐‑‒−", "-"),
    **dict.fromkeys("⁄∕", "/"),
    **dict.fromkeys("®™©•·▢□☐▪●◦‣✓✔†‡«»\u115f\u1160\u2800\u3164\uffa0", " "),
    **{glyph: glyph for glyph in GLYPHS},
    "º": "°",
    "˚": "°",
}
_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i", "'": None})
_SPELLINGS: dict[str, str] = read_data("spellings")["same_word"]
_MARKS = {
    "&": "and",
    "+": "plus",
    "%": "percent",
    "×": "x",
    "[": "(",
    "{": "(",
    "]": ")",
    "}": ")",
    "–": "-",
    "—": "-",
    "→": "-",
}
_PUNCTUATION = frozenset("!\"#$'()*,-./:;<=>?@\\^_|~°£€≈±")
_TOKEN = re.compile(
    r"(?P<word>[^\W\d_¼½¾⅐-⅞]+(?:'[^\W\d_¼½¾⅐-⅞]+)*)(?:[-–](?=[^\W\d_¼½¾⅐-⅞]))?"
    r"|(?P<number>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?"
    # "1 000" is one number. "2 400" may be two, and only the rest of the line can tell.
    r"|[1-9][0-9]{0,2}(?:'[0-9]{3}| 0[0-9]{2})+(?![0-9])(?:[.,][0-9]{1,2})?"
    r"|[0-9]+(?:[.,][0-9]+)?|(?<![\w.])\.[0-9]+|^,[0-9]+|[¼½¾⅐-⅞])"
    r"|(?P<mark>\S)"
)
_TAG = re.compile(
    r"</?(?:a|b|i|p|em|strong|span|br|li|u|sup)\b(?:\s+[\w-]+=\"[^\"<>]*\")*\s*/?>", re.IGNORECASE
)
# Pages that set the unit and the food in separate tags run them together: "2 cupsflour".
_RUN_ON = re.compile(
    r"(?<=[0-9¼-¾⅐-⅞] )((?:cup|teaspoon|tablespoon|ounce|pound)s?)(?=[a-z]{3})(?!s?ful|cake|ed\b)"
)
_RUN_ON_NOTE = re.compile(rf"(?<=[a-z]{{4}})(?=(?:{'|'.join(read_data('spellings')['run_on_notes'])})\b)")
_WITH = re.compile(r"(?<![\w/.])w/(o(?:ut)?\b)?", re.IGNORECASE)
_RAISED_FRACTION = re.compile(r"(?<=[0-9])(?=[¹²³⁴-⁹][⁄/])")


class Token(NamedTuple):
    kind: str
    key: str
    start: int
    end: int


class _Plain(dict[int, str]):
    """A translation table that works each character out when it first meets it."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        category = unicodedata.category(char)
        if char in _SWAPS:
            plain = _SWAPS[char]
        elif char.isspace() or category == "Cc":
            plain = " "
        # Tag characters can spell a hidden word, so they stay and make the line unreadable.
        elif category in ("Cf", "Mn", "Me") and not 0xE0000 <= code <= 0xE007F:
            plain = ""
        else:
            plain = unicodedata.normalize("NFKC", char)
        if code < 0x3000:
            self[code] = plain
        return plain


_PLAIN = _Plain()


def clean(text: str) -> str:
    """The text without markup, invisible characters and doubled spaces. Tokens point into this."""
    # Some sites lose the backslash of an escaped ampersand.
    text = text.replace(" u0026 ", " & ")
    if "/" in text:
        text = _WITH.sub(lambda short: "without " if short[1] else "with ", text)
    if "&" in text:
        text = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]) or " ", text)
    if "<" in text:
        text = _TAG.sub(" ", text)
    if not (text.isascii() and text.isprintable()):
        # Composing is quadratic in a run of accents, and no real line is this long.
        composed = unicodedata.normalize("NFC", text) if len(text) < 5000 else text
        text = _RAISED_FRACTION.sub(" ", composed).translate(_PLAIN)
    return _RUN_ON_NOTE.sub(" ", _RUN_ON.sub(r"\1 ", " ".join(text.split())))


def _singular(word: str) -> str:
    if len(word) > 3 and word[-1] == "s" and word[-2] not in "su":
        word = word[:-2] if word.endswith(("oes", "ches", "shes", "sses", "xes")) else word[:-1]
    # "berries" and "cookies" have lost only their s, so both endings meet at y.
    if len(word) > 4 and word.endswith("ie"):
        return word[:-2] + "y"
    if word.endswith("che") or (len(word) > 3 and word.endswith(("oe", "sse"))):
        return word[:-1]
    return word


@lru_cache(maxsize=20_000)
def word_key(word: str) -> str:
    word = word.casefold().translate(_LETTERS)
    if not word.isascii():
        word = "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))
    word = _singular(word)
    return _SPELLINGS.get(word, word)


def tokenise(text: str) -> list[Token]:
    """Tokens of cleaned text. A hyphen between two words is dropped."""
    tokens = []
    for found in _TOKEN.finditer(text):
        word, number, mark = found.groups()
        start, end = found.span()
        if word:
            key = word_key(word)
            kind, end = WORD if key.isascii() else FOREIGN, start + len(word)
        elif number:
            kind, key = NUMBER, number
        else:
            key = _MARKS.get(mark, mark)
            kind = MARK if key in _PUNCTUATION else WORD if mark in _MARKS else FOREIGN
        tokens.append(Token(kind, key, start, end))
    return tokens


@lru_cache(maxsize=1000)
def phrase_key(phrase: str) -> str:
    """What a name is looked up by: "Bird's-eye Chillies" is "bird eye chilli"."""
    if phrase.isascii() and phrase.replace(" ", "").isalpha():
        return " ".join(map(word_key, phrase.split()))
    return " ".join(token.key for token in tokenise(clean(phrase)) if token.kind != MARK)


def openings(keys: Iterable[str]) -> frozenset[str]:
    """The first words of longer names, so that a search knows when to read on."""
    found = set()
    for key in keys:
        while key := key.rpartition(" ")[0]:
            found.add(key)
    return frozenset(found)
