"""The rounds of an individual event."""

import numpy as np

from pairwright.exports.trf.attendance import BYE_OF_MARK, Byes, add_requested_byes
from pairwright.exports.trf.games import games_of
from pairwright.exports.trf.players import BLANK, Cell, Crosstable
from pairwright.exports.trf.records import Fields, Report
from pairwright.model.document import Tournament
from pairwright.model.history import History
from pairwright.model.notices import Phrase

# What other programs write for a bye. bbpPairings takes `+` as the pairing bye too.
MEANT_BYE = {"+": "U", "1": "F", "W": "F", "=": "H", "D": "H"}

BYE_READ_AS = Phrase(
    "trf-bye-read-as", "Lines {lines}: {mark!r} without an opponent was read as the bye {bye}."
)
NO_RESULT = Phrase(
    "trf-no-result",
    "Lines {lines}: a round with neither opponent nor result was read as a zero bye, "
    "unless the total calls for more.",
)


def read_games(table: Crosstable, report: Report) -> list[list[Fields]]:
    """The games of each round paired. Later columns hold only byes booked in advance."""
    columns = list(zip(*(player.cells for player in table.values()), strict=True))
    while columns and not _is_paired(columns[-1]):
        columns.pop()
    return [list(games_of(table, round, report)) for round in range(1, len(columns) + 1)]


def in_board_order(history: History) -> Tournament:
    """A TRF has no tables, so a Swiss round gets the order in which it is posted (C.04.2, 3.6)."""
    tournament, index = history.tournament, history.index
    if not tournament.is_swiss or not history.rounds:
        return tournament
    score, seed = history.totals[:-1], np.arange(len(index))
    opposed = np.take_along_axis(score, history.opponent, axis=1)
    is_higher = (score > opposed) | ((score == opposed) & (seed < history.opponent))
    keys = (
        np.where(is_higher, seed, history.opponent),
        -(score + opposed),
        -np.maximum(score, opposed),
    )
    places = np.argsort(np.lexsort(keys)).tolist()
    # These lists were built a moment ago, and nothing else holds them.
    for round, place in zip(tournament.rounds, places, strict=False):
        round.games.sort(key=lambda game: place[index[game.white]])
    return tournament


def _is_paired(column: tuple[Cell, ...]) -> bool:
    """A pairing bye alone is one given in advance, unless nobody is left to pair."""
    return any(cell.opponent for cell in column) or (
        BLANK not in column and any(cell.result == "U" for cell in column)
    )


def read_byes(table: Crosstable, rounds: list[list[Fields]], report: Report) -> Byes:
    unopposed = [
        (round, player, cell.result)
        for player in table.values()
        for round, cell in enumerate(player.cells, 1)
        if not cell.opponent and cell != BLANK
    ]
    byes: Byes = {
        (round, player.id): BYE_OF_MARK[mark]
        for round, player, mark in unopposed
        if mark in BYE_OF_MARK
    }
    add_requested_byes(byes, rounds, table, report)
    for round, player, mark in unopposed:
        if (round, player.id) not in byes:
            meant = MEANT_BYE.get(mark, "Z")
            byes[round, player.id] = BYE_OF_MARK[meant]
            if mark:
                report.note(BYE_READ_AS, player.line, mark=mark, bye=meant)
            else:
                report.note(NO_RESULT, player.line)
    return byes
