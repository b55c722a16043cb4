"""Where a time zone lies, as far as the seasons go."""

from functools import cache
from importlib.resources import files

TROPIC_DEGREES = 23.44


@cache
def latitude_of(time_zone: str) -> float | None:
    """Of the zone's chief city. None for a zone that is no place, such as UTC."""
    latitudes = _latitudes()
    return latitudes.get(time_zone, latitudes.get(_links().get(time_zone, "")))


@cache
def _latitudes() -> dict[str, float]:
    latitudes = {}
    for _, position, zone, *_ in _rows("zone.tab"):
        # As in "-3352+15113": a sign, degrees and minutes, and then the longitude.
        degrees = int(position[1:3]) + int(position[3:5]) / 60
        latitudes[zone] = -degrees if position.startswith("-") else degrees
    return latitudes


@cache
def _links() -> dict[str, str]:
    """From an old name, such as Australia/ACT, to the zone that it means."""
    return {row[2]: row[1] for row in _rows("tzdata.zi") if row[0] == "L"}


def _rows(name: str) -> list[list[str]]:
    text = files("tzdata").joinpath("zoneinfo", name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line.strip() and not line.startswith("#")]
