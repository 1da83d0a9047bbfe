"""The rounds of an individual event."""

from pairwright.exports.trf.attendance import BYE_OF_MARK, Byes, add_requested_byes
from pairwright.exports.trf.games import games_of
from pairwright.exports.trf.players import BLANK, Cell, Crosstable
from pairwright.exports.trf.records import Fields, Report
from pairwright.model.document import Game, Tournament
from pairwright.model.history import history_of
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


def in_board_order(tournament: Tournament) -> Tournament:
    """A TRF has no tables, so a Swiss round gets the order in which it is posted (C.04.2, 3.6)."""
    if not tournament.is_swiss:
        return tournament
    history = history_of(tournament)
    rounds = [
        round.model_copy(update={"games": _by_score(round.games, history.index, scores)})
        for round, scores in zip(tournament.rounds, history.totals.tolist(), strict=False)
    ]
    return tournament.model_copy(update={"rounds": rounds})


def _by_score(games: list[Game], seeds: dict[str, int], scores: list[int]) -> list[Game]:
    def key(game: Game) -> tuple[int, int, int]:
        higher, lower = seeds[game.white], seeds[game.black]
        if (scores[lower], higher) > (scores[higher], lower):
            higher, lower = lower, higher
        return -scores[higher], -scores[lower], higher

    return sorted(games, key=key)


def _is_paired(column: tuple[Cell, ...]) -> bool:
    """A pairing bye alone is one given in advance, unless nobody is left to pair."""
    return any(cell.opponent for cell in column) or (
        BLANK not in column and any(cell.result == "U" for cell in column)
    )


def read_byes(table: Crosstable, rounds: list[list[Fields]], report: Report) -> Byes:
    byes: Byes = {}
    for player in table.values():
        for round, cell in enumerate(player.cells, 1):
            if not cell.opponent and cell.result in BYE_OF_MARK:
                byes[round, player.id] = BYE_OF_MARK[cell.result]
    add_requested_byes(byes, rounds, table, report)
    for player in table.values():
        for round, cell in enumerate(player.cells, 1):
            if not cell.opponent and cell != BLANK and (round, player.id) not in byes:
                meant = MEANT_BYE.get(cell.result, "Z")
                byes[round, player.id] = BYE_OF_MARK[meant]
                if cell.result:
                    report.note(BYE_READ_AS, player.line, mark=cell.result, bye=meant)
                else:
                    report.note(NO_RESULT, player.line)
    return byes
