"""What the benchmarks share: timing, peers, and the figures that they report."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Figure:
    """One measurement, with a peer's from the same run where there is one."""

    topic: str
    case: str
    value: float
    unit: str = "s"
    players: int | None = None
    peer: str = ""
    peer_value: float | None = None

    @property
    def times_better(self) -> float | None:
        """Rates, whose unit ends in "/s", are better when higher; all else when lower."""
        if not self.peer_value or not self.value:
            return None
        ratio = self.peer_value / self.value
        return 1 / ratio if self.unit.endswith("/s") else ratio

    def cells(self) -> list[str]:
        ratio = self.times_better
        peer = (
            "" if self.peer_value is None else f"{self.peer} {_amount(self.peer_value, self.unit)}"
        )
        return [
            self.topic,
            self.case,
            "" if self.players is None else f"{self.players:,}",
            _amount(self.value, self.unit),
            peer,
            "" if ratio is None else f"{_amount(ratio, '')}×",
        ]


def _amount(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}".strip() if value >= 100 else f"{value:.3g} {unit}".strip()


def markdown(figures: Sequence[Figure]) -> str:
    rows = [["Topic", "Case", "Players", "Pairwright", "Peer", "Ratio"], ["---"] * 6]
    rows += [figure.cells() for figure in figures]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def report(figures: Sequence[Figure]) -> None:
    print(markdown(figures), end="")


def cpu_seconds() -> float:
    """CPU time of this process and of the children that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def best_of(
    work: Callable[[], object], repeats: int = 3, clock: Callable[[], float] = cpu_seconds
) -> float:
    """The least time of several runs. The first run warms up, unless it is the only one."""
    timings = []
    for _ in range(repeats):
        start = clock()
        work()
        timings.append(clock() - start)
    return min(timings)


def process_seconds(command: Sequence[str | Path], repeats: int = 3) -> float:
    """Wall time of a whole process, start-up included."""
    return best_of(
        lambda: subprocess.run(command, check=True, capture_output=True), repeats, time.perf_counter
    )


def pairwright_command(name: str = "pairwright") -> Path:
    return Path(sys.executable).with_name(name)


def bbp() -> Path | None:
    """bbpPairings, if PAIRWRIGHT_BBP gives the path of its executable."""
    path = os.environ.get("PAIRWRIGHT_BBP")
    return Path(path) if path else None


def reference() -> Path:
    """The reference events: PAIRWRIGHT_REFERENCE, or the folder that the tests use."""
    folder = Path(os.environ.get("PAIRWRIGHT_REFERENCE") or ROOT.parent / "shared" / "reference")
    if not folder.is_dir():
        sys.exit("This benchmark needs the reference events. Set PAIRWRIGHT_REFERENCE.")
    return folder
