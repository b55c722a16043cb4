"""Import a Paprika export on a real `mealplanner up`, and time it until every recipe is embedded.

    python -m benchmarks.importing DATA_FILE [--recipes 1000] [--larger 4000]

DATA_FILE has one JSON recipe a line: title, ingredients, and where known category and yields. Rows are
repeated under numbered titles to reach the count. A second, larger export shows whether the worker's peak
memory grows with the file; that figure needs Linux.
"""

import argparse
import base64
import gzip
import io
import json
import random
import re
import tempfile
import time
import zipfile
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import httpx2
from PIL import Image

from tests.launcher.installation import Installation

TARGET_SECONDS = 30
METHOD = (
    "Get everything ready, and heat a large pan over a medium flame.\n"
    "Add the {first}, and cook for five minutes, stirring now and then.\n"
    "Stir in the rest, cover the pan and leave it to cook through.\n"
    "Taste, let it stand for a moment, and serve."
)
# Runs beside `up`. Prints how many recipes lack their vectors, and when the last embedding job ended.
WATCH = """
import time
from mealplanner.jobs.models import Job
from recipes.embeddings.refresh import unembedded
jobs, give_up = Job.objects.filter(kind="embed"), time.time() + 150
while (unembedded().exists() or jobs.filter(finished_at=None).exists()) and time.time() < give_up:
    time.sleep(0.3)
busy = jobs.filter(done__gt=0, finished_at__isnull=False)
print(unembedded().count(), max((job.finished_at.timestamp() for job in busy), default=0))
"""


def photo() -> str:
    noise = Image.frombytes("RGB", (200, 150), random.Random(0).randbytes(90_000))
    noise.resize((800, 600)).save(file := io.BytesIO(), "JPEG")
    return base64.b64encode(file.getvalue()).decode()


def write_export(path: Path, rows: list[dict[str, Any]], *, count: int, picture: str | None) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for number, row in enumerate(islice(cycle(rows), count)):
            recipe = {
                "name": f"{row['title']} ({number})",
                "ingredients": "\n".join(row["ingredients"]),
                "directions": METHOD.format(first=row["ingredients"][0]),
                "servings": row.get("yields"),
                "categories": (row.get("category") or "").split(","),
                "photo_data": picture,
            }
            archive.writestr(f"{number}.paprikarecipe", gzip.compress(json.dumps(recipe).encode()))


def embedded_at(site: Installation) -> float:
    """When the last embedding job ended, by the database's own record."""
    watched = site.run("manage", "shell", "-c", WATCH)
    if watched.returncode:
        raise SystemExit(watched.stderr)
    missing, ended = watched.stdout.splitlines()[-1].split()
    if int(missing):
        raise SystemExit(f"{missing} recipes were not embedded.")
    return float(ended)


def peak_memory(site: Installation) -> str:
    status = Path(f"/proc/{site.child('worker').pid}/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(peak[1]) / 1024:.0f} MB" if peak else "unknown"


def ended(client: httpx2.Client, job: dict[str, Any]) -> dict[str, Any]:
    while job["status"] in ("queued", "running"):
        time.sleep(0.5)
        job = client.get(f"/api/jobs/{job['id']}").json()
    if job["status"] != "done":
        raise SystemExit(job["message"])
    return job


def import_export(site: Installation, path: Path, *, count: int) -> float:
    headers = {"Authorization": f"Bearer {site.add_user(path.stem)}", "Prefer": "wait=60"}
    address = f"http://127.0.0.1:{site.port}"
    with httpx2.Client(base_url=address, headers=headers, timeout=120, trust_env=False) as client:
        started = time.time()
        with path.open("rb") as file:
            job = client.post("/api/recipes/import", files={"file": file}).raise_for_status().json()["job"]
        job = ended(client, job)
        analysed = time.time() - started
    if len(job["result"]["recipe_ids"]) != count:
        raise SystemExit(f"{job['message']} {job['result']['failed'][:3]}")
    seconds = embedded_at(site) - started
    print(
        f"{count:,} recipes, {path.stat().st_size / 2**20:.1f} MB: analysed in {analysed:.1f} s, "
        f"embedded by {seconds:.1f} s. The worker's peak memory so far: {peak_memory(site)}.",
        flush=True,
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data_file", type=Path)
    parser.add_argument("--recipes", type=int, default=1000)
    parser.add_argument("--larger", type=int, default=4000, help="0 skips the second export")
    parser.add_argument("--photos", action="store_true", help="give each recipe an 800 by 600 photo")
    asked = parser.parse_args()
    lines = asked.data_file.read_text(encoding="utf-8").split("\n")
    rows = [row for line in lines if line.strip() and (row := json.loads(line))["ingredients"]]
    with tempfile.TemporaryDirectory() as name, Installation(Path(name), MEALPLANNER_OFFLINE="1") as site:
        site.start()
        embedded_at(site)
        print(f"With the starter library embedded, the worker's peak memory is {peak_memory(site)}.")
        seconds = []
        for label, count in (("first", asked.recipes), ("larger", asked.larger)):
            if count:
                path = Path(name) / f"{label}.paprikarecipes"
                write_export(path, rows, count=count, picture=photo() if asked.photos else None)
                seconds.append(import_export(site, path, count=count))
    if asked.recipes == 1000 and not asked.photos and seconds[0] > TARGET_SECONDS:
        raise SystemExit(f"That misses the target of {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
