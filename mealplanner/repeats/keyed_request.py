"""A request with its key. Apart from `keys`, whose reading of requests would bring DRF into the worker."""

from dataclasses import dataclass

from mealplanner.households.credentials import hash_of

HEADER = "Idempotency-Key"


@dataclass(frozen=True)
class KeyedRequest:
    household_id: int
    is_form: bool
    secret: str  # The key as it was sent, which is never stored.
    credential: str  # The sender's token, or else the browser's CSRF cookie. Nor is this.
    route: str
    body: str

    @property
    def key(self) -> str:
        # The forms on a page are separate, whatever their keys.
        return hash_of(f"{self.household_id}:{self.secret}{self.route if self.is_form else ''}")
