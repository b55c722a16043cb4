"""API tokens, sign-in links and invitations."""

import datetime as dt
import hashlib
import secrets

from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from mealplanner.database.queries import built_once
from mealplanner.households.models import Credential, Household, User

LINK_LIFE = dt.timedelta(days=7)

_LIVE = Credential.objects.filter(Q(expires_at=None) | Q(expires_at__gt=Now()), user__is_active=True)
# Every request with a token runs this, so it is built once, and reads and sorts no more than it must.
_WITH_HOLDERS = _LIVE.select_related("user__household").only("user").order_by()


def issue(*, user: User, kind: Credential.Kind, name: str = "") -> str:
    """Makes a secret and returns it. It cannot be read again."""
    secret = "mp_" + secrets.token_urlsafe(32)
    expires_at = None if kind == Credential.Kind.TOKEN else timezone.now() + LINK_LIFE
    Credential.objects.create(user=user, kind=kind, name=name, digest=hash_of(secret), expires_at=expires_at)
    return secret


def holder(*, secret: str, kind: Credential.Kind) -> User | None:
    return _holder(hash_of(secret), kind)


def _holder(digest: str, kind: Credential.Kind) -> User | None:
    found = _with_digest(digest, kind)
    return found[0].user if found else None


@built_once
def _with_digest(digest: str, kind: Credential.Kind) -> QuerySet[Credential]:
    return _WITH_HOLDERS.filter(kind=kind, digest=digest)


def redeem(*, secret: str, kind: Credential.Kind) -> User | None:
    return redeem_digest(digest=hash_of(secret), kind=kind)


def redeem_digest(*, digest: str, kind: Credential.Kind) -> User | None:
    """Uses up a one-time link. Of two visitors at once, only the one who deletes the row gets in."""
    user = _holder(digest, kind)
    deleted, _ = Credential.objects.filter(kind=kind, digest=digest).delete()
    return user if deleted else None


def tokens_of(user: User) -> QuerySet[Credential]:
    return _LIVE.filter(user=user, kind=Credential.Kind.TOKEN)


def invitations_of(household: Household) -> QuerySet[Credential]:
    return _LIVE.filter(user__household=household, kind=Credential.Kind.INVITATION)


def revoke(*, user: User, credential_id: int) -> None:
    (tokens_of(user) | invitations_of(user.household)).filter(id=credential_id).delete()


def hash_of(secret: str) -> str:
    # 256 random bits cannot be guessed, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
