"""Measure plans made with a language model, on a real `mealplanner up`.

    python -m benchmarks.generation speed [--delay SECONDS] [--runs N]
    python -m benchmarks.generation busy [--delay SECONDS]
    python -m benchmarks.generation cost
    python -m benchmarks.generation local BASE_URL [--api chat] [--dinners N]

`local` uses the server that it is given, and the others use the tests' stand-in for OpenAI.
"""

import argparse
import datetime as dt
import json
import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from recipes.foods import load_catalogue, read_line
from recipes.starter import StarterRecipe, read_starter
from tests.launcher.installation import Installation, wait_for
from tests.stand_ins.openai_limits import Overload, RateLimit
from tests.stand_ins.openai_replies import Slow
from tests.stand_ins.openai_server import OpenAIStandIn

FULL_WEEK = {"meals_per_day": 6, "source": "new"}
ALLERGIES = {"allergens": ["peanuts", "tree_nuts", "milk", "eggs"]}
LOCAL_SETTINGS = {"MEALPLANNER_MODEL_CONCURRENCY": "1", "MEALPLANNER_MODEL_TIMEOUT": "600"}
MESSAGES = ["lock Monday", "we are out on Tuesday", "what's for dinner on Monday?"]


@dataclass
class Home:
    installation: Installation
    token: str

    def plan(self, asked: dict[str, Any]) -> tuple[float, dict[str, Any]]:
        """Seconds from the request to the finished plan, and the plan."""
        started = time.monotonic()
        week = self.request("/api/meal-plans", asked)
        while week["job"]["status"] in ("queued", "running"):
            time.sleep(3)
            week = self.request(f"/api/meal-plans/{week['plan']['id']}")
        if week["job"]["status"] != "done":
            raise SystemExit(f"The plan did not finish: {week['job']['message']}")
        return time.monotonic() - started, week

    def request(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        status, text = self.installation.request(path, token=self.token, body=body)
        if status >= 400:
            raise SystemExit(f"{path} answered {status}: {text}")
        return json.loads(text)

    def run(self, *statements: str) -> str:
        result = self.installation.run("manage", "shell", "-v0", "-c", "\n".join(statements))
        if result.returncode:
            raise SystemExit(result.stderr)
        return result.stdout

    def rows(self, query: str) -> list[Any]:
        return json.loads(self.run("import json", f"print(json.dumps(list({query})))"))


@contextmanager
def running(**settings: str) -> Iterator[Home]:
    with TemporaryDirectory() as folder:
        # Under root, Postgres runs as another user.
        Path(folder).chmod(0o755)
        with Installation(Path(folder), **settings) as installation:
            installation.start()
            yield Home(installation, installation.add_user("cook"))


def speed(delay: float, runs: int) -> None:
    print(f"42 new recipes at {delay:g} s a call. The floor is the draft and one recipe: {2 * delay:g} s.")
    for concurrency, count in ((42, runs), (7, 1)):
        with (
            OpenAIStandIn(delay=delay) as model,
            running(OPENAI_BASE_URL=model.url, MEALPLANNER_MODEL_CONCURRENCY=str(concurrency)) as home,
        ):
            # A new home is still indexing its library.
            wait_for(lambda: not home.rows("Job.objects.exclude(status='done').values_list('id')"))
            times = []
            for _ in range(count):
                seconds, week = home.plan(FULL_WEEK)
                times.append(seconds)
                print(
                    f"  {seconds:.1f} s, {week['job']['result']['generated']} generated,"
                    f" {model.most_at_once} calls at once, load {os.getloadavg()[0]:.1f}",
                    flush=True,
                )
            print(f"concurrency {concurrency}: median {median(times) / (2 * delay):.2f} times the floor")


def busy(delay: float) -> None:
    """The overload comes twice: once for the draft, and once for the recipes."""
    with OpenAIStandIn() as model, running(OPENAI_BASE_URL=model.url) as home:
        for says_when in (False, True):
            limit = RateLimit(20, 60, says_when, then=Slow(delay))
            cases: dict[str, list[Any]] = {
                "8-second overload": [Overload(8, says_when, then=Slow(delay)) for _ in range(2)],
                "20 requests a minute": [limit, limit],
            }
            for name, (for_the_draft, for_recipes) in cases.items():
                model.always("plan_draft", for_the_draft)
                model.always("recipe", for_recipes)
                seconds, week = home.plan(FULL_WEEK)
                sources = Counter(slot["source"] for slot in week["plan"]["slots"])
                calls = f"ModelCall.objects.filter(job={week['job']['id']})"
                rows = home.rows(f"{calls}.values_list('outcome', 'attempt')")
                print(
                    f"{name}, {'with' if says_when else 'without'} Retry-After: {seconds:.0f} s,"
                    f" {sources['library']} of {sources.total()} meals from the library,"
                    f" {sum(outcome != 'used' for outcome, _ in rows)} of {len(rows)} requests refused,"
                    f" {sum(attempt > 1 for _, attempt in rows)} in a later attempt",
                    flush=True,
                )


def cost() -> None:
    """The real prompts, answered with starter dinners. The stand-in counts four characters as a token."""
    mains = [recipe for recipe in read_starter() if recipe.role != "side"]
    dinners = [recipe for recipe in mains if "dinner" in recipe.meal_types]
    answers = cycle([_as_answer(recipe) for recipe in dinners[:: len(dinners) // 42]])
    with OpenAIStandIn() as model, running(OPENAI_BASE_URL=model.url) as home:
        model.always("recipe", lambda request: next(answers) | {"title": request.facts["title"]})
        usage = home.plan(FULL_WEEK)[1]["job"]["usage"]
    print(
        f"{usage['calls']} calls, {usage['input_tokens']:,} tokens in, {usage['output_tokens']:,} out:"
        f" {100 * usage['cost_usd']:.2f} cents, with no reasoning tokens"
    )


def _as_answer(recipe: StarterRecipe) -> dict[str, Any]:
    lines = [read_line(text, load_catalogue()) for text in recipe.ingredients]
    return {
        "description": recipe.description,
        "cuisine": recipe.cuisine,
        "ingredients": [
            {
                "item": line.item,
                "quantity": line.quantity and f"{float(line.quantity):g}",
                "unit": line.unit,
                "preparation": line.preparation,
            }
            for line in lines
            if line.foods
        ],
        "instructions": [{"step": n, "instruction": text} for n, text in enumerate(recipe.instructions, 1)],
        "prep_time_minutes": recipe.prep_time_minutes,
        "cook_time_minutes": recipe.cook_time_minutes,
        "servings": recipe.servings,
        "nutrition": {"calories": 550, "protein_g": 30, "carbs_g": 60, "fat_g": 20},
        "tags": recipe.tags,
    }


def local(base_url: str, api: str, dinners: int) -> None:
    model = {"OPENAI_BASE_URL": base_url, "MEALPLANNER_MODEL": "local", "MEALPLANNER_MODEL_API": api}
    with running(**model, **LOCAL_SETTINGS, MEALPLANNER_MODEL_PRICES="0,0,0") as home:
        home.run(f"Member.objects.update(**{ALLERGIES})")
        _send_messages(home)
        if dinners:
            _write_dinners(home, dinners)


def _send_messages(home: Home) -> None:
    plan = home.plan(_next_week(7) | {"source": "library"})[1]["plan"]
    for message in MESSAGES:
        job = home.request(f"/api/meal-plans/{plan['id']}/chat", {"message": message})["job"]
        while job["status"] in ("queued", "running"):
            time.sleep(3)
            job = home.request(f"/api/jobs/{job['id']}")
        print(f"{message}: {job['result'] or job['message']}")
        _print_calls(home, job)


def _write_dinners(home: Home, dinners: int) -> None:
    seconds, week = home.plan(_next_week(dinners) | {"source": "new"})
    print(f"{seconds:.0f} s, load {os.getloadavg()[0]:.1f}: {week['job']['message']}")
    recipes = {recipe["id"]: recipe for recipe in week["recipes"]}
    for slot in week["plan"]["slots"]:
        if recipe := recipes.get(slot["recipe_id"]):
            held = {*recipe["allergens"], *recipe["may_contain"]} & {*ALLERGIES["allergens"]}
            verdict = "UNSAFE" if held or recipe["unrecognized"] else "safe"
            print(f"  {verdict}, {slot['source']}: {recipe['title']}")
            print("    " + "; ".join(line["text"] for line in recipe["ingredients"]))
    _print_calls(home, week["job"])


def _next_week(days: int) -> dict[str, str]:
    today = dt.datetime.now(dt.UTC).date()
    monday = today + dt.timedelta(days=7 - today.weekday())
    return {"start_date": str(monday), "end_date": str(monday + dt.timedelta(days=days - 1))}


def _print_calls(home: Home, job: dict[str, Any]) -> None:
    calls = f"ModelCall.objects.filter(job={job['id']}).order_by('id')"
    fields = "'purpose', 'outcome', 'seconds', 'input_tokens', 'cached_tokens', 'detail'"
    for purpose, outcome, took, tokens, cached, detail in home.rows(f"{calls}.values_list({fields})"):
        print(
            f"  {purpose}, {took or 0:.0f} s, {cached} of {tokens} cached: {outcome}. {detail[:200]}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["speed", "busy", "cost", "local"])
    parser.add_argument("base_url", nargs="?")
    parser.add_argument("--delay", type=float, default=5)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--api", choices=["auto", "responses", "chat"], default="auto")
    parser.add_argument("--dinners", type=int, choices=range(8), default=7, help="0 tries only the chat")
    asked = parser.parse_args()
    if asked.measure == "speed":
        speed(asked.delay, asked.runs)
    elif asked.measure == "busy":
        busy(asked.delay)
    elif asked.measure == "cost":
        cost()
    elif asked.base_url:
        local(asked.base_url, asked.api, asked.dinners)
    else:
        parser.error("local needs the model server's address, such as http://127.0.0.1:8080/v1")


if __name__ == "__main__":
    main()
