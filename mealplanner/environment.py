"""Typed readers for settings, which stop the start with one sentence when a value is wrong."""

import math
import os
from collections.abc import Sequence
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return [word.strip().lower() for word in text(name).split(",") if word.strip()]


def address(name: str, *, with_path: bool = True) -> str:
    """A web address with no trailing slash, or nothing. A wrong one is not quoted: it may hold a password."""
    value = text(name).rstrip("/")
    try:
        parts = urlsplit(value)
        usable = value.startswith(("http://", "https://")) and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if value and not usable:
        raise ImproperlyConfigured(f"{name} must be an address that starts with http:// or https://.")
    if value and not with_path and value != f"{parts.scheme}://{parts.netloc}":
        raise ImproperlyConfigured(f"{name} must end after the host and port: a path is not supported.")
    return value


def together(*names: str) -> None:
    if len({bool(text(name)) for name in names}) > 1:
        raise ImproperlyConfigured(f"{' and '.join(names)} must be set together.")


def choice(name: str, options: Sequence[str]) -> str:
    """One of `options`; the first is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(options)}, not {value!r}.")
    return value


def flag(name: str) -> bool:
    return choice(name, ("0", "1", "false", "true")) in ("1", "true")


def number(name: str, default: float, *, least: float) -> float:
    return _number(name, text(name, str(default)), least)


def count(name: str, default: int, *, most: int) -> int:
    value = text(name, str(default))
    if value not in map(str, range(1, most + 1)):
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 to {most}, not {value!r}.")
    return int(value)


def numbers(name: str, *, counts: Sequence[int]) -> tuple[float, ...] | None:
    values = words(name)
    if values and len(values) not in counts:
        how_many = " or ".join(map(str, counts))
        raise ImproperlyConfigured(f"{name} must be {how_many} numbers separated by commas.")
    return tuple(_number(name, value, 0) for value in values) or None


def _number(name: str, value: str, least: float) -> float:
    try:
        parsed = float(value)
    except ValueError:
        parsed = math.nan
    if not least <= parsed < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number of at least {least:g}, not {value!r}.")
    return parsed
