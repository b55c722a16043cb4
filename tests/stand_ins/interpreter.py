"""Answers scripts/install as another machine's Python and pip would.

Arguments: its own path, version, system and chip; "network" or a package with no wheel; then Python's.
"""

import json
import platform
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PACKAGES = Path(".venv/packages.json")
program, version, system, chip, trouble, *arguments = sys.argv[1:]


def installed():
    return json.loads(PACKAGES.read_text()) if PACKAGES.exists() else []


def asked_for(options):
    if "--requirement" in options:
        return Path(options[-1]).read_text().splitlines()
    if "--no-deps" in options:
        return ["mealplanner"]
    return ["mealplanner", *tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]]


def install(options):
    here = {"python_version": version, "sys_platform": system, "platform_machine": chip}
    requirements = map(Requirement, asked_for(options))
    names = [one.name for one in requirements if not one.marker or one.marker.evaluate(here)]
    if trouble == "network":
        print("WARNING: Retrying (Retry(total=0, connect=None)) after connection broken by 'OSError'")
        sys.exit("ERROR: No matching distribution found for onnxruntime")
    if trouble in names:
        sys.exit(f"ERROR: No matching distribution found for {trouble}")
    PACKAGES.write_text(json.dumps(installed() + names))


def run(code):
    sys.version_info, sys.platform = tuple(map(int, version.split("."))), system
    platform.machine = lambda: chip
    exec(code, {})


match arguments:
    case ["--version"] | ["-m", "pip", "--version"]:
        print(f"Python {version}")
    case ["-c", code]:
        run(code)
    case ["-", *_]:
        sys.argv = arguments
        run(sys.stdin.read())
    case ["-m", "venv", "--clear", folder]:
        Path(folder, "bin").mkdir(parents=True)
        Path(folder, "bin/python").symlink_to(program)
    case ["-m", "pip", "install", *options]:
        install(options)
    case ["-m", "pip", "show", "--quiet", name]:
        sys.exit(name not in installed())
    case _:
        sys.exit(f"The stand-in does not know {arguments}.")
