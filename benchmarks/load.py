"""Put a real `mealplanner up` under load. It fails if a target is missed.

    python -m benchmarks.load [MEASURE ...] [--delay SECONDS]

idle       a warm start, and the memory of the whole stack at rest (Linux only)
reads      a week, a list and a search, with 1,000 households and 10,000 recipes
clients    weeks a second, to 10 clients
streams    pages, while 200 event streams are open
plans      50 households that each ask for 21 new recipes, on two workers
reads-10x  as `reads`, with ten times the data
neighbours a household's reads, while another plans a month again and adds to its pantry
fits       `fits=true` in a library of 500 recipes, and of 5,000
rereading  teaching a name, and a start with a new catalogue, with 5,000 recipes

With none named it takes them all, on one home. The model is the tests' stand-in.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import load_fairness, load_jobs, load_reads, usage
from benchmarks.load_home import Home, Visitor
from benchmarks.load_rows import wait_until_idle
from tests.launcher.installation import Installation
from tests.stand_ins.openai_server import OpenAIStandIn

TARGET_START_SECONDS, TARGET_MEGABYTES = 8, 600


def idle(home: Home) -> Iterator[str]:
    home.site.stop()
    started = time.monotonic()
    home.site.start()
    seconds = time.monotonic() - started
    print(f"  warm start: {seconds:.1f} s; target {TARGET_START_SECONDS} s")
    fresh = usage.megabytes(home.site)
    # Between them these load the embedding model into both the web server and the worker.
    cook = home.originals[0]
    with closing(Visitor(home.site)) as visitor:
        for path in (f"/plans/{cook.plan_id}", f"/lists/{cook.list_id}", "/recipes?q=birthday+treat"):
            visitor.milliseconds(cook, path)
        plan = visitor.ask(cook, "/api/meal-plans", {"source": "new"})["plan"]
        wait_until_idle(home.site)
    used = usage.megabytes(home.site)
    print(
        f"  memory (PSS): {fresh:.0f} MB once ready, and {used:.0f} MB at rest after pages, a search by"
        f" meaning and {len(plan['slots'])} new recipes; target {TARGET_MEGABYTES} MB"
    )
    if seconds > TARGET_START_SECONDS:
        yield "warm start"
    if max(fresh, used) > TARGET_MEGABYTES:
        yield "memory at rest"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measures", nargs="*", metavar="MEASURE")
    parser.add_argument("--delay", type=float, default=5, help="seconds that a model call takes in `plans`")
    options = parser.parse_args()
    # In order of the data that they need, since a home only grows.
    measures: dict[str, Callable[[Home], Iterator[str]]] = {
        "idle": idle,
        "reads": load_reads.reads,
        "clients": load_reads.clients,
        "streams": load_jobs.streams,
        "plans": partial(load_jobs.plans, delay=options.delay),
        "reads-10x": load_reads.reads_at_ten_times,
        "neighbours": load_fairness.neighbours,
        "fits": load_fairness.fits,
        "rereading": load_fairness.rereading,
    }
    if unknown := set(options.measures) - measures.keys():
        parser.error(f"{', '.join(sorted(unknown))}: choose from {', '.join(measures)}")
    if options.delay <= 0:
        parser.error("--delay must be more than 0")
    missed: list[str] = []
    with OpenAIStandIn() as model, TemporaryDirectory() as folder:
        limit = str(load_jobs.CONCURRENCY)
        with Installation(
            Path(folder), OPENAI_BASE_URL=model.url, MEALPLANNER_MODEL_CONCURRENCY=limit
        ) as site:
            site.start()
            home = Home(site, model)
            for name, measure in measures.items():
                if name in (options.measures or measures):
                    print(f"{name} (load average {os.getloadavg()[0]:.1f})", flush=True)
                    missed += measure(home)
    if missed:
        raise SystemExit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
