"""One call of the engines: its time limit, and the methods that have run."""

from time import monotonic

from pairwright.model.pairing import Method


class Expired(Exception):
    """The time is up. The search answers with the best that it has."""


class Run:
    def __init__(self, seconds: float | None) -> None:
        self.seconds = seconds
        self.methods: list[Method] = []
        """In the order in which each first ran."""
        self._start = monotonic()

    def left(self) -> float | None:
        """Seconds, or None without a limit. Raises `Expired` once there are none."""
        if self.seconds is None:
            return None
        if (left := self.seconds - (monotonic() - self._start)) <= 0:
            raise Expired
        return left

    def has(self, seconds: float) -> bool:
        return self.seconds is None or monotonic() - self._start + seconds < self.seconds

    def has_used(self, part: float) -> bool:
        """Of the time limit."""
        return self.seconds is not None and not self.has((1 - part) * self.seconds)

    def uses(self, method: Method) -> None:
        if method not in self.methods:
            self.methods.append(method)
