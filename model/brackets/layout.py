"""The empty bracket: which matches there are, and where each takes its two entrants from."""

from dataclasses import dataclass
from typing import Literal

Side = Literal["winners", "third-place", "losers", "grand-final", "reset"]


@dataclass(frozen=True, slots=True)
class Source:
    """A seed number, or the winner or the loser of the match with that number."""

    kind: Literal["seed", "winner", "loser"]
    number: int


@dataclass(frozen=True, slots=True)
class Fixture:
    number: int
    """From 1, in the order of play."""
    side: Side
    column: int
    """From 1, within its side. A column's fixtures are listed from top to bottom."""
    stage: int
    """From 1. The fixtures of a stage share a round."""
    sources: tuple[Source, Source]


def bracket_size(entrants: int) -> int:
    """The power of two that holds so many."""
    return max(2, 1 << (entrants - 1).bit_length())


def seed_lines(size: int) -> list[int]:
    """Seeds from top to bottom: 1 8 4 5 2 7 3 6. The better two seeds are, the later they meet."""
    lines = [1]
    while len(lines) < size:
        total = 2 * len(lines) + 1
        lines = [seed for line in lines for seed in (line, total - line)]
    return lines


def knockout(size: int, *, third_place: bool) -> list[Fixture]:
    plan = _Plan()
    columns = [plan.first_column(size)]
    while len(columns[-1]) > 1:
        columns.append(plan.add("winners", len(columns) + 1, _winners(columns[-1])))
    if third_place and len(columns) > 1:
        plan.add("third-place", len(columns), _losers(columns[-2]))
    return plan.fixtures


def double_elimination(size: int, *, reset: bool) -> list[Fixture]:
    """On the losers' side, survivors meet each other and those who drop down in turn."""
    plan = _Plan()
    upper = [plan.first_column(size)]
    survivors = _losers(upper[0])
    stage = 1
    while len(survivors) > 1:
        for takes_drops in (False, True):
            stage += 1
            if len(upper[-1]) > 1:
                upper.append(plan.add("winners", stage, _winners(upper[-1])))
            if takes_drops:
                drops = _crossed(_losers(upper[stage // 2]), stage // 2)
                survivors = [s for pair in zip(drops, survivors, strict=True) for s in pair]
            survivors = _winners(plan.add("losers", stage, survivors))
    final = plan.add("grand-final", stage + 1, _winners(upper[-1]) + survivors)
    if reset:
        plan.add("reset", stage + 2, _losers(final) + _winners(final))
    return plan.fixtures


class _Plan:
    def __init__(self) -> None:
        self.fixtures: list[Fixture] = []
        self._columns: dict[Side, int] = {}

    def first_column(self, size: int) -> list[Fixture]:
        return self.add("winners", 1, [Source("seed", seed) for seed in seed_lines(size)])

    def add(self, side: Side, stage: int, sources: list[Source]) -> list[Fixture]:
        """A column in which neighbours in `sources` meet."""
        column = self._columns[side] = self._columns.get(side, 0) + 1
        pairs = enumerate(zip(sources[::2], sources[1::2], strict=True), len(self.fixtures) + 1)
        added = [Fixture(number, side, column, stage, pair) for number, pair in pairs]
        self.fixtures += added
        return added


def _crossed(drops: list[Source], wave: int) -> list[Source]:
    """Each wave lands far from those whom it has just beaten, which delays rematches."""
    half = len(drops) // 2
    if wave % 4 in (1, 2):
        drops = drops[::-1]
    return drops[half:] + drops[:half] if wave % 4 in (2, 3) else drops


def _winners(column: list[Fixture]) -> list[Source]:
    return [Source("winner", fixture.number) for fixture in column]


def _losers(column: list[Fixture]) -> list[Source]:
    return [Source("loser", fixture.number) for fixture in column]
