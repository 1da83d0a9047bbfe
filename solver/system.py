"""What a pairing system provides, and where each one lives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module

from pairwright.model.document import SystemName
from pairwright.model.history import History, Ints
from pairwright.model.notices import Notice
from pairwright.model.pairing import SolverName, Status
from pairwright.solver.position import Position, position_before
from pairwright.solver.rules import Rules
from pairwright.solver.seating import Seating

# Imported on first use, so that a Dutch round never waits for CP-SAT to load.
_MODULES: dict[SystemName, str] = {
    "weighted": "weighted.system",
    "dutch": "dutch.system",
    "mcmahon": "mcmahon.system",
    "team-swiss": "team_swiss.system",
    "round-robin": "schedules.round_robin",
    "knockout": "schedules.knockout",
    "double-elimination": "schedules.knockout",
}


@dataclass(frozen=True)
class Search:
    """How to look for the round. Without a time limit it never changes which one is best."""

    solver: SolverName = "cpsat"
    time_limit: float | None = None


@dataclass(frozen=True, eq=False)
class Solution:
    seating: Seating
    criteria: dict[str, int]
    status: Status = "optimal"
    bound: dict[str, int] | None = None
    warnings: list[Notice] = field(default_factory=list)


@dataclass(frozen=True)
class Shortfall:
    """The first criterion on which one round is worse than another, and for whom."""

    criterion: str
    entrants: list[int]
    reasons: list[Notice]


@dataclass(frozen=True)
class System:
    rules: Callable[[Position], Rules]
    solve: Callable[[Position, Rules, Search], Solution]
    """The whole round, forced pairs included, with colours and in board order."""
    measure: Callable[[Position, Seating], dict[str, int]]
    """Each criterion's value for any round, highest priority first."""
    shortfall: Callable[[Position, Seating, Seating], Shortfall | None]
    """Where the first round is worse than the second. None if its pairs are no worse."""
    totals: Callable[[History], Ints] = lambda history: history.totals
    """The running score by which it pairs, laid out as `History.totals`."""

    def position(self, history: History, round: int | None = None) -> Position:
        return position_before(history, round, self.totals)


def system_named(name: SystemName) -> System:
    system: System = import_module(f"pairwright.solver.systems.{_MODULES[name]}").SYSTEM
    return system
