"""scripts/install, on machines whose only Pythons are stand-ins."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

CHECKOUT = Path(__file__).resolve().parents[2]
WORDS_ALONE = "search will use words alone"


class Machine:
    def __init__(self, folder):
        self.programs, self.checkout = folder / "bin", folder / "my checkout"
        self.programs.mkdir()
        (self.checkout / "scripts").mkdir(parents=True)
        for name in ("scripts/install", "pyproject.toml", "requirements.lock"):
            shutil.copy(CHECKOUT / name, self.checkout / name)
        for name in ("cat", "cksum", "dirname", "grep", "tail"):
            (self.programs / name).symlink_to(shutil.which(name))

    def add_python(self, name, version, *, system="linux", chip="x86_64", trouble=""):
        stand_in = CHECKOUT / "tests/stand_ins/interpreter.py"
        facts = f"{version} {system} {chip} '{trouble}'"
        path = self.programs / name
        path.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "{stand_in}" "$0" {facts} "$@"\n')
        path.chmod(0o755)

    def install(self, **settings):
        environment = {"PATH": str(self.programs), **settings}
        return subprocess.run(
            [self.checkout / "scripts/install"], env=environment, capture_output=True, text=True
        )

    @property
    def chosen(self):
        return (self.checkout / ".venv/bin/python").resolve().name

    @property
    def installed(self):
        return set(json.loads((self.checkout / ".venv/packages.json").read_text()))


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize(
    ("default", "chosen"), [("3.15", "python3.14"), ("3.9", "python3.14"), ("3.11", "python3")]
)
def test_a_python_that_runs_the_search_model_is_preferred(machine, default, chosen):
    machine.add_python("python3", default)
    machine.add_python("python3.14", "3.14")

    result = machine.install()

    assert (result.returncode, machine.chosen) == (0, chosen)
    assert "onnxruntime" in machine.installed and WORDS_ALONE not in result.stderr


def test_on_a_mac_an_arm_python_is_preferred_to_an_intel_one(machine):
    machine.add_python("python3", "3.13", system="darwin")
    machine.add_python("python3.12", "3.12", system="darwin", chip="arm64")

    assert machine.install().returncode == 0
    assert machine.chosen == "python3.12" and "onnxruntime" in machine.installed


def test_the_python_that_was_asked_for_is_used_or_refused(machine):
    for version in ("3.9", "3.12", "3.15"):
        machine.add_python(f"python{version}", version)

    assert "not Python 3.11 or newer" in machine.install(PYTHON="python3.9").stderr
    assert machine.install(PYTHON="python3.15").returncode == 0
    assert machine.chosen == "python3.15"


@pytest.mark.parametrize(
    "python",
    [
        {"version": "3.15"},
        {"version": "3.12", "system": "darwin"},
        {"version": "3.12", "trouble": "onnxruntime"},
    ],
)
def test_with_no_wheel_all_but_the_search_model_is_installed_and_it_is_said(machine, python):
    machine.add_python("python3", **python)
    listed = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]

    result = machine.install()

    assert result.returncode == 0, result.stderr
    left_out = {Requirement(line).name for line in listed} - machine.installed
    assert left_out == {"huggingface-hub", "onnxruntime", "pi-heif", "rapidocr", "tokenizers"}
    assert "mealplanner" in machine.installed
    assert WORDS_ALONE in result.stderr and "network" not in result.stderr


@pytest.mark.parametrize("trouble", ["network", "lxml"])
def test_the_network_is_blamed_only_when_it_failed(machine, trouble):
    machine.add_python("python3", "3.12", trouble=trouble)

    result = machine.install()

    assert result.returncode == 1 and "No matching distribution" in result.stderr
    assert ("check the network" in result.stderr) == (trouble == "network")
    assert not (machine.checkout / ".venv/installed").exists()
