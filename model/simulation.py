"""What a simulation assumes, and what it answers."""

from pydantic import Field

from pairwright.model.document import Part, SystemName
from pairwright.model.games import Sides
from pairwright.model.notices import Notice
from pairwright.model.version import Answer

MEASURES = (
    *("kendall", "kendall_gain", "strongest_wins", "tie_for_first", "score_gap", "floats"),
    *("colour_faults", "rating_gap", "dead_end"),
)


class Chance(Part):
    """The model of results: Rao and Kupper's, which is Elo's curve with a margin for draws."""

    rating_error: float = Field(description="Standard deviation of true strength about a rating.")
    draws: float = Field(description="The share of games between equals that are drawn.")
    white_advantage: float = Field(description="In rating points.")


class Estimate(Part):
    mean: float
    low: float = Field(description="With `high`, the 95% interval of the mean.")
    high: float
    deviation: float = Field(description="The standard deviation from one event to the next.")


class SimulatedCandidate(Part):
    name: str
    system: SystemName
    rounds: int = Field(description="The most that an event had.")
    measures: dict[str, Estimate] = Field(
        description="kendall, kendall_gain (over the first candidate), strongest_wins, "
        "tie_for_first, score_gap, floats, colour_faults, rating_gap, dead_end, then each of the "
        "callers' rules under its name."
    )
    dead_ends: list[Estimate] = Field(description="The chance of one by round 1, 2 and so on.")


class Simulation(Answer):
    entrants: int
    events: int
    seed: int
    sides: Sides
    chance: Chance
    rules: dict[str, str] = Field(description="Each caller's rule among the measures: its kind.")
    candidates: list[SimulatedCandidate]
    warnings: list[Notice]
