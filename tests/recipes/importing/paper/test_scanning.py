"""The real scanner, in its own process."""

import io
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image

from recipes.importing import limits
from recipes.importing.found import Unreadable
from recipes.importing.paper import scanning
from recipes.importing.paper.misreadings import plain
from recipes.importing.paper.transcript import recipes_on
from tests.launcher.test_without_search_model import HIDE
from tests.recipes.importing.paper.sheets import LINES, STEPS, STEW, pdf, picture, saved

# `sheets.picture()`, turned by the container as an iPhone does it. Our HEIF library cannot write one.
HEIC = Path(__file__).with_name("stew.heic").read_bytes()


def scan(*files, progress=lambda done, total: None, stop=None):
    with scanning.bundled([("stew", io.BytesIO(file)) for file in files]) as bundle:
        return scanning.scan(bundle, progress=progress, stop=stop or threading.Event())


def is_the_stew(page):
    [recipe] = recipes_on([page])
    return (recipe.title, recipe.ingredients, [s.instruction for s in recipe.steps]) == (
        "Harbour stew",
        LINES,
        STEPS,
    )


def run_instead(monkeypatch, program):
    monkeypatch.setattr(scanning, "COMMAND", [sys.executable, "-c", program])


def test_a_photo_is_read_and_kept_upright_however_it_was_taken_or_saved():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Nosy Phones"
    clear = Image.new("RGBA", picture().size)
    clear.putalpha(picture().convert("L").point(lambda grey: 255 - grey))
    photos = {
        "turned by EXIF": saved(picture().rotate(90, expand=True), exif=exif),
        "sideways and askew": saved(picture().rotate(95, Image.Resampling.BICUBIC, True, fillcolor="white")),
        "upside down, on nothing": saved(clear.rotate(180), "PNG"),
        "from an iPhone": HEIC,
        "scanned to a PDF": saved(picture(), "PDF"),
    }
    told = []

    pages = dict(
        zip(photos, scan(*photos.values(), progress=lambda *counts: told.append(counts)), strict=True)
    )

    assert [name for name, page in pages.items() if not (page.by_ocr and is_the_stew(page))] == []
    for page in pages.values():
        kept = Image.open(io.BytesIO(page.jpeg))
        assert kept.width > kept.height and b"Nosy" not in page.jpeg
    assert told == [(done, 5) for done in range(6)]


def test_without_ocr_a_pdfs_own_text_is_read_and_a_photo_is_refused(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(HIDE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")

    page, blank = scan(pdf(STEW, ""))

    assert is_the_stew(page) and not page.by_ocr and not blank.boxes
    for file in (saved(picture()), saved(picture(), "PDF")):
        with pytest.raises(Unreadable, match="stew needs text recognition"):
            scan(file)


def test_a_built_up_fraction_does_not_run_into_its_whole_number():
    half = "/F 8 Tf 4 Ts (1) Tj 0 Ts (/2) Tj"

    [page] = scan(pdf(content=f"BT /F 12 Tf 50 700 Td (1) Tj {half} /F 12 Tf ( cups oats) Tj ET"))

    assert [plain(box.text) for box in page.boxes] == ["1 1/2 cups oats"]


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (b"%PDF-1.7", "stew is damaged"),
        (saved(picture())[:2000], "stew is damaged"),
        (saved(Image.new("1", (11_000, 11_000)), "PNG"), "more than 110 megapixels"),
        (pdf(*[""] * (limits.MOST_PAGES + 1)), "61 pages"),
        (pdf("\n".join(["egg   " * 18] * 60)), "too much on one page"),
        (
            pdf(STEW).replace(
                b"<</Root",
                b"<</Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>/Root" % (b"o" * 32, b"u" * 32),
            ),
            "password",
        ),
    ],
    ids=["empty PDF", "half a photo", "huge", "a book", "crowded", "locked"],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(file, said):
    with pytest.raises(Unreadable, match=said):
        scan(file)


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ("time.sleep(600)", "Page 1 took over"),
        ("os.kill(os.getpid(), 9)", "Page 1 is damaged"),
        ("bytes(2**32)", "memory"),
    ],
)
def test_a_scanner_that_hangs_dies_or_swells_costs_only_its_import(monkeypatch, trouble, said):
    if "bytes" in trouble and sys.platform != "linux":
        pytest.skip("Only Linux limits a process's memory.")
    program = f"""
import os, time
from recipes.importing.paper.scanner import __main__ as scanner
scanner.limits.SECONDS_A_PAGE = 1 if "sleep" in {trouble!r} else 60
scanner.Pdf.pages = lambda self: ({trouble}) and []
scanner.main()"""
    run_instead(monkeypatch, program)

    with pytest.raises(Unreadable, match=said):
        scan(pdf(STEW))


def test_stopping_ends_the_scanner_in_the_middle_of_a_page(monkeypatch):
    run_instead(monkeypatch, "import time; print('{\"pages\": 1}', flush=True); time.sleep(60)")
    stop = threading.Event()

    # Left to itself, it would end without a fault.
    with pytest.raises(Unreadable):
        scan(pdf(STEW), progress=lambda *counts: stop.set(), stop=stop)
