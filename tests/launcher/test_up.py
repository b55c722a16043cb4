"""The whole product as real processes. Starting it is slow, so the tests share one home."""

import os
import signal
import subprocess
import sys

import pytest

from mealplanner.launcher.ports import free_port
from tests.launcher.installation import Installation, descendants, wait_for


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    folder = tmp_path_factory.mktemp("up")
    # A cook's own folder must not be taken for the package of the same name.
    (folder / "recipes").mkdir()
    (folder / "recipes/__init__.py").write_text("raise SystemExit('imported from the working directory')")
    with Installation(folder, LANG="xx_XX.nonsense", HF_HUB_OFFLINE="1") as installation:
        yield installation


@pytest.fixture
def running(installation):
    if not installation.process or installation.process.poll() is not None:
        installation.start()
    return installation


def test_a_first_start_prints_its_address_once_it_is_healthy(running):
    assert f"ready at http://127.0.0.1:{running.port} " in running.output
    assert running.healthy()
    assert "Set-up code" not in running.output
    assert "ERROR" not in running.output


def test_a_second_up_on_the_same_home_is_refused(running):
    result = running.run("up", f"--port={free_port()}")

    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "already running" in line and f":{running.port}" in line
    assert running.healthy()


def test_after_kill_9_it_starts_again_without_a_download_and_shows_the_code_behind_a_proxy(
    running, refusing_port
):
    orphans = running.stop(signal.SIGKILL)
    if sys.platform == "linux":
        wait_for(lambda: not any(orphan.alive() for orphan in orphans), 60)

    running.start(
        MEALPLANNER_CONDA_CHANNEL=f"http://127.0.0.1:{refusing_port}",
        MEALPLANNER_URL="http://meals.example",
        # For the tests that follow, which kill and stop them.
        MEALPLANNER_WEB_PROCESSES="2",
    )

    assert not any(orphan.alive() for orphan in orphans)
    assert "ready at http://meals.example " in running.output
    assert (running.home / "setup-code").read_text() in running.output


def test_every_child_is_restarted_and_a_week_can_still_be_planned(running):
    token = running.add_user("ada")
    before = {name: running.child(name) for name in ("postgres", "redis", "web", "worker")}
    servers = descendants(before["web"].pid)

    for child in before.values():
        os.kill(child.pid, signal.SIGKILL)

    wait_for(lambda: all(running.child(name) != child for name, child in before.items()))
    wait_for(running.healthy)
    assert not any(server.alive() for server in servers)
    week = running.plan_a_week(token)
    assert len(week) == 7 and all(week)


def test_one_of_two_web_processes_is_replaced_while_the_other_serves(running):
    def serving():
        found = descendants(running.child("web").pid)
        return [each for each in found if "spawn_main" in subprocess.getoutput(f"ps -ww -o args= {each.pid}")]

    if not serving():
        running.stop()
        running.start(MEALPLANNER_WEB_PROCESSES="2")
    killed, kept = serving()

    os.kill(killed.pid, signal.SIGKILL)

    wait_for(lambda: not killed.alive())
    assert running.healthy()
    wait_for(lambda: len(serving()) == 2)
    assert kept in serving()


def test_beside_a_running_up_doctor_and_backup_work_and_restore_is_refused(running):
    doctor = running.run("doctor")
    assert doctor.returncode == 0, doctor.stdout
    assert running.run("backup", "meals.backup").returncode == 0
    assert "stop it before you restore" in running.run("restore", "meals.backup", "--force").stderr
    assert running.healthy()


def test_secret_links_are_not_logged(running):
    for path in ("/signin/a-secret-token", "/join/a-secret-token"):
        running.request(path)
    logs = [running.output, *(path.read_text() for path in (running.home / "logs").iterdir())]
    assert not any("a-secret-token" in log for log in logs)


def test_ctrl_c_leaves_nothing_behind(running):
    assert running.stop(signal.SIGINT) == []
    assert running.process.returncode == 0
    assert running.output.endswith("Mealplanner has stopped.\n")
    assert not (running.home / "postgres/postmaster.pid").exists()


def test_adduser_with_no_up_runs_the_servers_for_as_long_as_it_needs_them(installation):
    installation.__exit__()

    result = installation.run("adduser", "grace", "--admin")

    assert result.returncode == 0, result.stderr
    assert "http://127.0.0.1:8000/signin/" in result.stdout
    assert not (installation.home / "postgres/postmaster.pid").exists()
