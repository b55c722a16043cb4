"""Build the wheel, install it outside the checkout and use it: `python -m tests.launcher.wheel_check`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.launcher.installation import Installation

CHECKOUT = Path(__file__).resolve().parents[2]


def install(folder):
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", folder, CHECKOUT], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    (wheel,) = folder.glob("*.whl")
    pip = [folder / "venv/bin/python", "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--constraint", CHECKOUT / "requirements.lock", wheel], check=True, cwd=folder)
    return folder / "venv/bin/mealplanner"


def use(installation):
    installation.start(seconds=900)

    for path in ("/setup", "/api/docs", "/admin/login/"):
        status, page = installation.request(path)
        assert status == 200, page
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        assert any(".css" in asset for asset in assets), page
        for asset in assets:
            assert installation.request(asset)[0] == 200, asset

    token = installation.add_user("ada")
    week = installation.plan_a_week(token)
    assert len(set(week)) == 7 and all(week), week

    status, reply = installation.request("/api/chat", token=token, body={"message": "less fish"})
    assert status == 200 and "add_preference" in reply, reply

    ask = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    status, tools = installation.request("/mcp", token=token, body=ask)
    assert status == 200 and "swap_meal" in tools, tools

    assert installation.stop() == []
    assert installation.process.returncode == 0
    assert "Traceback" not in installation.output


def main():
    with tempfile.TemporaryDirectory(prefix="mealplanner-wheel-") as name:
        folder = Path(name)
        with Installation(folder, command=install(folder)) as installation:
            try:
                use(installation)
            finally:
                print(installation.output)
    print("The wheel served its pages, planned a week, read a message and left no process behind.")


if __name__ == "__main__":
    main()
