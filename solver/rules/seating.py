"""A round in entrants' numbers: what systems produce and the checker reads."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from pairwright.model.document import Round
from pairwright.model.history import Ints
from pairwright.solver.rules.position import Position


@dataclass(frozen=True, eq=False)
class Seating:
    games: Ints
    """A row for each game, in board order: White, then Black."""
    byes: list[int] = field(default_factory=list)
    """Pairing byes. A Swiss round has at most one."""
    resting: list[int] = field(default_factory=list)
    """Those whom a fixed schedule gives no game and no points."""

    def opponent_of(self, entrant: int) -> int | None:
        others = self.games[:, ::-1][self.games == entrant]
        return int(others[0]) if len(others) else None


def as_rows(pairs: Iterable[tuple[int, int]]) -> Ints:
    return np.array(list(pairs), dtype=np.int64).reshape(-1, 2)


def seating_of(position: Position, round: Round) -> Seating:
    index = position.history.index
    return Seating(
        games=as_rows((index[game.white], index[game.black]) for game in round.games),
        byes=[index[bye.player] for bye in round.byes if bye.kind == "pairing"],
    )


def higher_first(position: Position, games: Ints) -> Ints:
    a, b = games.T
    return np.where((position.place[a] < position.place[b])[:, None], games, games[:, ::-1])


def in_board_order(position: Position, games: Ints) -> Ints:
    """C.04.2 article 3.6: the higher score, the sum of scores, the higher-ranked one's seed."""
    a, b = games.T
    score = position.score
    higher = np.where(position.place[a] < position.place[b], a, b)
    return games[np.lexsort((higher, -(score[a] + score[b]), -score[higher]))]


def with_decisions(position: Position, pairs: Ints, bye: int | None) -> tuple[Ints, list[int]]:
    """Add the arbiter's forced pairs and forced bye to what the system chose for the others."""
    byes = [entrant for entrant in (bye, position.forced_bye) if entrant is not None]
    return np.vstack([pairs, as_rows(position.forced)]) if position.forced else pairs, byes
