"""How quickly a full home answers. Each measure yields the targets that it missed."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from statistics import median, quantiles

from benchmarks.load_home import Cook, Home, Visitor

# A third each: common words, which fill a page of 50; rarer dishes; and misspellings and loose wishes.
SEARCHES = (
    *("chicken", "tomato", "rice", "garlic"),
    *("lentil+soup", "salmon", "pancakes", "thai+curry"),
    *("chiken", "lasagnia", "birthday+treat", "something+warming"),
)
READS: dict[str, tuple[float, Callable[[Cook, str], str]]] = {
    "week": (30, lambda cook, _: f"/api/meal-plans/{cook.plan_id}"),
    "list": (25, lambda cook, _: f"/api/grocery-lists/{cook.list_id}"),
    "search": (40, lambda _, words: f"/api/recipes?q={words}"),
}
SAMPLE = 120
CLIENTS, READS_A_SECOND, SECONDS = 10, 50, 5


def reads(home: Home) -> Iterator[str]:
    yield from _medians(home, households=1_000, allowance=1)


def reads_at_ten_times(home: Home) -> Iterator[str]:
    yield from _medians(home, households=10_000, allowance=2)


def _medians(home: Home, *, households: int, allowance: int) -> Iterator[str]:
    """Each household is timed once for each kind."""
    home.grow_to(households)
    cooks = home.cooks(len(SEARCHES) + SAMPLE)
    with closing(Visitor(home.site)) as visitor:
        # A copy's rows have new ids, so its list's first reading computes it again.
        for cook in cooks:
            visitor.milliseconds(cook, f"/api/grocery-lists/{cook.list_id}")
        for name, (target, path) in READS.items():
            times = [visitor.milliseconds(c, path(c, words)) for c, words in zip(cooks, cycle(SEARCHES))]
            times = times[len(SEARCHES) :]
            print(f"  {name}: {spread(times)}; target {target * allowance} ms", flush=True)
            if median(times) > target * allowance:
                yield f"{name} with {households:,} households"


def clients(home: Home) -> Iterator[str]:
    home.grow_to(1_000)
    with closing(Visitor(home.site)) as visitor:
        visitor.milliseconds(cook := home.originals[0], f"/api/meal-plans/{cook.plan_id}")
    for each, reading in ((1, "its own week"), (50, "50 households' weeks in turn")):
        times, errors, seconds = _read_weeks(home, home.cooks(each * CLIENTS))
        rate = len(times) / seconds
        print(f"  each reading {reading}: {rate:.0f} a second, {len(errors)} errors, {spread(times)}")
        if errors or rate < READS_A_SECOND:
            cause = errors[0] if errors else f"under {READS_A_SECOND} a second"
            yield f"{CLIENTS} clients, each reading {reading} ({cause})"


def _read_weeks(home: Home, cooks: list[Cook]) -> tuple[list[float], list[Exception], float]:
    errors: list[Exception] = []

    def read_weeks(number: int) -> list[float]:
        times, mine = [], cycle(cooks[number::CLIENTS])
        with closing(Visitor(home.site)) as visitor:
            while time.monotonic() - started < SECONDS:
                cook = next(mine)
                try:
                    times.append(visitor.milliseconds(cook, f"/api/meal-plans/{cook.plan_id}"))
                except (OSError, RuntimeError) as error:
                    errors.append(error)
                    visitor.close()
        return times

    started = time.monotonic()
    with ThreadPoolExecutor(CLIENTS) as threads:
        times = [each for some in threads.map(read_weeks, range(CLIENTS)) for each in some]
    return times, errors, time.monotonic() - started


def spread(times: list[float]) -> str:
    return f"median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms"
