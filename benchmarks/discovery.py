"""Time five options from a craving, on a real `mealplanner up` and a loopback search engine and sites.

    python -m benchmarks.discovery [--pages FOLDER] [--runs N]

Each search finds a dead link, a site that refuses, a page with no recipe and five recipes, the slowest
of which is needed. With --pages the recipes are saved pages drawn at random from the folder; without,
they are small made-up pages with a photo each. It fails if the median misses the target: twice the sum
of one search and the slowest page.
"""

import argparse
import gzip
import random
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx2

from benchmarks.library_plan import wait_until_idle
from tests.launcher.installation import Installation
from tests.stand_ins.recipe_web import Page, RecipeWeb, picture

SEARCH_SECONDS = 0.8
PAGE_SECONDS = (0.3, 0.5, 0.6, 0.8, 1.2)
PHOTO_SECONDS = 0.2
TARGET_SECONDS = 2 * (SEARCH_SECONDS + max(PAGE_SECONDS))


def results(web: RecipeWeb, saved: list[Path], run: int) -> list[str]:
    urls = [web.add(Page(b"<html><p>About us</p></html>", status, 0.4)) for status in (404, 403, 200)]
    if saved:
        for path, seconds in zip(random.Random(run).sample(saved, 5), PAGE_SECONDS, strict=True):
            body = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            urls.append(web.add(Page(body, seconds=seconds)))
        return urls
    photo = picture((1600, 1200))
    photo.seconds = PHOTO_SECONDS
    return urls + [web.recipe(f"Stew {s}", image=web.add(photo), seconds=s) for s in PAGE_SECONDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pages", type=Path, metavar="FOLDER")
    parser.add_argument("--runs", type=int, default=5, choices=range(1, 100), metavar="N")
    options = parser.parse_args()
    saved = sorted(options.pages.rglob("*.htm*")) if options.pages else []
    if options.pages and len(saved) < 5:
        parser.error(f"{options.pages} holds fewer than five saved pages.")
    times, counts = [], []
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site, RecipeWeb() as web:
        web.search_seconds = SEARCH_SECONDS
        site.start(
            MEALPLANNER_SEARXNG_URL=web.url,
            MEALPLANNER_ALLOW_PRIVATE_HOSTS="127.0.0.1",
            MEALPLANNER_OFFLINE="1",
        )
        headers = {"Authorization": f"Bearer {site.add_user('cook')}", "Prefer": "wait=60"}
        wait_until_idle(site)
        address = f"http://127.0.0.1:{site.port}"
        with httpx2.Client(base_url=address, headers=headers, timeout=90, trust_env=False) as api:
            for run in range(options.runs):
                web.finds(*results(web, saved, run))
                started = time.perf_counter()
                found = api.post("/api/discoveries", json={"cuisine_type": "stew"}).json()
                times.append(time.perf_counter() - started)
                counts.append(len(found["data"].get("options", ())))
                print(f"{counts[-1]} options in {times[-1]:.2f} s.")
    print(f"Median {median(times):.2f} s, slowest {max(times):.2f} s; the target is {TARGET_SECONDS:.1f} s.")
    if median(times) > TARGET_SECONDS or min(counts) < 5:
        raise SystemExit("Missed: the target is five options in that time.")


if __name__ == "__main__":
    main()
