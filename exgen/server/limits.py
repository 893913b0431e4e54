"""How much one person, or one address that has not signed in, may ask of a server."""

import asyncio
import time
from collections.abc import Hashable
from dataclasses import dataclass, field

LARGEST_BODY = 1_000_000  # bytes
MOST_ANSWERS = 500  # in one request
MOST_WAITING = 32  # requests of one student


class Rate:
    """A token bucket for each key. It is used from the event loop alone, so it needs no lock."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._full_at: dict[Hashable, float] = {}
        self._swept = time.monotonic()

    def allows(self, key: Hashable) -> bool:
        now = time.monotonic()
        if now > self._swept + 60:
            self._full_at, self._swept = {key: at for key, at in self._full_at.items() if at > now}, now
        full_at = max(self._full_at.get(key, now), now) + 1 / self.per_second
        if (full_at - now) * self.per_second > self.burst:
            return False
        self._full_at[key] = full_at
        return True


@dataclass(slots=True)
class Turns:
    """One student's requests run one at a time, so that nobody holds more than one thread or worker."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0


@dataclass(frozen=True, slots=True)
class Limits:
    """Whoever is signed in is counted as a person, since a whole class may sit behind one address."""

    student: Rate = field(default_factory=lambda: Rate(200, 10))
    staff: Rate = field(default_factory=lambda: Rate(2000, 200))
    public: Rate = field(default_factory=lambda: Rate(10_000, 300))  # by address: a lecture hall arriving from an LMS
    failures: Rate = field(default_factory=lambda: Rate(300, 5))  # by address; never asked of a token that works
    turns: dict[str, Turns] = field(default_factory=dict)
