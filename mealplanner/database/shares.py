"""No household can take more than a share of a process's connections.

Whoever waits for a lock holds a connection. Past its share, a household's requests wait without one.
"""

import threading
from weakref import WeakValueDictionary

from mealplanner.errors import Busy

CONNECTIONS = 4
# Each waiter has a thread. A page of photos is the most that a browser asks for at once.
MOST_WAITING = 64
# Longer than a lease, for which a frozen worker may keep a household's lock.
WAIT_SECONDS = 20.0


class Share:
    def __init__(self) -> None:
        self._connections = threading.Semaphore(CONNECTIONS)
        self._waiting = threading.Semaphore(MOST_WAITING)

    def take_if_free(self) -> bool:
        return self._connections.acquire(blocking=False)

    def take(self) -> None:
        if not self._waiting.acquire(blocking=False):
            raise Busy
        try:
            if not self._connections.acquire(timeout=WAIT_SECONDS):
                raise Busy
        finally:
            self._waiting.release()

    def give_back(self) -> None:
        self._connections.release()


_shares: WeakValueDictionary[int, Share] = WeakValueDictionary()
_guard = threading.Lock()


def share_of(household_id: int) -> Share:
    with _guard:
        return _shares.setdefault(household_id, Share())
