import json
import signal
import sys

import pytest

from mealplanner.launcher import supervisor
from mealplanner.launcher.processes import Child, Identity, end_leftovers, stop
from tests.launcher.installation import wait_for


@pytest.fixture
def sleeper(tmp_path):
    child = Child(name="sleeper", command=["sleep", "600"], home=tmp_path)
    child.start()
    yield child
    stop([child])


def give_another_start(child, *whom):
    """Make the record name processes that are gone, whose ids now belong to others."""
    path = child.home / "run/sleeper.json"
    record = json.loads(path.read_text())
    for who in whom:
        record[who]["started"] = "long ago"
    path.write_text(json.dumps(record))


def test_a_child_whose_launcher_is_gone_is_ended(sleeper):
    give_another_start(sleeper, "launcher")
    end_leftovers(sleeper.home)
    assert not sleeper.running()


def test_a_process_that_only_has_the_same_id_is_left_alone(sleeper):
    give_another_start(sleeper, "launcher", "child")
    end_leftovers(sleeper.home)
    assert sleeper.running()


def test_a_child_whose_launcher_lives_is_left_alone(sleeper):
    end_leftovers(sleeper.home)
    assert sleeper.running()


def test_a_damaged_record_is_dropped(tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/web.json").write_text("{")
    end_leftovers(tmp_path)
    assert not any((tmp_path / "run").iterdir())


def test_a_zombie_is_not_alive(sleeper):
    identity = Identity.of(sleeper.process.pid)
    assert identity.alive()
    sleeper.process.kill()
    wait_for(lambda: not identity.alive(), 10)


def test_a_child_that_ignores_the_request_to_stop_is_killed(tmp_path):
    code = (
        "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); print(1, flush=True); signal.pause()"
    )
    child = Child(
        name="deaf",
        command=[sys.executable, "-c", code],
        home=tmp_path,
        log=tmp_path / "log",
        grace_seconds=0.1,
    )
    child.start()
    wait_for(child.log.read_text)
    stop([child])
    assert child.process.returncode == -signal.SIGKILL


def test_a_child_that_keeps_dying_is_restarted_with_growing_pauses(tmp_path, monkeypatch):
    class Clock:
        now = 0

        def monotonic(self):
            return self.now

    clock = Clock()
    monkeypatch.setattr(supervisor, "time", clock)
    child = Child(name="doomed", command=["false"], home=tmp_path)
    child.start()
    watching, restarts = supervisor.Supervisor([child]), []
    assert watching.failing() is None
    for clock.now in range(50):
        dead = child.process
        dead.wait()
        watching.tend()
        if child.process is not dead:
            restarts.append(clock.now)
    stop([child])

    assert restarts == [0, 2, 6, 14, 30, 46]
    assert watching.failing() is child
