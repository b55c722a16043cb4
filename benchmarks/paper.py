"""Import badly photographed pages on a real `mealplanner up`, and count the ingredient lines that are right.

    python -m benchmarks.paper [--pages 30] [--seed 1] [--keep FOLDER]

A line is exactly right if it is saved character for character as it was printed. Memory needs Linux.
"""

import argparse
import random
import re
import statistics
import tempfile
import threading
import time
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx2

from benchmarks.importing import embedded_at
from benchmarks.paper_pages import LAYOUTS, Sample, sample_of
from recipes.starter import read_starter
from tests.launcher.installation import Installation

TARGET = 0.9
WARM_UP = "Toast\nIngredients\n2 slices bread\nMethod\nToast the bread."


@dataclass(frozen=True)
class Outcome:
    sample: Sample
    titles: list[str]
    lines: list[str]
    seconds: float

    def right(self, form: Callable[[str], str] = str) -> int:
        return (Counter(map(form, self.sample.lines)) & Counter(map(form, self.lines))).total()


def loosely(line: str) -> str:
    """So that "½" is "1/2", and "200g" is "200 g"."""
    spaced = re.sub(r"([¼-¾⅐-⅞])", r" \1", line)
    figures = unicodedata.normalize("NFKC", spaced).replace("⁄", "/")
    return " ".join(re.sub(r"(?<=\d)(?=[a-z])", " ", figures).split())


def megabytes(pid: int | str, figure: str) -> float:
    with suppress(OSError):
        if found := re.search(rf"{figure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) / 1024
    return 0


def watch_children(pid: int, peaks: list[float], over: threading.Event) -> None:
    while not over.wait(0.25):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            with suppress(OSError):
                peaks += [megabytes(child, "VmHWM") for child in listing.read_text().split()]


def send(client: httpx2.Client, sample: Sample) -> Outcome:
    started = time.monotonic()
    job = client.post("/api/recipes/import", files={"file": sample.jpeg}).raise_for_status().json()["job"]
    seconds = time.monotonic() - started
    if job["result"] is None:
        raise SystemExit(f"A page took over a minute: {job['message']}")
    recipes = [client.get(f"/api/recipes/{id}").json() for id in job["result"]["recipe_ids"]]
    lines = [line["text"] for recipe in recipes[:1] for line in recipe["ingredients"]]
    return Outcome(sample, [recipe["title"] for recipe in recipes], lines, seconds)


def import_all(samples: list[Sample]) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as name, Installation(Path(name), MEALPLANNER_OFFLINE="1") as site:
        site.start()
        headers = {"Authorization": f"Bearer {site.add_user('cook')}", "Prefer": "wait=60"}
        address, worker = f"http://127.0.0.1:{site.port}", site.child("worker").pid
        peaks: list[float] = []
        with httpx2.Client(base_url=address, headers=headers, timeout=120, trust_env=False) as client:
            client.post("/api/recipes/import", json={"text": WARM_UP}).raise_for_status()
            embedded_at(site)
            before, over = megabytes(worker, "VmRSS"), threading.Event()
            threading.Thread(target=watch_children, args=(worker, peaks, over), daemon=True).start()
            outcomes = [send(client, sample) for sample in samples]
            over.set()
        embedded_at(site)
        print(f"The worker held {before:.0f} MB before and {megabytes(worker, 'VmRSS'):.0f} MB after.")
        print(f"The scanner's peak was {max(peaks, default=0):.0f} MB.")
    return outcomes


def share(outcomes: list[Outcome], form: Callable[[str], str] = str) -> tuple[int, int]:
    return sum(each.right(form) for each in outcomes), sum(len(each.sample.lines) for each in outcomes)


def report(outcomes: list[Outcome]) -> None:
    for each in outcomes:
        printed, saved = Counter(each.sample.lines), Counter(each.lines)
        if printed != saved:
            print(f"  {each.sample.layout}, {each.sample.font}: {[*printed - saved]} as {[*saved - printed]}")
    for layout in LAYOUTS:
        print(
            "{}: {} of {}".format(layout, *share([each for each in outcomes if each.sample.layout == layout]))
        )
    for label, form in (("Exactly right", str), ("But for how an amount is set", loosely)):
        right, total = share(outcomes, form)
        print(f"{label}: {right} of {total} lines, or {right / total:.1%}.")
    whole = sum(each.lines == each.sample.lines for each in outcomes)
    titled = sum(each.titles == [each.sample.title] for each in outcomes)
    print(f"Of {len(outcomes)} pages, {whole} had exactly their list, and {titled} their title.")
    print(f"A page took a median of {statistics.median(each.seconds for each in outcomes):.1f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1, help="the reader was tuned on 7 and 2031")
    parser.add_argument("--keep", type=Path, help="a folder for the photos")
    asked = parser.parse_args()
    recipes = random.Random(asked.seed).sample(read_starter(), asked.pages)
    samples = [sample_of(each, n, random.Random(f"{asked.seed}/{n}")) for n, each in enumerate(recipes)]
    for number, sample in enumerate(samples if asked.keep else ()):
        (asked.keep / f"{number}.jpg").write_bytes(sample.jpeg)
    outcomes = import_all(samples)
    report(outcomes)
    right, total = share(outcomes)
    if right < TARGET * total:
        raise SystemExit(f"That misses the target of {TARGET:.0%}.")


if __name__ == "__main__":
    main()
