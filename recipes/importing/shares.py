"""Holds what a phone's share sheet sent, until a person signs in and says to import it.

A share has no CSRF token and often no session, so anyone could have sent it. It belongs to no household,
and only the secret in its address leads to it.
"""

import datetime as dt
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from mealplanner.database import take_turns
from mealplanner.errors import Conflict, Refusal, TooLarge
from mealplanner.households.credentials import hash_of
from mealplanner.households.throttle import Throttle
from mealplanner.jobs.models import Job
from recipes.importing.found import storable
from recipes.importing.limits import LARGEST_TEXT, MB, megabytes, too_long
from recipes.importing.uploads import CHUNK
from recipes.models import Share

KEPT = dt.timedelta(days=1)
LARGEST_SHARE = 100 * MB
MOST_WAITING = 500 * MB  # Past this, only a sender who is signed in can add more.
_LINK = re.compile(r"https?://(?:[^\s<>\"“”()\[\]]|\([^\s()]*\))+", re.I)


@dataclass(frozen=True)
class SharedWords:
    url: str
    text: str

    @property
    def is_a_recipe(self) -> bool:
        """And not a few words to go with a link."""
        return not self.url or len(self.text.splitlines()) > 3 or len(self.text) > 300


def hold_share(
    *, title: str, text: str, url: str, files: Sequence[File[bytes]], address: str, user_id: int | None
) -> str:
    """Returns its secret."""
    Throttle("shares", f"user {user_id}" if user_id else address, most=60, minutes=10).count()
    words = {"title": storable(title), "text": storable(text), "url": storable(url)}
    size = len("".join(words.values()).encode())
    if size > LARGEST_TEXT:
        raise TooLarge(too_long())
    size += sum(file.size for file in files)
    if size > LARGEST_SHARE:
        raise TooLarge(
            f"A share can be at most {megabytes(LARGEST_SHARE)}. Choose the file under Import recipes."
        )
    if not size:
        raise Refusal(
            "The other app shared nothing. Copy the link or save the file, and open Import recipes."
        )
    secret = secrets.token_urlsafe(32)
    with transaction.atomic():
        take_turns("shares")
        _expired().delete()
        if (
            user_id is None
            and Share.objects.aggregate(all=Sum("size", default=0))["all"] + size > MOST_WAITING
        ):
            raise TooLarge("Too many shares are waiting. Sign in, and choose this under Import recipes.")
        names = [storable(file.name or "")[-255:] for file in files]
        share = Share.objects.create(digest=hash_of(secret), names=names, size=size, **words)
        for number, file in enumerate(files):
            for data in File(file).chunks(CHUNK):
                share.chunks.create(file=number, data=data)
    return secret


def waiting_share(secret: str) -> Share | None:
    return Share.objects.filter(digest=hash_of(secret), created_at__gt=timezone.now() - KEPT).first()


def hand_over(share: Share, job: Job) -> None:
    """Call this in the transaction that starts the job, so that of two pages only one imports a share."""
    if not Share.objects.filter(pk=share.pk).delete()[1].get("recipes.Share"):
        raise Conflict("This share has been imported already.")
    job.payload["share"] = share.digest
    job.save(update_fields=["payload"])


def words_in(share: Share) -> SharedWords:
    """Android has no field for a link, so apps put it among the words."""
    link = _LINK.search("\n".join([share.url, share.text, share.title]))
    url = link[0].rstrip(".,;:!?'’…") if link else ""
    rows = [row for row in share.text.strip().splitlines() if not url or row.strip() != url]
    title = "" if _LINK.search(share.title) else share.title.strip()
    # Beside a bare link, a title only names the page.
    if (rows or not url) and title not in "".join(rows[:1]):
        rows.insert(0, title)
    # Chrome marks the selected words in the link.
    return SharedWords(url.partition("#:~:")[0], "\n".join(rows).strip())


@contextmanager
def files_in(share: Share) -> Iterator[list[tuple[str, IO[bytes]]]]:
    with ExitStack() as stack:
        files = [stack.enter_context(TemporaryFile()) for _ in share.names]
        for number, data in share.chunks.values_list("file", "data").iterator(chunk_size=8):
            files[number].write(data)
        yield list(zip(share.names, files, strict=True))


def old_rows(cutoff: dt.datetime) -> Iterator[QuerySet[Any]]:
    yield _expired()


def _expired() -> QuerySet[Share]:
    return Share.objects.filter(created_at__lte=timezone.now() - KEPT)
