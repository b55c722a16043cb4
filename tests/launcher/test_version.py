import pytest

from mealplanner import __version__
from mealplanner.launcher.cli import main


def test_the_command_and_the_api_schema_give_one_version(api, capsys):
    with pytest.raises(SystemExit):
        main(["--version"])

    assert capsys.readouterr().out == f"mealplanner {__version__}\n"
    assert api.get("/api/schema?format=json").json()["info"]["version"] == __version__
