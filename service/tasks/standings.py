"""Rank the entrants, or their clubs, or the players of each board."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from pairwright.exports.files import Reading
from pairwright.exports.tables import (
    Table,
    boards_table,
    category_tables,
    clubs_table,
    crosstable,
    standings_table,
)
from pairwright.exports.tables.standings import categories_table
from pairwright.exports.tables.working import working_table
from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS, SystemName, Tournament
from pairwright.model.document.base import Text
from pairwright.model.standings import (
    BoardTable,
    ClubTable,
    Standings,
    board_table,
    club_table,
    standings,
)
from pairwright.service.tasks.task import Codes, Options, Output, TableFormat, Task, rendered

# A query string holds only text.
_Edition = Annotated[
    Literal[2024, 2026], BeforeValidator(lambda v: {"2024": 2024, "2026": 2026}.get(str(v), v))
]


class StandingsOptions(Options):
    round: int | None = Field(None, ge=0, le=MAX_ROUNDS, description="Left out: the last paired.")
    tiebreaks: Codes | None = Field(None, description="Codes such as BH/C1,BH,SB, or a preset.")
    edition: _Edition | None = Field(None, description="Of FIDE's tie-break rules.")
    ties: Literal["shared", "lots"] | None = None
    working: bool = Field(False, description="Show what each round brought to each tie-break.")
    table: Literal["crosstable", "clubs", "boards", "players"] | None = Field(
        None, description="`boards` and `players` are for team events."
    )
    by: Text | None = Field(None, description="A label: a table for each of its values.")
    best: int = Field(4, ge=1, le=MAX_PLAYERS, description="Players who count for a club.")
    system: SystemName | None = Field(None, description="Left out: the file's.")
    format: TableFormat = "json"


def _run(reading: Reading, options: StandingsOptions) -> Output:
    tournament, round, language = reading.tournament, options.round, options.language
    if options.table == "clubs":
        by, best = options.by or "club", options.best
        clubs = club_table(tournament, best=best, by=by, round=round, tiebreaks=options.tiebreaks)
        return rendered(
            reading,
            clubs,
            options.format,
            lambda: [clubs_table(clubs, language=language)],
            language=language,
        )
    if options.table == "boards":
        boards = board_table(tournament, round=round)
        return rendered(
            reading,
            boards,
            options.format,
            lambda: [boards_table(boards, language=language)],
            language=language,
        )
    ranked = standings(
        tournament,
        round=round,
        tiebreaks=options.tiebreaks,
        edition=options.edition,
        ties=options.ties,
        working=options.working,
        results=options.table == "crosstable",
        by=options.by,
        players=options.table == "players",
    )
    return rendered(
        reading,
        ranked,
        options.format,
        lambda: _tables(tournament, ranked, options),
        language=language,
    )


def _tables(tournament: Tournament, ranked: Standings, options: StandingsOptions) -> list[Table]:
    """A CSV file holds one table: the working stands for the standings, and categories join."""
    language, is_csv = options.language, options.format == "csv"
    tables = []
    if options.table == "crosstable":
        tables.append(crosstable(tournament, ranked, language=language))
    if ranked.categories and is_csv:
        tables.append(categories_table(ranked, language=language))
    else:
        tables += category_tables(ranked, language=language)
    if not tables and not (options.working and is_csv):
        tables.append(standings_table(ranked, language=language))
    if options.working:
        tables.append(working_table(ranked, language=language))
    return tables


TASK = Task("Rank the players or teams", StandingsOptions, _run, Standings | ClubTable | BoardTable)
