"""The time limit of one search."""

from time import monotonic


class Expired(Exception):
    """The time is up. The search answers with the best that it has."""


class Clock:
    def __init__(self, seconds: float | None) -> None:
        self.seconds = seconds
        self._start = monotonic()

    def left(self) -> float | None:
        """Seconds, or None without a limit. Raises `Expired` once there are none."""
        if self.seconds is None:
            return None
        if (left := self.seconds - (monotonic() - self._start)) <= 0:
            raise Expired
        return left
