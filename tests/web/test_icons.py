import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_pages_use_every_icon_and_none_that_is_missing():
    drawn = set(re.findall(r'<symbol id="(\w+)"', (ROOT / "static/icons.svg").read_text()))
    markup = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    used = re.findall(r'{% icon "(\w+)"', markup) + re.findall(r'{% tab "\w+" "(\w+)"', markup)
    assert set(used) == drawn
