"""`backup` and `restore` as real commands. The tests' own database is the one that is saved."""

import hashlib
import io
import stat
import zipfile

import psycopg
import pytest
from django.apps import apps
from PIL import Image

from mealplanner.households import accounts
from mealplanner.households.models import Household
from mealplanner.launcher.backups import archive, drafts, saving, schema
from mealplanner.launcher.cli import main
from mealplanner.launcher.occupancy import occupy
from recipes.library.photos import set_photo
from recipes.models import Recipe
from tests.groceries.destinations.steps import unchecked_destination
from tests.launcher.installation import Installation
from tests.plans.weeks import make_plan
from tests.recipes.samples import add_recipe

READ_BACK = """
import hashlib
from groceries.destinations.passwords import unseal
print(unseal(Destination.objects.get().sealed_password))
print(hashlib.sha256(Photo.objects.get().large).hexdigest())
print(Household.objects.create(name="Next").id, Recipe.objects.filter(words="harbour").get().title)
"""


def succeeded(result):
    assert result.returncode == 0, result.stderr
    return result


def refusal(result):
    assert result.returncode == 1
    return result.stderr.splitlines()[-1]


def sql(url, statement):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def saved(path):
    with drafts.private_draft(path) as file:
        saving.save(file)
    return path


def rows_in(path):
    with zipfile.ZipFile(path) as zipped:
        tables = [name for name in zipped.namelist() if name.startswith("tables/")]
        return {name: sorted(zipped.read(name).splitlines()) for name in tables}


def test_a_round_trip_into_an_empty_home_keeps_every_row_the_photo_and_the_password(
    api, household, servers, settings, tmp_path
):
    recipe = Recipe.objects.get(id=add_recipe(api, description="Tab\t, slash \\N and 🥕\n\\.\n.")["id"])
    Image.new("RGB", (60, 40), "orange").save(picture := io.BytesIO(), "PNG")
    set_photo(recipe, picture.getvalue())
    make_plan(api)
    unchecked_destination(api)
    old = {"DATABASE_URL": servers.database_url, "MEALPLANNER_SECRET_KEY": settings.SECRET_KEY}
    new = Installation(tmp_path)

    succeeded(new.run("backup", "meals.backup", **old, MEALPLANNER_HOME=str(tmp_path / "old")))
    succeeded(new.run("restore", "meals.backup"))
    succeeded(new.run("backup", "again.backup"))

    assert stat.S_IMODE((tmp_path / "meals.backup").stat().st_mode) == 0o600
    rows = rows_in(tmp_path / "meals.backup")
    assert set(rows) == {f"tables/{m._meta.db_table}.tsv" for m in apps.get_models(include_auto_created=True)}
    assert rows_in(tmp_path / "again.backup") == rows
    read_back = succeeded(new.run("manage", "shell", "-v0", "-c", READ_BACK)).stdout
    password, photo, next_id, title = read_back.split(maxsplit=3)
    assert (password, photo) == ("secret", hashlib.sha256(recipe.photo.large).hexdigest())
    assert int(next_id) > household.id and title.strip() == recipe.title


def test_rows_committed_during_a_backup_are_not_half_in_it(user, servers, tmp_path, monkeypatch):
    copy_out = saving._copy_out

    def with_a_writer(table, member):
        if table.name == "households_member":
            sql(servers.database_url, "UPDATE households_member SET name = 'Latecomer'")
        return copy_out(table, member)

    monkeypatch.setattr(saving, "_copy_out", with_a_writer)

    (member,) = rows_in(saved(tmp_path / "meals.backup"))["tables/households_member.tsv"]
    assert b"alex" in member and user.household.members.get().name == "Latecomer"


