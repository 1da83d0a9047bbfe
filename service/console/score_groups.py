"""A picture of one round: a bar for each score group, and an arc for the floats between two."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from pairwright.model.analysis import Comparison, Scorecard

ROW = 30
_WIDEST_BAR = 150
_ARC_REACH = 22
_FURTHEST_ARC = 110


@dataclass(frozen=True)
class Group:
    score: Fraction
    size: int
    y: int
    width: int
    has_bye: bool


@dataclass(frozen=True)
class Arc:
    top: int
    bottom: int
    reach: int
    pairs: list[tuple[str, str]]
    """Who floats down, and whom they meet."""


@dataclass(frozen=True)
class Picture:
    groups: list[Group]
    arcs: list[Arc]

    @property
    def height(self) -> int:
        return ROW * len(self.groups)


def picture_of(compared: Comparison, card: Scorecard) -> Picture:
    scores = compared.scores
    sizes = Counter(scores.values())
    row = {score: index for index, score in enumerate(sorted(sizes, reverse=True))}
    with_bye = {scores.get(bye.player) for bye in card.byes if bye.kind == "pairing"}
    largest = max(sizes.values(), default=1)
    groups = [
        Group(score, size, _middle(index), max(3, _WIDEST_BAR * size // largest), score in with_bye)
        for score, index in row.items()
        for size in [sizes[score]]
    ]
    floats: dict[tuple[int, int], list[tuple[str, str]]] = {}
    for game in card.games:
        if game.white in scores and game.black in scores:
            high, low = sorted((game.white, game.black), key=lambda id: row[scores[id]])
            if scores[high] != scores[low]:
                floats.setdefault((row[scores[high]], row[scores[low]]), []).append((high, low))
    arcs = [
        Arc(_middle(top) + 4, _middle(low) - 4, min(_ARC_REACH * (low - top), _FURTHEST_ARC), pairs)
        for (top, low), pairs in sorted(floats.items())
    ]
    return Picture(groups, arcs)


def _middle(row: int) -> int:
    return ROW * row + ROW // 2
