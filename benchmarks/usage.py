"""The processor time and memory of a running `mealplanner up`, with all that it started. Linux only."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from tests.launcher.installation import Installation, descendants

QUIET_SECONDS, QUIET_SHARE, PATIENCE_SECONDS = 0.3, 0.07, 300


def cpu_seconds(site: Installation) -> float:
    # User and system time, of the process and of its children that have ended.
    ticks = sum(
        int(field) for stat in _read(site, "stat") for field in stat.rpartition(")")[2].split()[11:15]
    )
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(site: Installation) -> float:
    """The proportional set size, which counts a shared page once."""
    sizes = re.findall(r"^Pss: +(\d+)", "".join(_read(site, "smaps_rollup")), re.MULTILINE)
    return sum(map(int, sizes)) * 1024 / 1e6


def wait_until_quiet(site: Installation) -> None:
    """Work left for the background, such as embedding, would slow whatever is timed next."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        before = cpu_seconds(site)
        time.sleep(QUIET_SECONDS)
        if cpu_seconds(site) - before < QUIET_SHARE * QUIET_SECONDS:
            return
    raise SystemExit(f"{site.command} is still busy after {PATIENCE_SECONDS} s.")


def _read(site: Installation, name: str) -> list[str]:
    texts = []
    for pid in [site.process.pid, *(member.pid for member in descendants(site.process.pid))]:
        with suppress(FileNotFoundError, ProcessLookupError):
            texts.append(Path(f"/proc/{pid}/{name}").read_text())
    return texts
