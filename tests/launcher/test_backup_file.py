import datetime as dt
import io
import os
import subprocess
import sys

import pytest
from django.db.migrations.loader import MigrationLoader

from mealplanner.launcher.backups import archive, drafts, loading
from mealplanner.launcher.terminal import LaunchError


def manifest(migrations=()):
    made = dt.datetime(2030, 1, 1, tzinfo=dt.UTC)
    return archive.Manifest(version="9.0", created_at=made, migrations=migrations, tables=[], sequences={})


def small_backup():
    with archive.writing(file := io.BytesIO()) as zipped:
        zipped.writestr(archive.MANIFEST, manifest().model_dump_json())
        zipped.writestr(archive.SECRET_KEY, "the key")
    return file.getvalue()


def read(data):
    return archive.read(io.BytesIO(data), name="it")


def test_any_changed_byte_any_cut_and_any_addition_is_noticed():
    whole = small_backup()
    assert read(whole).secret_key == "the key"

    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :], whole + b"\n"):
            with pytest.raises(LaunchError, match="damaged"):
                read(damaged)


def test_a_newer_format_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(archive, "FORMAT", archive.FORMAT + 1)
        newer = small_backup()

    with pytest.raises(LaunchError, match="newer Mealplanner"):
        read(newer)


def test_a_backup_with_a_migration_that_we_lack_is_refused():
    loading.check_version(manifest([("recipes", "0001_initial")]))

    with pytest.raises(LaunchError, match=r"newer Mealplanner \(9.0"):
        loading.check_version(manifest([("recipes", "0001_initial"), ("recipes", "0999_later")]))


def test_every_migration_can_be_replayed_by_name_in_the_one_transaction_of_a_restore():
    for migration in MigrationLoader(None).disk_migrations.values():
        assert migration.atomic and not migration.replaces, migration


def test_a_failed_backup_leaves_the_earlier_one(tmp_path):
    (path := tmp_path / "meals.backup").write_bytes(b"earlier")

    with pytest.raises(OSError), drafts.private_draft(path) as file:
        file.write(b"half")
        raise OSError("The disk is full")

    assert [found.read_bytes() for found in tmp_path.iterdir()] == [b"earlier"]


KILLED_HALFWAY = """
import os, pathlib, signal, sys
from mealplanner.launcher.backups import archive, drafts
with drafts.private_draft(pathlib.Path(sys.argv[1])) as file, archive.writing(file):
    file.flush()
    os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_killed_backup_leaves_nothing(tmp_path):
    killed = subprocess.run([sys.executable, "-c", KILLED_HALFWAY, tmp_path / "meals.backup"], check=False)
    if sys.platform != "linux":
        drafts.remove_abandoned(tmp_path)

    assert (killed.returncode, list(tmp_path.iterdir())) == (-9, [])


def test_a_backup_removes_abandoned_drafts_but_no_running_one_and_no_other_file(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    (tmp_path / ".monday.backup-k3_x9qzt").write_bytes(small_backup()[:100])
    (tmp_path / ".meals-20300101").write_bytes(small_backup())
    (tmp_path / ".notes-20300101").write_text("Not ours")

    with drafts.private_draft(tmp_path / "slow") as slow:
        slow.write(small_backup()[:100])
        slow.flush()
        with drafts.private_draft(tmp_path / "quick") as quick:
            quick.write(small_backup())

    assert sorted(os.listdir(tmp_path)) == [".meals-20300101", ".notes-20300101", "quick", "slow"]
