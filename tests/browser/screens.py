"""What every screen must pass, on a phone in the light and on a desktop in the dark.

Set SCREENSHOTS to a folder to keep a picture of each, at both widths and in both schemes.
"""

import os
import re
from itertools import product
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.fixtures.browser import DESKTOP, PHONE, scrolls_sideways

_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`)"""


class Screens:
    """Faults are gathered, so that one run names them all. The page is left as a phone."""

    def __init__(self, page):
        self.page, self.faults = page, []

    def check(self, name):
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.evaluate("scrollTo(0, 0)")
            self.page.mouse.move(0, 0)
            for viewport, scheme in product((DESKTOP, PHONE), ("dark", "light")):
                self._become(viewport, scheme)
                path = Path(folder, f"{name}-{viewport['width']}-{scheme}.png")
                # Hiding the caret leaves a style attribute, which htmx copies and the page's policy refuses.
                self.page.screenshot(path=path, full_page=True, caret="initial")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        for viewport, scheme in ((DESKTOP, "dark"), (PHONE, "light")):
            self._become(viewport, scheme)
            found = self.page.evaluate(_SERIOUS) + ["scrolls sideways"] * scrolls_sideways(self.page)
            self.faults += [f"{name}, {viewport['width']} px, {scheme}: {fault}" for fault in found]

    def _become(self, viewport, scheme):
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")


def sheets_printed(page):
    """How many sheets the page takes on A4, and on Letter."""
    return [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]
