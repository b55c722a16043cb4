"""A recipe's photo. Only pixels are kept: whatever arrives is decoded and written again as a JPEG."""

import hashlib
import io
import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone

from mealplanner.errors import Invalid
from recipes.models import Photo, Recipe, WantedPhoto

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 20 * 1024 * 1024
# These take up to about 200 MB. Only an ordinary JPEG can be decoded at a fraction of its size.
MOST_MEGAPIXELS = {"JPEG": 52, "progressive JPEG": 25, "PNG": 25, "GIF": 25, "WebP": 13, "AVIF": 13}
LONGEST_SIDE = 30_000
LARGE, CARD = 1400, 560
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
# Pillow calls a phone's JPEG an MPO when it has a second picture in it, such as a depth map.
_KINDS = {"JPEG": "JPEG", "MPO": "JPEG", "PNG": "PNG", "GIF": "GIF", "WEBP": "WebP", "AVIF": "AVIF"}
_STRIP_ROWS = 32
# One picture at a time, and always on one thread, since each thread keeps memory that it has freed.
_darkroom = ThreadPoolExecutor(1, thread_name_prefix="photos")


@dataclass(frozen=True)
class Prints:
    large: bytes
    card: bytes


def set_photo(recipe: Recipe, data: bytes) -> None:
    """Raises Invalid, and changes nothing, if the data is no usable picture."""
    keep_prints(recipe, develop(data))


@transaction.atomic
def keep_prints(recipe: Recipe, prints: Prints | None) -> None:
    """None removes the photo. Either way, one that an import was still to fetch is no longer wanted."""
    recipe.photo_digest = hashlib.sha256(prints.large).hexdigest()[:16] if prints else ""
    recipe.updated_at = timezone.now()
    Recipe.objects.filter(id=recipe.id).update(photo_digest=recipe.photo_digest, updated_at=recipe.updated_at)
    Photo.objects.filter(recipe=recipe).delete()
    WantedPhoto.objects.filter(recipe=recipe).delete()
    if prints:
        Photo.objects.create(recipe_id=recipe.id, large=prints.large, card=prints.card)


def prints_of(recipe: Recipe) -> Prints | None:
    photo = Photo.objects.filter(recipe=recipe).first() if recipe.photo_digest else None
    return Prints(bytes(photo.large), bytes(photo.card)) if photo else None


def longer_side(prints: Prints) -> int:
    from PIL import Image

    with Image.open(io.BytesIO(prints.large)) as picture:
        return max(picture.size)


def develop(data: bytes, *, side: int = LARGE) -> Prints:
    if len(data) > MOST_BYTES:
        raise Invalid(photo=f"A photo can be at most {MOST_BYTES // 2**20} MB.")
    return _darkroom.submit(_develop, data, side).result()


def _develop(data: bytes, side: int) -> Prints:
    from PIL import Image, ImageOps

    try:
        with closing(Image.open(io.BytesIO(data), formats=_FORMATS)) as opened:
            # Only the header has been read so far.
            _check_size(opened)
            sheet = _reduced_on_white(opened, side)
            sheet.info = opened.info
        sheet.thumbnail((side, side))
        ImageOps.exif_transpose(sheet, in_place=True)
    except Image.DecompressionBombError:
        raise Invalid(photo=f"A photo can have at most {MOST_MEGAPIXELS['JPEG']} megapixels.") from None
    except Invalid:
        raise
    except Exception:  # Each decoder has its own ways to fail on a damaged file.
        raise Invalid(photo="This is not a JPEG, PNG, WebP, GIF or AVIF picture, or it is damaged.") from None
    sheet.info = {}  # Such as where the photo was taken.
    large = _jpeg(sheet)
    sheet.thumbnail((CARD, CARD))
    return Prints(large, _jpeg(sheet))


def _check_size(opened: "Image") -> None:
    kind = "progressive JPEG" if opened.info.get("progressive") else _KINDS[opened.format or ""]
    if opened.width * opened.height > MOST_MEGAPIXELS[kind] * 10**6:
        raise Invalid(
            photo=f"This {kind} has more than {MOST_MEGAPIXELS[kind]} megapixels. Make it smaller, or send "
            f"an ordinary JPEG of up to {MOST_MEGAPIXELS['JPEG']}."
        )
    if max(opened.size) > LONGEST_SIDE:
        raise Invalid(photo=f"A photo can be at most {LONGEST_SIDE:,} pixels wide or high.")


def _reduced_on_white(opened: "Image", side: int) -> "Image":
    """Under twice `side` long. It is converted strip by strip, so that no second whole picture is made."""
    from PIL import Image

    scale = side / max(opened.size)
    opened.draft("RGB", (math.ceil(opened.width * scale), math.ceil(opened.height * scale)))
    width, height = opened.size
    factor = max(1, max(width, height) // side)
    sheet = Image.new("RGB", (math.ceil(width / factor), math.ceil(height / factor)), "white")
    for row in range(0, sheet.height, _STRIP_ROWS):
        box = (0, row * factor, width, min(height, (row + _STRIP_ROWS) * factor))
        strip = opened.crop(box).convert("RGBA").reduce(factor)
        sheet.paste(strip, (0, row), mask=strip)
    return sheet


def _jpeg(picture: "Image") -> bytes:
    picture.save(written := io.BytesIO(), "JPEG", quality=82)
    return written.getvalue()
