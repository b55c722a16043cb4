"""Compare two installations in one run, through the API of a real `mealplanner up`. Linux only.

    python -m benchmarks.against_release OLD NEW RECIPES PAGES [ROW ...] [--homes FOLDER] [--set NAME=VALUE]

OLD and NEW are `mealplanner` commands. RECIPES is a data file as for `benchmarks.published_week`, of
which 200 are loaded. PAGES is a folder of saved recipe pages, `*.html.gz`, which are served on loopback.

The rows are plan, import, search, week, make-list, list, tick, clients and memory; by default, all.
The two take turns. A time is the median of the answers. CPU is the mean for the whole stack, with the
work that it left for the background. It fails if NEW misses a target.
"""

import argparse
import gzip
import json
import os
import random
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import usage
from benchmarks.against_release_home import MEALS, Side
from tests.launcher.installation import Installation

TARGET_MEGABYTES = 480
MOST_PAGES = 12


@dataclass(frozen=True)
class Row:
    action: Callable[[Side, int], Iterable[float]]
    in_a_round: int
    # NEW's time over OLD's, at most.
    target: float


ROWS = {
    "plan": Row(Side.plan, 2, 0.6),
    "import": Row(Side.import_page, 3, 0.6),
    "search": Row(Side.search, 12, 0.6),
    "week": Row(Side.read_week, 20, 1.5),
    "make-list": Row(Side.make_list, 3, 1.5),
    "list": Row(Side.read_list, 20, 1.5),
    "tick": Row(Side.tick, 20, 1.5),
    "clients": Row(Side.read_weeks_together, 50, 1 / 0.65),
}


def compare(name: str, sides: list[Side], rounds: int) -> bool:
    row = ROWS[name]
    times: dict[Side, list[float]] = {side: [] for side in sides}
    cpu = dict.fromkeys(sides, 0.0)
    for side in sides:
        _take_turn(side, row)
    for number in range(rounds):
        for side in reversed(sides) if number % 2 else sides:
            taken, seconds = _take_turn(side, row)
            times[side] += taken
            cpu[side] += 1000 * seconds / (rounds * row.in_a_round)
    old, new = (median(times[side]) for side in sides)
    old_cpu, new_cpu = cpu.values()
    if name == "clients":
        wall = f"{1000 / old:.0f} and {1000 / new:.0f} a second, {old / new:.2f} times; at least"
        wall += f" {1 / row.target:.2f}"
    else:
        wall = f"{old:.1f} and {new:.1f} ms, {new / old:.2f} times; at most {row.target}"
    print(
        f"{name}: {wall}. CPU {old_cpu:.1f} and {new_cpu:.1f} ms, {new_cpu / old_cpu:.2f} times."
        f" Load average {os.getloadavg()[0]:.1f}.",
        flush=True,
    )
    return new / old <= row.target


def _take_turn(side: Side, row: Row) -> tuple[list[float], float]:
    before = usage.cpu_seconds(side.site)
    times = list(row.action(side, row.in_a_round))
    usage.wait_until_quiet(side.site)
    seconds = usage.cpu_seconds(side.site) - before
    side.tidy()
    return times, seconds


def compare_memory(sides: list[Side]) -> bool:
    """Each runs alone, since two stacks would share the pages of their programs."""
    for side in sides:
        side.site.stop()
    sizes = []
    for side in sides:
        side.site.start()
        for row in ROWS.values():
            _take_turn(side, row)
        sizes.append(usage.megabytes(side.site))
        side.site.stop()
    old, new = sizes
    print(f"memory: {old:.0f} and {new:.0f} MB after a round of every row; at most {TARGET_MEGABYTES}.")
    return new <= TARGET_MEGABYTES


@contextmanager
def served(folder: Path) -> Iterator[list[str]]:
    """Gives the pages' addresses."""
    pages = {f"/{path.stem}": gzip.decompress(path.read_bytes()) for path in sorted(folder.glob("*.html.gz"))}
    if not pages:
        raise SystemExit(f"{folder} has no *.html.gz.")

    class Visit(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            page = pages.get(self.path, b"")
            self.send_response(200 if page else 404)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Visit) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield [f"http://127.0.0.1:{server.server_port}{path}" for path in pages]
        server.shutdown()


def prepare(sides: list[Side], rows: list[dict[str, Any]]) -> None:
    for side in sides:
        side.site.start(seconds=900)
        side.move_in(rows)
    old, new = (side.dinners() for side in sides)
    titles = random.Random(0).sample(sorted(old.keys() & new.keys()), MEALS)
    for side, ids in zip(sides, (old, new), strict=True):
        side.accept_week([ids[title] for title in titles])
        usage.wait_until_quiet(side.site)


def choose_pages(sides: list[Side], urls: list[str]) -> None:
    """The first that both can read."""
    readable = list(islice((url for url in urls if all(side.can_import(url) for side in sides)), MOST_PAGES))
    if not readable:
        raise SystemExit("There is no page that both can import.")
    for side in sides:
        side.pages = cycle(readable)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("old", "new", "recipes", "pages"):
        parser.add_argument(name, type=Path, metavar=name.upper())
    parser.add_argument("rows", nargs="*", metavar="ROW", default=[*ROWS, "memory"])
    parser.add_argument("--homes", type=Path, help="keep the two homes here, so that a rerun starts quickly")
    parser.add_argument("--rounds", type=int, default=6, help="turns for each side, after one to warm up")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting for NEW")
    options = parser.parse_intermixed_args()
    if unknown := set(options.rows) - {*ROWS, "memory"}:
        parser.error(f"{', '.join(sorted(unknown))}: choose from {', '.join(ROWS)}, memory")
    if options.rounds < 1 or not all("=" in setting for setting in options.set):
        parser.error("--rounds must be at least 1, and --set takes NAME=VALUE")
    return options


def main() -> None:
    options = read_options()
    lines = options.recipes.read_text(encoding="utf-8").split("\n")
    # Offline, so that no page's photo is fetched from its publisher.
    shared = {"MEALPLANNER_OFFLINE": "1", "MEALPLANNER_ALLOW_PRIVATE_HOSTS": "127.0.0.1"}
    settings = {"old": shared, "new": shared | dict(setting.split("=", 1) for setting in options.set)}
    with ExitStack() as running:
        homes = options.homes or Path(running.enter_context(TemporaryDirectory()))
        pages = running.enter_context(served(options.pages))
        sides = []
        for name, command in (("old", options.old), ("new", options.new)):
            folder = homes.absolute() / name
            folder.mkdir(parents=True, exist_ok=True)
            site = Installation(folder, command=command.absolute(), **settings[name])
            sides.append(Side(name, running.enter_context(site)))
        prepare(sides, [json.loads(line) for line in lines if line.strip()])
        if {"import", "memory"} & set(options.rows):
            choose_pages(sides, pages)
        missed = [name for name in ROWS if name in options.rows and not compare(name, sides, options.rounds)]
        if "memory" in options.rows and not compare_memory(sides):
            missed.append("memory")
    if missed:
        raise SystemExit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