def test_an_older_database_is_saved_before_migrating_and_that_backup_replaces_nothing_unasked(
    new_database, servers, tmp_path
):
    url = new_database()
    installation = Installation(
        tmp_path, DATABASE_URL=url, REDIS_URL=servers.redis_url.removesuffix("/0") + "/8"
    )
    succeeded(installation.run("manage", "migrate", "households", "0001", "--skip-checks"))
    columns = "name, time_zone, week_starts, units, weekday_minutes, created_at"
    sql(
        url,
        f"INSERT INTO households_household ({columns}) VALUES ('Old', 'UTC', 'monday', 'us', '{{}}', now())",
    )

    succeeded(installation.run("prepare", MEALPLANNER_EMBEDDINGS="openai"))
    (backup,) = (installation.home / "backups").glob("before-upgrade-*")
    sql(url, "UPDATE households_household SET name = 'New'; CREATE TABLE neighbour (id int)")

    assert "--force" in refusal(installation.run("restore", backup))
    with psycopg.connect(url):
        assert "connected" in refusal(installation.run("restore", backup, "--force"))
    assert sql(url, "SELECT name FROM households_household") == [("New",)]

    succeeded(installation.run("restore", backup, "--force"))

    assert sql(url, "SELECT name, monthly_budget_usd FROM households_household") == [("Old", None)]
    assert set(sql(url, "SELECT app, name FROM django_migrations")) == schema.known_migrations()
    assert sql(url, "SELECT * FROM neighbour") == []
    (replaced,) = (installation.home / "backups").glob("before-restore-*")
    assert b"New" in rows_in(replaced)["tables/households_household.tsv"][0]


def test_a_restore_that_fails_half_way_changes_nothing(user, new_database, tmp_path):
    with (
        zipfile.ZipFile(saved(tmp_path / "good.backup")) as good,
        (tmp_path / "bad.backup").open("w+b") as file,
        archive.writing(file) as bad,
    ):
        for name in good.namelist()[1:]:
            bad.writestr(name, b"not a row\n" if name == "tables/households_user.tsv" else good.read(name))
    url = new_database()
    sql(url, "CREATE TABLE django_migrations AS SELECT 1 id, 'plans' app, '0001' AS name, now() applied")
    sql(url, "CREATE TABLE plans_mealplan AS SELECT 'ours' notes")
    installation = Installation(tmp_path, DATABASE_URL=url)
    installation.home.mkdir()
    (installation.home / "secret-key").write_text("our key")

    assert "Nothing was restored" in refusal(installation.run("restore", "bad.backup"))

    assert sql(url, "SELECT * FROM plans_mealplan") == [("ours",)]
    assert sql(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(2,)]
    assert (installation.home / "secret-key").read_text() == "our key"


@pytest.fixture
def command(environment, capsys):
    """Runs a command that is refused before it loads Django, and returns what it said."""

    def refused(*arguments):
        assert main(arguments) == 1
        return capsys.readouterr().err

    return refused


def test_a_cut_file_another_key_and_a_running_up_are_refused_before_anything_is_touched(
    user, tmp_path, command, environment
):
    whole = saved(tmp_path / "meals.backup").read_bytes()
    (tmp_path / "cut.backup").write_bytes(whole[:-1])
    home = tmp_path / "home"

    assert "cut short" in command("restore", "cut.backup", "--force")
    environment["MEALPLANNER_SECRET_KEY"] = "another key"
    assert "not the backup's key" in command("restore", "meals.backup")
    del environment["MEALPLANNER_SECRET_KEY"]
    assert not home.exists()
    with occupy(home, command="up"):
        (home / "address").write_text("http://127.0.0.1:8000")
        assert "stop it" in command("restore", "meals.backup", "--force")
    assert [path.name for path in home.iterdir()] == ["lock"]


def test_a_backup_of_nothing_or_over_another_kind_of_file_is_refused(tmp_path, command):
    (tmp_path / "letter.txt").write_text("Dear cook")

    assert "not a backup" in command("backup", "letter.txt")
    assert "no folder" in command("backup", "nowhere/meals.backup")
    assert "nothing to back up" in command("backup", "meals.backup")
    assert [path.name for path in tmp_path.iterdir()] == ["letter.txt"]


def test_the_last_three_upgrades_keep_a_backup_each_however_often_they_are_tried(
    database, environment, monkeypatch
):
    applied = schema.applied_migrations()
    monkeypatch.setattr(saving, "save", lambda file: file.write(b"rows"))
    accounts.add_user(username="alex")
    assert saving.save_before_upgrade() is None

    paths = []
    for behind in (4, 3, 2, 1, 1, 1):
        monkeypatch.setattr(schema, "known_migrations", lambda: {*applied, ("plans", "0999_later")})
        monkeypatch.setattr(schema, "applied_migrations", lambda behind=behind: applied[:-behind])
        paths.append(saving.save_before_upgrade())

    assert sorted(paths[0].parent.iterdir()) == [paths[1], paths[2], paths[5]]
    Household.objects.all().delete()
    assert saving.save_before_upgrade() is None
