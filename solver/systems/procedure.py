"""What a pairing system provides: the model of a round, and the procedure that solves it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field

from pairwright.model.history import History, Ints
from pairwright.model.notices import Notice
from pairwright.model.pairing import Method, SolverName, Status
from pairwright.model.verdicts import Measure
from pairwright.solver.rules.colours import Preferences, preferences
from pairwright.solver.rules.criterion import Topic
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating

Values = dict[str, int | float]


@dataclass(frozen=True)
class Search:
    """How to look for the round. Without a time limit it never changes which one is best."""

    solver: SolverName = "auto"
    time_limit: float | None = None


@dataclass(frozen=True, eq=False)
class Solution:
    seating: Seating
    criteria: Values
    method: list[Method]
    status: Status = "optimal"
    bound: Values | None = None
    warnings: list[Notice] = field(default_factory=list)


@dataclass(frozen=True)
class Shortfall:
    """The first criterion on which one round is worse than another, and for whom."""

    criterion: str
    entrants: list[int]
    reasons: list[Notice]
    topic: Topic | None = None


@dataclass(frozen=True)
class PairedBracket:
    """One bracket of a round. Players are entrants' numbers, by rank; the score is in units."""

    score: int
    residents: list[int]
    moved_down: list[int]
    downfloaters: list[int]
    upfloaters: list[int] = field(default_factory=list)


class Procedure(ABC):
    """Finds the round of one model, judges any other, and says what it went by."""

    bye_is_a_float = False

    def __init__(self, model: RoundModel) -> None:
        self.model, self.position = model, model.position

    @abstractmethod
    def solve(self, search: Search) -> Solution:
        """The whole round, forced pairs included, with colours and in board order."""

    def seating(self, search: Search) -> Seating:
        """The round that `solve` gives, for a caller who needs no figures and no warnings."""
        return self.solve(search).seating

    @abstractmethod
    def measure(self, seating: Seating) -> Values:
        """Each criterion's value for any round, highest priority first."""

    @abstractmethod
    def shortfall(self, worse: Seating, better: Seating) -> Shortfall | None:
        """Where the first round is worse than the second. None if its pairs are no worse."""

    @abstractmethod
    def measures(self) -> list[Measure]:
        """Every criterion that `measure` or `shortfall` may name, highest priority first."""

    def title(self, criterion: str) -> Notice:
        return next(each.title for each in self.measures() if each.name == criterion)

    def preferences(self) -> Preferences:
        return preferences(self.position)

    def floats(self) -> Ints:
        """By earlier round and entrant: `DOWN`, `UP` or 0."""
        return self.position.floats

    def brackets(self, seating: Seating) -> list[PairedBracket]:
        return []

    def remarks(self, seating: Seating, entrant: int) -> list[Notice]:
        """Whatever else it knew of one entrant."""
        return []

    def explain_order(
        self, own: Seating, other: Seating, loss: Shortfall, entrant: int
    ) -> Notice | None:
        """Where `other` loses only by an order, such as seeding: how that bears on this entrant."""
        return None

    def explain_colour(self, denied: int, granted: int) -> Notice | None:
        """Why, of two who are due one colour, the second has it."""
        return self.model.explain_colour(self.position, denied, granted)


@dataclass(frozen=True)
class System:
    model: Callable[[Position], RoundModel]
    procedure: Callable[[RoundModel], Procedure]
    totals: Callable[[History], Ints] = lambda history: history.totals
    """The running score by which it pairs, laid out as `History.totals`."""
