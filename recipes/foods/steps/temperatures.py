"""Temperatures in a household's scale. One that the text gives in both scales is left alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.tokens import word_key
from recipes.foods.lines.scaling import Edit
from recipes.foods.steps.step_words import WORDS

_OVEN = read_data("steps")["oven"]
_CELSIUS = {fahrenheit: celsius for fahrenheit, celsius, _ in _OVEN["marks"]}
_FAHRENHEIT = {celsius: fahrenheit for fahrenheit, celsius in _CELSIUS.items()}
_GAS = {celsius: mark for _, celsius, mark in _OVEN["marks"] if mark}
_OF_GAS = {mark: celsius for celsius, mark in _GAS.items()}
# No dial goes higher in Celsius, so "350 degrees" is Fahrenheit. "200 degrees" could be either.
_HOTTEST_C = 290
_LOOK_BACK = 200

_FAN = r"(?:fan(?:[- ](?:forced|assisted))?|convection)(?: ovens?)?"
_DEGREES = r"(?:[°º˚]|degrees?\b|deg\b\.?)"
_TEMPERATURE = re.compile(
    rf"\bgas(?: mark)? ?(?P<gas>1/[24]|[1-9¼½])(?![\d/]| ?min)"
    rf"|(?P<fan_first>\b{_FAN}:? )?(?<![\w.,])(?P<low>\d{{2,3}})"
    rf"(?:(?: ?{_DEGREES})?(?: ?[CF])?(?: ?[-–] ?| to | and )(?P<high>\d{{2,3}}))?(?![.,]?\d)"
    rf"(?P<degrees> ?{_DEGREES})?(?: ?(?P<scale>celsius|centigrade|fahrenheit|[CF℃℉])(?![\w-])(?: degrees)?)?"
    rf"(?P<fan> (?:for |in )?(?:an? )?{_FAN}\b(?!:? \d\d\d)| ?\({_FAN}\))?",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[ ,/(|]*(?:or )?|\)[ ,/(]*(?:or )?")
_SET_TO = re.compile(r"\b(?:oven (?:to|at)|(?:bake|roast|preheat)(?: \w+)? (?:to|at)) $", re.IGNORECASE)
_ENDS_A_SETTING = re.compile(r"$|[.,;)]| (?:for|and|until|with)\b| \(")


@dataclass(frozen=True)
class _Setting:
    start: int
    end: int
    scale: str  # "C", "F", "gas", or "" where the text does not say
    degrees: tuple[int, ...]  # Both ends of a range. A gas mark's are Celsius.
    is_fan: bool = False

    @property
    def celsius(self) -> float:
        return (self.degrees[0] - 32) / 1.8 if self.scale == "F" else self.degrees[0]


def temperature_edits(text: str, system: str) -> Iterator[Edit]:
    own = "C" if system == "metric" else "F"
    for run in _runs(text):
        known = [setting for setting in run if setting.scale]
        if not known or any(setting.scale == own for setting in known):
            continue
        start, end = run[0].start, run[-1].end
        if text.count("(", start, end) > text.count(")", start, end):
            if not text.startswith(")", end):
                # The bracket goes on with other words, so only what stands before it is replaced.
                known, end = run[:1], run[0].end
            else:
                end += 1
        if known[0].scale and not _is_given_nearby(known[0], own, text):
            yield start, end, _written(known, own, is_oven=_is_an_ovens(text, start))


def _runs(text: str) -> list[list[_Setting]]:
    """ "180C/160C fan/gas 4" is one temperature, said three ways."""
    runs: list[list[_Setting]] = []
    for found in _TEMPERATURE.finditer(text):
        last = runs[-1][-1] if runs else None
        follows = last is not None and bool(_BETWEEN.fullmatch(text, last.end, found.start()))
        setting = _setting(found, last if follows else None)
        if setting and last and follows and (setting.scale, setting.is_fan) != (last.scale, last.is_fan):
            runs[-1].append(setting)
        elif setting:
            runs.append([setting])
    return runs


def _setting(found: re.Match[str], follows: _Setting | None) -> _Setting | None:
    if found["gas"]:
        mark = {"1/4": "¼", "1/2": "½"}.get(found["gas"], found["gas"])
        return _Setting(*found.span(), "gas", (_OF_GAS[mark],))
    degrees = tuple(int(number) for number in found.group("low", "high") if number)
    is_fan = bool(found["fan_first"] or found["fan"])
    if found["scale"]:
        scale = "F" if found["scale"][0] in "fF℉" else "C"
        # "12 c flour" is cups.
        if not found["degrees"] and degrees[0] < 30:
            return None
    elif found["degrees"] or is_fan or _is_a_bare_setting(found):
        scale = "F" if degrees[0] > _HOTTEST_C or degrees[0] == 275 else "C" if is_fan else ""
        scale = follows.scale if follows and is_fan and follows.scale == "F" and degrees[0] > 220 else scale
    else:
        return None
    return _Setting(*found.span(), scale, degrees, is_fan)


def _is_a_bare_setting(found: re.Match[str]) -> bool:
    """True for "bake at 350 for an hour"."""
    text, start = found.string, found.start()
    return bool(_SET_TO.search(text, max(start - 30, 0), start) and _ENDS_A_SETTING.match(text, found.end()))


def _is_given_nearby(setting: _Setting, own: str, text: str) -> bool:
    """True for "350°F, which is 180°C"."""
    near = _TEMPERATURE.finditer(text, max(setting.start - 40, 0), setting.end + 40)
    others = (other for found in near if (other := _setting(found, None)))
    return any(other.scale == own and abs(other.celsius - setting.celsius) <= 10 for other in others)


def _is_an_ovens(text: str, start: int) -> bool:
    for word in reversed(re.findall(r"[a-z]+", text[max(start - _LOOK_BACK, 0) : start].lower())):
        if word_key(word) in WORDS.oven | WORDS.not_oven:
            return word_key(word) in WORDS.oven
    return False


def _written(run: list[_Setting], own: str, *, is_oven: bool) -> str:
    plain = next((setting for setting in run if not setting.is_fan), None)
    fan = next((setting for setting in run if setting.is_fan), None)
    with_fan = f"{_degrees(fan, own)} {'fan' if own == 'C' else 'convection'}" if fan else ""
    if not plain:
        return with_fan
    others = [with_fan]
    if own == "C" and len(plain.degrees) == 1 and (is_oven or fan or plain.scale == "gas"):
        celsius = _converted(plain.degrees[0], plain.scale, own)
        if celsius >= min(_GAS):
            others = [with_fan or f"{celsius - _OVEN['fan_is_cooler_by']}°C fan"]
            others += [f"gas {_GAS[celsius]}"] if celsius in _GAS else []
    notes = ", ".join(filter(None, others))
    return f"{_degrees(plain, own)} ({notes})" if notes else _degrees(plain, own)


def _degrees(setting: _Setting, own: str) -> str:
    return "–".join(str(_converted(each, setting.scale, own)) for each in setting.degrees) + f"°{own}"


def _converted(degrees: int, scale: str, own: str) -> int:
    """Meat and sugar need the very degree. An oven needs a number on its dial."""
    if own == "F":
        exact = degrees * 1.8 + 32
        on_a_dial = next((each for each in _CELSIUS if abs(each - exact) <= 4 and degrees > 160), None)
        return (
            _FAHRENHEIT.get(degrees) or on_a_dial or (5 * round(exact / 5) if degrees > 160 else round(exact))
        )
    if scale == "gas":
        return degrees
    exact = (degrees - 32) / 1.8
    return _CELSIUS.get(degrees) or (5 * round(exact / 5) if degrees > 325 else round(exact))
