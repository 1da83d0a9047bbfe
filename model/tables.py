"""Table numbers. They never alter who plays whom."""

from collections.abc import Collection, Iterator, Sequence

from pairwright.model.document import Game, Tournament
from pairwright.model.document.base import MAX_TABLE
from pairwright.model.errors import RoundNotFinished
from pairwright.model.notices import Notice, Phrase, Refusal

TABLE_NOT_USED = Phrase(
    "fixed-table-not-used", "{player} has table {fixed} fixed, but plays at table {table}."
)


class TooFewTables(Refusal):
    code = "too-few-tables"
    message = "Tables {first} to {last} are too few for {games} games. Allow more tables."


def number_tables(
    tournament: Tournament, games: Sequence[Game], taken: Collection[int] = ()
) -> tuple[list[Game], list[Notice]]:
    """The games, each at its table from `table_numbers`."""
    seats = [(game.white, game.black, game.table) for game in games]
    tables, warnings = table_numbers(tournament, seats, taken)
    numbered = zip(games, tables, strict=True)
    return [game.model_copy(update={"table": table}) for game, table in numbered], warnings


def table_numbers(
    tournament: Tournament,
    games: Sequence[tuple[str, str, int | None]],
    taken: Collection[int] = (),
) -> tuple[list[int], list[Notice]]:
    """For White, Black and any table so far: one that no other game has, nor another section.

    A number that a game already has comes first, then a table fixed to a player, then the
    plan's numbers in board order.
    """
    fixed = {entrant.id: entrant for entrant in tournament.entrants if entrant.table}
    tables: dict[int, int] = {}
    used = set(taken)
    wishes = [(board, table) for board, (_, _, table) in enumerate(games) if table]
    sitting = [
        (board, fixed[id])
        for board, game in enumerate(games if fixed else ())
        for id in game[:2]
        if id in fixed
    ]
    for board, table in wishes + [(board, entrant.table or 0) for board, entrant in sitting]:
        if board not in tables and table not in used:
            tables[board] = table
            used.add(table)
    free = _free_tables(tournament, used, len(games))
    numbers = [tables.get(board) or next(free) for board in range(len(games))]
    warnings = [
        TABLE_NOT_USED(player=entrant.shown_name, fixed=entrant.table, table=numbers[board])
        for board, entrant in sitting
        if entrant.table != numbers[board]
    ]
    return numbers, warnings


def _free_tables(tournament: Tournament, used: set[int], games: int) -> Iterator[int]:
    plan = tournament.tables
    last = plan.last or MAX_TABLE
    closed = used.union(plan.excluded)
    yield from (table for table in range(plan.first, last + 1) if table not in closed)
    raise TooFewTables(field="tables", first=plan.first, last=last, games=games)


def open_tables(tournament: Tournament, round: int) -> list[int]:
    """The tables of a paired round whose game or match has no result yet."""
    games = tournament.rounds[round - 1].numbered_games
    return sorted(game.table or 0 for game in games if not is_over(game))


def is_over(game: Game) -> bool:
    return game.result is not None or bool(game.boards and all(b.result for b in game.boards))


def round_not_finished(tournament: Tournament, round: int) -> RoundNotFinished:
    """The refusal to pair on from a round that has open tables."""
    tables = open_tables(tournament, round)
    index = tournament.rounds[round - 1].tables.index(tables[0])
    field = f"rounds[{round - 1}].games[{index}].result"
    return RoundNotFinished(field=field, round=round, table=tables[0], tables=tables)
