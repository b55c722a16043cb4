"""The real installer, against a conda channel of three tiny packages on loopback."""

import hashlib
import io
import json
import os
import stat
import tarfile
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from mealplanner.launcher.programs import install_programs
from mealplanner.launcher.terminal import LaunchError

PACKAGES = {
    ("postgresql", "18.1"): ["bin/postgres", "bin/initdb", "bin/psql"],
    ("pgvector", "0.8.1"): ["lib/vector.so"],
    ("redis-server", "8.0"): ["bin/redis-server", "bin/redis-cli"],
}


def write_channel(folder):
    folder.mkdir(parents=True)
    index = {}
    for (name, version), paths in PACKAGES.items():
        record = {"name": name, "version": version, "build": "0", "build_number": 0, "subdir": "noarch"}
        files = {"info/index.json": json.dumps(record), "info/files": "\n".join(paths)}
        archive = folder / f"{name}-{version}-0.tar.bz2"
        with tarfile.open(archive, "w:bz2") as tar:
            for path, text in (files | dict.fromkeys(paths, name)).items():
                entry = tarfile.TarInfo(path)
                entry.size, entry.mode = len(text), 0o755
                tar.addfile(entry, io.BytesIO(text.encode()))
        index[archive.name] = record | {"sha256": hashlib.sha256(archive.read_bytes()).hexdigest()}
    (folder / "repodata.json").write_text(json.dumps({"packages": index}))


class Channel(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.requests.append(self.path)


@pytest.fixture
def channel(environment, tmp_path):
    write_channel(tmp_path / "channel/noarch")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Channel, directory=tmp_path / "channel")) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        environment["MEALPLANNER_CONDA_CHANNEL"] = f"http://127.0.0.1:{server.server_port}"
        environment["NO_PROXY"] = "127.0.0.1"
        yield server
        server.shutdown()


@pytest.fixture
def cache(environment):
    # Not tmp_path, which is closed to the user that runs the servers for root.
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        folder = Path(name) / "new folder/cache"
        environment["MEALPLANNER_CACHE"] = str(folder)
        yield folder


def test_only_the_first_start_downloads(channel, cache):
    programs = install_programs()
    assert (programs / "postgres").read_text() == "postgresql"
    assert channel.requests

    channel.requests.clear()
    assert install_programs() == programs
    assert channel.requests == []


def test_a_strict_umask_does_not_hide_the_programs_from_the_servers_user(channel, cache):
    before = os.umask(0o077)
    try:
        programs = install_programs()
    finally:
        os.umask(before)

    assert all(
        path.stat().st_mode & stat.S_IXOTH for path in (programs.parent, programs, *programs.iterdir())
    )


def test_a_download_that_fails_half_way_says_so_and_the_next_start_finishes_it(channel, cache, tmp_path):
    package = tmp_path / "channel/noarch/pgvector-0.8.1-0.tar.bz2"
    away = package.rename(tmp_path / "away")
    with pytest.raises(LaunchError, match=r"\ACould not download Postgres and Redis \(.*pgvector.*\.\Z"):
        install_programs()

    away.rename(package)
    assert (install_programs().parent / "lib/vector.so").exists()


def test_root_is_told_of_a_private_cache_folder_and_it_is_left_private(channel, cache):
    cache.parent.mkdir(mode=0o700)
    if os.geteuid() == 0:
        with pytest.raises(LaunchError, match=r"may not enter .*new folder; set MEALPLANNER_CACHE"):
            install_programs()
    else:
        assert install_programs().is_dir()
    assert stat.S_IMODE(cache.parent.stat().st_mode) == 0o700
