"""A recipe's photo. Only pixels are kept: whatever arrives is decoded and written again as a JPEG."""

import hashlib
import io
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone

from mealplanner.errors import Invalid
from recipes.models import Photo, Recipe, WantedPhoto

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 20 * 1024 * 1024
MOST_PIXELS = 52_000_000
LARGE, CARD = 1400, 560
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
# A decoded picture can take 200 MB, and a worker has many threads.
_decoding = threading.BoundedSemaphore(2)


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
    from PIL import Image, ImageOps

    if len(data) > MOST_BYTES:
        raise Invalid(photo=f"A photo can be at most {MOST_BYTES // 2**20} MB.")
    too_many = Invalid(photo=f"A photo can have at most {MOST_PIXELS // 10**6} megapixels.")
    try:
        with _decoding, Image.open(io.BytesIO(data), formats=_FORMATS) as opened:
            # Only the header has been read so far.
            if opened.width * opened.height > MOST_PIXELS:
                raise too_many
            opened.draft("RGB", (side, side))
            picture = opened.convert("RGBA" if opened.has_transparency_data else "RGB")
            picture.thumbnail((side, side))
            picture = ImageOps.exif_transpose(picture)
    except Image.DecompressionBombError:
        raise too_many from None
    except Invalid:
        raise
    except Exception:  # Each decoder has its own ways to fail on a damaged file.
        raise Invalid(photo="This is not a JPEG, PNG, WebP, GIF or AVIF picture, or it is damaged.") from None
    # A new sheet carries no metadata, such as where the photo was taken.
    sheet = Image.new("RGB", picture.size, "white")
    sheet.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    large = _jpeg(sheet)
    sheet.thumbnail((CARD, CARD))
    return Prints(large, _jpeg(sheet))


def _jpeg(picture: "Image") -> bytes:
    picture.save(written := io.BytesIO(), "JPEG", quality=82)
    return written.getvalue()
