"""What a hard rule is. It is stated once, and serves the engines, the checker and explanations."""

from collections.abc import Callable
from dataclasses import dataclass

from pairwright.model.document.pairing_rules import PairingRules
from pairwright.model.history import Flags
from pairwright.model.notices import Notice
from pairwright.solver.engines.problem import PairTest
from pairwright.solver.rules.position import Position


@dataclass(frozen=True)
class Relaxation:
    """A change of the settings that makes a rule give way, and how to say it."""

    change: Callable[[PairingRules], PairingRules]
    step: Notice


@dataclass(frozen=True, eq=False)
class PairRule:
    """Removes pairs. Entrants are numbered by seed."""

    name: str
    title: Notice
    forbids: PairTest
    """It broadcasts: it takes two lists, or a column and a row. Their order does not matter."""
    explain: Callable[[int, int], Notice]
    explain_all: Callable[[int, list[int]], Notice]
    """Why one entrant may meet none of these."""
    gravity: int = 1
    """Of equally many exceptions to the rules, those of least gravity are proposed."""
    relaxation: Callable[[], Relaxation] | None = None
    explain_shortage: Callable[[list[int], int], Notice | None] = lambda left_over, games: None
    """Words of its own for a round that it alone leaves so many games short."""
    ahead: Callable[[bool], PairTest | None] | None = None
    """For a rule that results affect: what to assume of it in a later round, if they turn out
    well (True) or badly. None is to assume nothing."""


@dataclass(frozen=True, eq=False)
class ByeRule:
    """Keeps entrants from the pairing bye."""

    name: str
    title: Notice
    bars: Flags
    explain: Callable[[int], Notice]
    """Of one who has the bye all the same."""
    explain_all: Callable[[list[int]], Notice]
    is_foreseeable: bool = True
    """Whoever it bars now, it bars in a later round whatever the results."""


def about(position: Position, a: int, b: int) -> dict[str, object]:
    """The parameters that every notice about a pair has."""
    ids = position.history.ids([a, b])
    return {"first": position.name(a), "second": position.name(b), "ids": ids}


def who(position: Position, entrant: int) -> dict[str, object]:
    """The parameters that every notice about one entrant has."""
    return {"player": position.name(entrant), "ids": position.history.ids([entrant])}


def those(position: Position, entrants: list[int]) -> dict[str, object]:
    """The parameters that every notice about several entrants has."""
    return {"players": position.history.names(entrants), "ids": position.history.ids(entrants)}


def against_all(position: Position, entrant: int, others: list[int]) -> dict[str, object]:
    return those(position, others) | {
        "player": position.name(entrant),
        "ids": position.history.ids([entrant, *others]),
    }
