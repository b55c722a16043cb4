"""The manual's links lead somewhere, and so do the code's mentions of it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
SOURCE_FOLDERS = ("mealplanner", "recipes", "plans", "groceries", "templates", "benchmarks", "scripts")


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links_in(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))


def anchors_in(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)$", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_reaches_its_page_and_heading(page):
    assert [link for link in links_in(page) if not resolves(link, page)] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in MANUAL} <= set(links_in(ROOT / "README.md"))


def test_every_page_that_the_code_mentions_exists():
    sources = [ROOT / "docker-compose.yml", ROOT / "Dockerfile"]
    for folder in SOURCE_FOLDERS:
        sources += [path for path in (ROOT / folder).rglob("*") if path.is_file() and path.suffix != ".pyc"]
    text = "\n".join(path.read_text("utf-8", errors="replace") for path in sources)
    mentions = set(re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", text))

    assert mentions
    assert [link for link in mentions if not resolves(link, ROOT / "README.md")] == []
