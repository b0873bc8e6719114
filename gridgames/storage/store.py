"""What the site needs of a store, and how a failing one is kept from stalling the site."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

from limits.storage import Storage

Rows = Mapping[str, bytes | None]  # by name; None is a row that is not there


class StoreDown(Exception):
    """The store did not answer, or would not write. The text is safe to log."""


class LostRace(Exception):
    """Someone else wrote first, so the change must be read and worked out again."""


class Limit(NamedTuple):
    """The most rows whose names start with a prefix."""

    prefix: str
    most: int


class Store(ABC):
    """Bytes by key, and groups of named rows that many can write to at once.

    Every method answers or raises StoreDown within about a second.
    """

    # Where the `limits` library counts new players.
    counters: Storage

    def __init__(self, *faults: type[Exception]) -> None:
        # Apart, because a locked or full store still reads.
        self.reading = CircuitBreaker(faults)
        self.writing = CircuitBreaker(faults)
        self.counting = CircuitBreaker(faults)

    @abstractmethod
    def read(self, key: str) -> bytes | None: ...

    @abstractmethod
    def swap(self, key: str, old: bytes | None, new: bytes, lifetime: int) -> bool:
        """Write `new` only if the key still holds `old`, and say whether it did.

        The value expires after `lifetime` seconds.
        """

    @abstractmethod
    def take(self, key: str) -> bytes | None:
        """Read and delete in one step, so that only one caller ever gets the value."""

    @abstractmethod
    def read_rows(self, group: str, *names: str) -> dict[str, bytes]:
        """Those that are there, as of one moment. With no names, all of them."""

    @abstractmethod
    def read_prefixed(self, group: str, prefix: str) -> dict[str, bytes]:
        """The rows whose names start so, as of one moment. The group's others cost nothing."""

    @abstractmethod
    def count_rows(self, group: str, prefix: str) -> int: ...

    @abstractmethod
    def swap_rows(
        self, group: str, old: Rows, new: Rows, *, lifetime: int = 0, limit: Limit | None = None
    ) -> bool:
        """Write all of `new` only if all of `old` still holds, and say whether it did.

        A `lifetime` makes the group or renews it, and its rows expire together. Nothing is
        written if the group has reached the `limit`.
        """

    @abstractmethod
    def delete_rows(self, group: str) -> None: ...

    @abstractmethod
    def check(self) -> None:
        """Prove that a write would work, and leave nothing behind."""

    @abstractmethod
    def close(self) -> None: ...


class CircuitBreaker:
    """After a fault, one caller at a time tries the store and the rest fail at once.

    Otherwise every server thread would sit out the timeout, and even replays would queue.
    """

    def __init__(self, faults: tuple[type[Exception], ...]) -> None:
        self._faults = faults
        self._fault = ""
        self._trial = Lock()

    @contextmanager
    def __call__(self, key: str = "") -> Iterator[None]:
        is_trial = bool(fault := self._fault)
        if is_trial and not self._trial.acquire(blocking=False):
            raise StoreDown(fault)
        try:
            yield
            self._fault = ""
        except self._faults as error:
            # A driver may quote the key, and the key holds the session's id.
            text = str(error).replace(key, "[key]") if key else str(error)
            self._fault = fault = " ".join([f"{type(error).__name__}:", *text.split()])
            raise StoreDown(fault) from None
        finally:
            if is_trial:
                self._trial.release()


def name_range(prefix: str) -> tuple[str, str]:
    """The first name with this prefix, and the first after them all."""
    return prefix, prefix[:-1] + chr(ord(prefix[-1]) + 1)
