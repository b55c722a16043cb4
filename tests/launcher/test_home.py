import stat
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from mealplanner import home

pytestmark = pytest.mark.usefixtures("environment")


def test_the_environment_beats_the_working_directory_which_beats_the_home(environment, tmp_path):
    environment.update(MEALPLANNER_A="environment", MEALPLANNER_B="")
    (tmp_path / ".env").write_text("MEALPLANNER_A=here\nMEALPLANNER_B=here\nMEALPLANNER_C=\n")
    home.write_private(home.home() / ".env", "MEALPLANNER_B=home\nMEALPLANNER_C=pa${ss}word\n")

    home.load_environment()

    assert [environment[f"MEALPLANNER_{name}"] for name in "ABC"] == ["environment", "here", "pa${ss}word"]


def test_an_empty_setting_is_unset_for_libraries_too(environment):
    environment["OPENAI_BASE_URL"] = ""
    home.load_environment()
    assert "OPENAI_BASE_URL" not in environment


def test_a_relative_home_stays_put_when_the_directory_changes(environment, tmp_path, monkeypatch):
    del environment["MEALPLANNER_HOME"]
    (tmp_path / ".env").write_text("MEALPLANNER_HOME='our meals'")
    home.load_environment()
    monkeypatch.chdir("/")
    assert home.home() == tmp_path / "our meals"


def test_processes_that_race_to_make_the_secret_key_agree_on_one():
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(lambda _: home.secret_key(), range(16)))

    assert len(key) >= 50
    assert {path.name: stat.S_IMODE(path.stat().st_mode) for path in home.home().iterdir()} == {
        "secret-key": 0o600
    }


def test_each_home_keeps_its_own_set_up_code(environment, tmp_path):
    first = home.setup_code()
    assert home.setup_code() == first
    environment["MEALPLANNER_HOME"] = str(tmp_path / "other")
    assert home.setup_code() != first


def test_before_the_first_start_the_database_url_reaches_nothing():
    with pytest.raises(psycopg.OperationalError, match="run-mealplanner-up-first"):
        psycopg.connect(home.database_url())


def test_the_address_is_the_setting_then_the_running_one_then_the_default(environment):
    assert home.address() == "http://127.0.0.1:8000"
    home.write_private(home.home() / home.ADDRESS_FILE, "http://127.0.0.1:9123")
    assert home.address() == "http://127.0.0.1:9123"
    environment["MEALPLANNER_URL"] = "https://meals.example/"
    assert home.address() == "https://meals.example"
