import json
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from tests.launcher.installation import Installation, wait_for
from tests.prepared import copy_database

CHECKOUT = Path(__file__).resolve().parents[2]


class DevServer(Installation):
    """Runs a copy of the checkout, which the test can edit."""

    def __init__(self, folder):
        super().__init__(folder, HF_HUB_OFFLINE="1")
        for name in ("mealplanner", "recipes", "plans", "groceries", "templates", "static", "scripts"):
            shutil.copytree(CHECKOUT / name, folder / name)
        self.home = folder / ".dev"

    def start_command(self):
        return [sys.executable, "-m", "scripts.dev_server"]

    def shows(self, path, text):
        with suppress(OSError):
            return text in self.request(path)[1]


def test_it_serves_a_sample_from_its_own_home_follows_edits_and_leaves_nothing(
    tmp_path, refusing_port, prepared_home
):
    real_database = f"postgresql://real@127.0.0.1:{refusing_port}/real"
    (tmp_path / ".env").write_text(f"DATABASE_URL={real_database}\n")
    with DevServer(tmp_path) as server:
        copy_database(prepared_home, server.home)
        server.start(DATABASE_URL=real_database)
        assert "Sign in as cook with the password" in server.output
        assert not (tmp_path / "my home").exists()

        (tmp_path / ".env").unlink()
        code = "print(json.dumps([[p.status, p.grocery_lists.count()] for p in MealPlan.objects.all()]))"
        shell = ("manage", "shell", "--verbosity=0", "--command", f"import json; {code}")
        assert json.loads(server.run(*shell, MEALPLANNER_HOME=str(server.home)).stdout) == [["active", 1]]

        (tmp_path / "static/new.css").write_text("a { color: red }")
        assert server.shows("/static/new.css", "color: red")

        worker, page = server.child("worker"), tmp_path / "templates/base.html"
        assert server.shows("/login", "</body>")
        page.write_text(page.read_text().replace("</body>", "An edit</body>"))
        wait_for(lambda: server.shows("/login", "An edit"), 60)
        assert not worker.alive() and server.child("worker").alive()

        assert server.stop() == []
        assert server.process.returncode == 0 and "Traceback" not in server.output
