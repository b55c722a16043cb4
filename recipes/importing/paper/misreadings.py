"""Mends what OCR typically gets wrong, where only one reading makes sense."""

import re
import unicodedata

from recipes.foods import load_catalogue, word_key
from recipes.importing.paper.signs import BULLET, FIGURE, UNIT
from recipes.importing.recipe_words import any_of

_WEIGHT = r"(?:k?g|ml|oz|lbs?|tsp|tbsp|cups?)"
_FRACTION = r"(?:1/[2348]|2/3|3/[48]|[57]/8)"
_GLYPHS = {"12": "½", "14": "¼", "34": "¾"}
_FIGURES = str.maketrans("lIO", "110")
_MENDS = [
    (re.compile(pattern), mended)
    for pattern, mended in (
        # Letters for figures.
        (rf"^[lI|](?= ?{_WEIGHT}\b|/\d| ?[¼-¾⅐-⅞]| \d/\d)", "1"),
        (r"^[l|](?= [a-z])", "1"),
        (rf"(?<![\w'’])[\dlIO]*\d[\dlIO]*?(?= ?{_WEIGHT}\b)", lambda m: m[0].translate(_FIGURES)),
        (rf"(?<![\w'’])[lI]O+(?= ?{_WEIGHT}\b)", lambda m: m[0].translate(_FIGURES)),
        (r"(?<=\d)o+(?= ?(?:k?g|ml)\b)", lambda m: "0" * len(m[0])),
        # Figures and capitals for letters.
        (rf"(?<={FIGURE})( ?)m[I1|](?!\w)", r"\1ml"),
        (rf"(?<={FIGURE})( ?)Ib(s?)\b", r"\1lb\2"),
        (rf"(?<={FIGURE}) 1b(s?)\b", r" lb\1"),
        (rf"(?<={FIGURE})( ?)0z\b", r"\1oz"),
        (r"^(\d+[05]) 9(?= [a-z])", r"\1 g"),
        # A fraction's glyph as figures, which run into the whole number.
        (rf"(?<![\d/])([1-9])({_FRACTION})(?![\d/])", r"\1 \2"),
        (r"(?:(½)(?:/?2|/)|([¼¾])(?:/?4|/))(?= |$)", r"\1\2"),
        (r"^/2(?= |$)", "½"),
        # Its slash is lost: nobody measures "14 tsp" or "12 cup".
        (
            r"^([1-3]?)(12|14|34) ?(?=tsp\b|teaspoon\b|cup\b(?! (?:muffin|bundt|capacity)))",
            lambda m: f"{m[1]}{_GLYPHS[m[2]]} ",
        ),
        # Lost spaces.
        (r"^(\d{1,2}[.)]?)(?=[A-Z][a-z]{2})", r"\1 "),
        (rf"(?<={FIGURE})(?=(?:tsp|tbsp|cups?)\b)", " "),
        (r"(?<=[a-z]{2}),(?=[a-z])", ", "),
        (r"(?<=[a-z]{2})\.(?=[A-Z][a-z])", ". "),
        (r"(?<=[a-z]) ([,.])(?= |$)", r"\1"),
    )
]
_RUN_ON = re.compile(rf"^((?:{FIGURE}|[ /.])*{FIGURE})( ?)([a-z]{{3,}})")


def plain(text: str) -> str:
    """Without ligatures, wide letters, raised figures and the slash of a built-up fraction."""
    text = re.sub(r"(?<=\d)(?=[¹²³⁴-⁹][⁄/])", " ", text)
    text = re.sub(r"[ﬀ-ﬆ！-～¹²³⁴-⁹₀-₉]", lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    return " ".join(re.sub(r" ?[⁄∕] ?|(?<=\b\d) ?/ ?(?=\d\b)", "/", text).split())


def mended(text: str) -> str:
    bullet = BULLET.match(text)
    if bullet and text[bullet.end() :]:
        return f"• {_mended(text[bullet.end() :])}"
    return _mended(text)


def _mended(text: str) -> str:
    for pattern, replacement in _MENDS:
        text = pattern.sub(replacement, text)
    text = _RUN_ON.sub(_amount_set_apart, text)
    return re.sub(r"\b[a-z]{6,20}\b", lambda word: _as_two_words(word[0]), text)


def _amount_set_apart(match: re.Match[str]) -> str:
    """ "2eggs", "200gflour" and "1 tspsalt"."""
    figure, space, word = match.groups()
    if re.fullmatch(UNIT, word):
        return match[0]
    if _is_a_word(word):
        return f"{figure} {word}"
    unit = re.match(_WEIGHT, word)
    return (
        f"{figure}{space}{unit[0]} {word[unit.end() :]}"
        if unit and _is_a_word(word[unit.end() :])
        else match[0]
    )


def _as_two_words(word: str) -> str:
    """ "oliveoil". Only the name of one food is parted, so that no food is made up."""
    if _is_a_word(word):
        return word
    halves = ((word[:at], word[at:]) for at in range(3, len(word) - 2))
    names = [f"{a} {b}" for a, b in halves if _is_a_word(a) and _is_a_word(b)]
    return next((name for name in names if load_catalogue().find(name)), word)


def _is_a_word(word: str) -> bool:
    return word_key(word) in load_catalogue().name_words or bool(any_of("printed_units").fullmatch(word))
