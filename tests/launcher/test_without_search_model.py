"""As installed where onnxruntime has no wheel."""

import json

from mealplanner.launcher.servers import local_servers
from tests.launcher.installation import Installation
from tests.launcher.test_backups import sql
from tests.prepared import copy_database

HIDE = """
import sys
from importlib.machinery import PathFinder

class Without(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name not in ("huggingface_hub", "onnxruntime", "pi_heif", "rapidocr", "tokenizers"):
            return super().find_spec(name, path, target)

sys.meta_path[sys.meta_path.index(PathFinder)] = Without
"""
WORDS_ALONE = "onnxruntime is not installed, so search uses words alone."


def test_it_says_so_and_still_plans_saves_and_searches(tmp_path, prepared_home):
    (tmp_path / "sitecustomize.py").write_text(HIDE)
    with Installation(tmp_path, PYTHONPATH=str(tmp_path)) as installation:
        copy_database(prepared_home, installation.home)
        with local_servers(installation.home, durable=False) as servers:
            sql(servers.database_url, "DELETE FROM recipes_embedding")
        installation.start()
        token = installation.add_user("ada")
        recipe = {"title": "Harbour stew", "ingredients": ["2 leeks", "400 g cod"]}

        assert installation.request("/api/recipes", token=token, body=recipe)[0] == 201
        week = installation.plan_a_week(token)
        _, found = installation.request("/api/recipes?q=harbour", token=token)
        doctor = installation.run("doctor")

        assert len(week) == 7 and all(week)
        assert json.loads(found)["results"][0]["title"] == "Harbour stew"
        assert doctor.returncode == 0 and WORDS_ALONE in doctor.stdout
        assert WORDS_ALONE in installation.output and "Traceback" not in installation.output
