"""A PDF's pages. Its own text is used where it has any, and a scanned page is read as a photo."""

import math
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium
from PIL import Image, ImageOps

from recipes.importing.paper.boxes import Box, Page, joined
from recipes.importing.paper.scanner.faults import CannotScan
from recipes.importing.paper.scanner.photos import KEPT_SIDE, PIXELS, as_jpeg, has_ocr, read_picture

# Fewer letters than this beside a large picture are a stamp or a caption on a scan.
_FEW_LETTERS = 200
_LOCKED = "is locked with a password. Print it to a new PDF, and send that."
_DAMAGED = "is damaged or was cut short. Save it again."
# PDFium's marks for a hyphen that ends a line, and the bullet of Word's Symbol font.
_MARKS = {0x02: "-", 0xFFFE: "-", 0xAD: "-", 0xF0B7: "•"}


class Pdf:
    def __init__(self, data: bytes) -> None:
        try:
            self._document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as fault:
            raise CannotScan(
                _LOCKED if fault.err_code == pdfium.raw.FPDF_ERR_PASSWORD else _DAMAGED
            ) from None

    def __len__(self) -> int:
        return len(self._document)

    def pages(self) -> Iterator[Page]:
        try:
            for number in range(len(self)):
                with closing(self._document[number]) as page:
                    yield _read(page)
        except pdfium.PdfiumError:
            raise CannotScan(_DAMAGED) from None


def _read(page: pdfium.PdfPage) -> Page:
    bitmap = page.render(scale=KEPT_SIDE / max(page.get_size()))
    boxes = _in_lines(_letters(page, bitmap))
    if _needs_ocr(page, boxes):
        scale = min(math.sqrt(PIXELS / math.prod(page.get_size())), 8000 / max(page.get_size()))
        return read_picture(page.render(scale=scale).to_pil().convert("RGB"))
    return Page(boxes, jpeg=as_jpeg(_trimmed(bitmap.to_pil().convert("RGB"))))


def _trimmed(picture: Image.Image) -> Image.Image:
    """Without its blank margins, so that the print is larger on a phone."""
    return ImageOps.expand(picture.crop(ImageOps.invert(picture).getbbox()), 40, "white")


def _needs_ocr(page: pdfium.PdfPage, boxes: list[Box]) -> bool:
    text = "".join(box.text for box in boxes)
    letters = sum(map(str.isalpha, text))
    # A font with no table of its letters gives symbols, and sideways text gives a box for each letter.
    is_garbled = letters < 0.4 * len(text) or len(text) < 2 * len(boxes)
    if letters and not is_garbled:
        return letters < _FEW_LETTERS and _has_large_picture(page) and has_ocr()
    # Without OCR, a blank page or the photo of a dish must not cost the other pages.
    return has_ocr() or len(page.pdf) == 1


def _has_large_picture(page: pdfium.PdfPage) -> bool:
    bounds = (each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return area > 0.2 * math.prod(page.get_size())


def _letters(page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap) -> Iterator[Box | None]:
    """In the order of the file, placed as on the bitmap. None is a space."""
    text, places = page.get_textpage(), bitmap.get_posconv(page)
    for index in range(text.count_chars()):
        code = pdfium.raw.FPDFText_GetUnicode(text, index)
        letter = _MARKS.get(code) or chr(min(code, 0x10FFFF))
        if letter.isspace():
            yield None
        elif not unicodedata.category(letter).startswith("C"):
            left, bottom, right, top = text.get_charbox(index, loose=True)
            xs, ys = zip(places.to_bitmap(left, top), places.to_bitmap(right, bottom), strict=True)
            is_on_the_page = 0 <= min(xs) <= bitmap.width and 0 < max(ys) <= bitmap.height
            if is_on_the_page and max(ys) > min(ys):
                yield Box(letter, min(xs), min(ys), max(xs), max(ys))


def _in_lines(letters: Iterator[Box | None]) -> list[Box]:
    lines: list[list[Box]] = []
    is_spaced = False
    for letter in letters:
        if letter is None:
            is_spaced = True
            continue
        if lines and _follows(lines[-1][-1], letter):
            is_apart = is_spaced or _starts_a_fraction(lines[-1][-1], letter)
            lines[-1].append(replace(letter, text=f" {letter.text}") if is_apart else letter)
        else:
            lines.append([letter])
        is_spaced = False
    return [replace(joined(*line), text="".join(letter.text for letter in line)) for line in lines]


def _follows(before: Box, letter: Box) -> bool:
    height = max(before.height, letter.height)
    is_level = abs(before.middle - letter.middle) < 0.5 * height
    return (
        is_level and letter.left >= before.left - 0.3 * height and letter.left - before.right < 0.7 * height
    )


def _starts_a_fraction(before: Box, letter: Box) -> bool:
    """A small raised 1 after a 1 begins one and a half, and is not eleven."""
    is_raised = letter.bottom < before.bottom - 0.15 * before.height
    return before.text[-1].isdigit() and letter.text.isdigit() and is_raised
