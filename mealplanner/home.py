"""Where an installation keeps its files, and what settings read from them. No Django here."""

import json
import os
import secrets
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dotenv import dotenv_values

DEFAULT_ADDRESS = "http://127.0.0.1:8000"
LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1", "[::1]")
SYSTEM_CACHE = Path("/var/cache/mealplanner")
SERVERS_FILE = "servers.json"
ADDRESS_FILE = "address"

# A socket folder that does not exist and a name that cannot: never somebody else's server.
NO_DATABASE = "postgresql://mealplanner@%2Fnonexistent%2Frun-mealplanner-up-first/mealplanner"
NO_REDIS = "redis://run-mealplanner-up-first.invalid:6379/0"

_OUR_SETTINGS = ("MEALPLANNER_", "OPENAI_", "DATABASE_URL", "REDIS_URL")
# No 0/O or 1/I/L: the code is read from a terminal and typed on a phone.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def load_environment() -> None:
    """Fill unset variables from `.env` in the working directory, then from `.env` in the home."""
    # Libraries read these too, and the OpenAI client takes an empty base URL literally.
    for name, value in list(os.environ.items()):
        if name.startswith(_OUR_SETTINGS) and not value.strip():
            del os.environ[name]
    _fill_from(Path(".env"))
    # Fixed now, so that neither the home's own file nor a change of directory can move it.
    os.environ["MEALPLANNER_HOME"] = str(home())
    _fill_from(home() / ".env")
    if chosen := _folder("MEALPLANNER_CACHE"):
        os.environ["MEALPLANNER_CACHE"] = str(chosen)


def home() -> Path:
    """The data folder. It may not exist yet."""
    return _folder("MEALPLANNER_HOME") or _user_folder("XDG_DATA_HOME", ".local/share", "Application Support")


def cache() -> Path:
    """The folder of downloads that all homes share. It may not exist yet."""
    if chosen := _folder("MEALPLANNER_CACHE"):
        return chosen
    # Root runs Postgres as another user, who cannot reach programs under /root.
    if os.geteuid() == 0:
        return SYSTEM_CACHE
    return _user_folder("XDG_CACHE_HOME", ".cache", "Caches")


def secret_key() -> str:
    return os.environ.get("MEALPLANNER_SECRET_KEY") or _kept("secret-key", lambda: secrets.token_urlsafe(50))


def setup_code() -> str:
    """The code that lets a visitor from another machine create the owner."""

    def four_letters() -> str:
        return "".join(secrets.choice(_CODE_LETTERS) for _ in range(4))

    return _kept("setup-code", lambda: "-".join(four_letters() for _ in range(3)))


def database_url() -> str:
    return os.environ.get("DATABASE_URL") or stored_urls(home()).get("postgres", NO_DATABASE)


def redis_url() -> str:
    return os.environ.get("REDIS_URL") or stored_urls(home()).get("redis", NO_REDIS)


def address() -> str:
    """The base URL for links, with no trailing slash."""
    if chosen := os.environ.get("MEALPLANNER_URL"):
        return chosen.rstrip("/")
    try:
        return (home() / ADDRESS_FILE).read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return DEFAULT_ADDRESS


def stored_urls(folder: Path) -> dict[str, str]:
    """The URLs, by server name, at which a home's own servers last ran."""
    try:
        return json.loads((folder / SERVERS_FILE).read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError):
        return {}


def write_private(path: Path, text: str, *, replace: bool = True) -> None:
    """Write a file that only its owner can read, and that no reader ever sees half written."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        if replace:
            os.replace(draft, path)
        else:
            with suppress(FileExistsError):
                os.link(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _kept(name: str, generate: Callable[[], str]) -> str:
    path = home() / name
    if not path.exists():
        write_private(path, generate() + "\n", replace=False)
    value = path.read_text(encoding="utf-8").strip()
    if not value:
        raise OSError(f"{path} is empty; delete it and a new one will be generated")
    return value


def _fill_from(path: Path) -> None:
    if not os.path.isfile(path):
        return
    # Without interpolation, a "$" in a password stays as typed.
    for name, value in dotenv_values(path, interpolate=False, encoding="utf-8-sig").items():
        if value and not os.environ.get(name):
            os.environ[name] = value


def _folder(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None


def _user_folder(variable: str, on_linux: str, on_macos: str) -> Path:
    usual = Path.home() / (f"Library/{on_macos}" if sys.platform == "darwin" else on_linux)
    return (_folder(variable) or usual) / "mealplanner"
