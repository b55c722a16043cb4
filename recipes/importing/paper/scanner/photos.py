"""A photo of a page, or a scanner's TIFF of several."""

import io
import math
from collections.abc import Iterator
from importlib.util import find_spec
from typing import IO

from PIL import Image, ImageOps

from recipes.importing import limits
from recipes.importing.paper.boxes import Page
from recipes.importing.paper.scanner.faults import CannotScan

# Enough for the small print of a whole page. More is no better read.
PIXELS = 5_000_000
KEPT_SIDE = 2000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP", "HEIF")
_DAMAGED = "is damaged or was cut short. Take the photo again, or save it as a JPEG."
_NO_OCR = "needs text recognition, which is not installed on this server. Paste the recipe’s text instead."

Image.MAX_IMAGE_PIXELS = None  # Each page's size is checked here, to say what the limit is.


class Photo:
    def __init__(self, file: IO[bytes]) -> None:
        _need_ocr()
        from pi_heif import register_heif_opener

        register_heif_opener()
        try:
            self._file = Image.open(file, formats=_FORMATS)
            # In other formats a further frame is a preview, a depth map or part of an animation.
            self._count = getattr(self._file, "n_frames", 1) if self._file.format == "TIFF" else 1
        except Exception:  # Each decoder has its own ways to fail on a damaged file.
            raise CannotScan(_DAMAGED) from None
        self._check_size()

    def __len__(self) -> int:
        return self._count

    def pages(self) -> Iterator[Page]:
        for number in range(self._count):
            if number:
                self._file.seek(number)
                self._check_size()
            try:
                picture = _on_white(self._file)
            except Exception:
                raise CannotScan(_DAMAGED) from None
            yield read_picture(picture)

    def _check_size(self) -> None:
        if self._file.width * self._file.height > limits.MOST_PAGE_PIXELS:
            raise CannotScan(f"has more than {limits.MOST_PAGE_PIXELS // 10**6} megapixels. Send it smaller.")


def has_ocr() -> bool:
    """Where onnxruntime has no wheel, we are installed without these."""
    return all(map(find_spec, ("onnxruntime", "rapidocr", "pi_heif")))


def read_picture(picture: Image.Image) -> Page:
    _need_ocr()
    # Imported late: it takes a second, and a PDF that has its text needs none of it.
    from recipes.importing.paper.scanner import ocr

    upright, boxes = ocr.read(picture)
    return Page(boxes, by_ocr=True, jpeg=as_jpeg(upright))


def as_jpeg(picture: Image.Image) -> bytes:
    """Pixels only, with none of the file's metadata."""
    kept = picture.copy()
    kept.info.clear()
    kept.thumbnail((KEPT_SIDE, KEPT_SIDE))
    kept.save(written := io.BytesIO(), "JPEG", quality=82)
    return written.getvalue()


def size_within(size: tuple[int, int], pixels: int) -> tuple[int, int]:
    scale = min(1, math.sqrt(pixels / math.prod(size)))
    return math.ceil(size[0] * scale), math.ceil(size[1] * scale)


def _need_ocr() -> None:
    if not has_ocr():
        raise CannotScan(_NO_OCR)


def _on_white(opened: Image.Image) -> Image.Image:
    opened.draft("RGB", size_within(opened.size, PIXELS))
    opened.load()
    picture = opened
    if picture.mode.startswith("I"):
        # Converting sixteen bits of grey would clip them to white.
        picture = picture.convert("I").point(lambda grey: grey / 256)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    # It is shrunk before it is turned, and not copied, since it may take 400 MB.
    picture = picture if picture.mode == mode else picture.convert(mode)
    picture = ImageOps.exif_transpose(picture.resize(size_within(picture.size, PIXELS), reducing_gap=2))
    sheet = Image.new("RGB", picture.size, "white")
    sheet.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    return sheet
