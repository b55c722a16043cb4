"""Fills a running home by copying its rows in SQL, which takes seconds where the API would take hours."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psycopg

from mealplanner.home import stored_urls
from tests.launcher.installation import Installation, wait_for

# A copy's id is its original's plus a multiple of this, so its foreign keys follow by the same sum.
STRIDE = 1_000_000

# For each table of a household: the columns that a copy shifts.
_SHIFTED = {
    "households_household": ("id",),
    "households_user": ("id", "household_id"),
    "households_credential": ("id", "user_id"),
    "households_member": ("id", "household_id"),
    "jobs_job": ("id", "household_id"),
    "plans_pantryitem": ("id", "household_id"),
    "plans_mealplan": ("id", "household_id", "job_id"),
    "plans_slot": ("id", "household_id", "plan_id"),
    "plans_dish": ("id", "slot_id"),
    "groceries_grocerylist": ("id", "household_id", "plan_id"),
    "groceries_item": ("id", "grocery_list_id"),
}
_CHANGED = {
    "plans_dish": {"cooked_at_id": f"cooked_at_id + n * {STRIDE}"},
    "plans_slot": {
        "portions": f"""(SELECT coalesce(jsonb_object_agg(key::bigint + n * {STRIDE}, value), '{{}}')
                           FROM jsonb_each(portions))"""
    },
    "households_user": {"username": "username || '-' || n"},
    "households_credential": {"digest": f"encode(sha256(('t' || user_id + n * {STRIDE})::bytea), 'hex')"},
}


def token_of(user_id: int) -> str:
    """The API token of a copied user."""
    return f"t{user_id}"


def connect(site: Installation) -> psycopg.Connection[Any]:
    return psycopg.connect(stored_urls(site.home)["postgres"], autocommit=True)


def rows(site: Installation, query: str, *values: Any) -> list[Any]:
    with connect(site) as database:
        return database.execute(query, values).fetchall()


def wait_until_idle(site: Installation) -> None:
    """New recipes are embedded in the background, which would take the processor from what is timed."""
    wait_for(lambda: not rows(site, "SELECT 1 FROM jobs_job WHERE status IN ('queued', 'running')"), 600)


def copy_households(site: Installation, *, first: int, last: int) -> None:
    """Copies number `first` to `last` of each household, with its people, pantry, plans and lists."""
    with connect(site) as database:
        for table, shifted in _SHIFTED.items():
            changes = {name: f"{name} + n * {STRIDE}" for name in shifted} | _CHANGED.get(table, {})
            source = f"generate_series({first}::bigint, {last}) AS n, originals"
            originals = f"SELECT * FROM {table} WHERE {' AND '.join(f'{c} < {STRIDE}' for c in shifted)}"
            _copy(database, table, changes, f"WITH originals AS MATERIALIZED ({originals})", source)


def give_recipes(site: Installation, *, households: list[int], each: int) -> None:
    """Variants of the starter recipes, with their vectors. Each has a title of its own, and one more food
    to buy, so that no two are the same dish to the optimiser."""
    count = len(households) * each
    ((start,),) = rows(
        site,
        "SELECT setval(s, nextval(s) + %s) - %s FROM pg_get_serial_sequence('recipes_recipe', 'id') AS s",
        count,
        count,
    )
    word = "' ' || translate(new_id::text, '0123456789', 'bdfgklmnpt')"
    recipe = {
        "id": "new_id",
        "household_id": "owner",
        "origin": "'manual'",
        "slug": "''",
        "starter_digest": "''",
        "title": f"title || {word}",
        "title_words": f"title_words || {word}",
        "needs": "jsonb_build_object(foods[1 + new_id * 7919 % cardinality(foods)], 50) || needs",
    }
    picks = f"""
        WITH pantry AS MATERIALIZED (
            SELECT array_agg(DISTINCT food) AS foods
              FROM recipes_recipe, jsonb_object_keys(needs) AS food WHERE household_id IS NULL
        ), picks AS MATERIALIZED (
            SELECT {start}::bigint + n AS new_id, owners[1 + n / {each}] AS owner,
                   starters[1 + n % cardinality(starters)] AS original
              FROM generate_series(0, {count - 1}) AS n,
                   (SELECT '{{{",".join(map(str, households))}}}'::bigint[] AS owners) AS o,
                   (SELECT array_agg(id) AS starters FROM recipes_recipe WHERE household_id IS NULL) AS s
        )"""

    def copy(table: str, changes: dict[str, str], source: str) -> None:
        with connect(site) as database:
            _copy(database, table, changes, picks, source)

    with ThreadPoolExecutor() as threads:
        recipes = "picks JOIN recipes_recipe ON id = original, pantry"
        vectors = "picks JOIN recipes_embedding ON recipe_id = original"
        for done in (
            threads.submit(copy, "recipes_recipe", recipe, recipes),
            threads.submit(copy, "recipes_embedding", {"recipe_id": "new_id"}, vectors),
        ):
            done.result()


def settle(site: Installation) -> None:
    """Does now what Postgres would otherwise do in the middle of a measurement."""
    with connect(site) as database:
        database.execute("SET default_statistics_target = 20")
        database.execute("VACUUM (ANALYZE, PROCESS_TOAST false)")
        database.execute("CHECKPOINT")


def _copy(
    database: psycopg.Connection[Any], table: str, changes: Mapping[str, str], preamble: str, source: str
) -> None:
    # Checking each foreign key would take most of the time.
    database.execute("SET session_replication_role = replica")
    found = database.execute(
        "SELECT column_name FROM information_schema.columns WHERE table_name = %s AND is_generated = 'NEVER'",
        [table],
    )
    columns = {f'"{name}"': changes.get(name, f'"{name}"') for (name,) in found}
    names, values = ", ".join(columns), ", ".join(columns.values())
    database.execute(f"{preamble} INSERT INTO {table} ({names}) SELECT {values} FROM {source}")
