"""Standing replies that make the OpenAI stand-in a busy server: `model.always(ANY, Overload(8))`."""

import math
import threading
from collections import deque
from dataclasses import dataclass, field

from tests.stand_ins.openai_replies import GOOD, overloaded, rate_limited


@dataclass
class Overload:
    """503 for some seconds from the first request that it sees."""

    seconds: float
    says_when: bool = False
    then: object = GOOD
    _ends: float | None = None

    def __call__(self, request):
        self._ends = self._ends or request.arrived + self.seconds
        left = self._ends - request.arrived
        return self.then if left <= 0 else overloaded(math.ceil(left) if self.says_when else None)


@dataclass
class RateLimit:
    """429 once it has let in `requests` within the last `seconds`."""

    requests: int
    seconds: float
    says_when: bool = False
    then: object = GOOD
    _let_in: deque = field(default_factory=deque)
    _guard: threading.Lock = field(default_factory=threading.Lock)

    def __call__(self, request):
        with self._guard:
            while self._let_in and self._let_in[0] + self.seconds <= request.arrived:
                self._let_in.popleft()
            if len(self._let_in) < self.requests:
                self._let_in.append(request.arrived)
                return self.then
            left = self._let_in[0] + self.seconds - request.arrived
        return rate_limited(math.ceil(left) if self.says_when else None)
