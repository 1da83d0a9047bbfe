"""Check title norms."""

from dataclasses import replace

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import say
from pairwright.exports.tables import Table
from pairwright.exports.tables.norms import norms_table, working_tables
from pairwright.model.document import MAX_ROUNDS
from pairwright.model.document.base import Id
from pairwright.model.norms import Norms, norms
from pairwright.service.tasks.task import Options, Output, Paper, TableFormat, Task, rendered


class NormsOptions(Options):
    round: int | None = Field(None, ge=0, le=MAX_ROUNDS, description="Left out: the last paired.")
    player: Id | None = Field(None, description="An id. Shows that player, with the working.")
    everyone: bool = Field(False, description="List those who are far from a norm too.")
    working: bool = Field(False, description="Show conditions and games. JSON always has them.")
    format: TableFormat = "json"
    paper: Paper = "a4"


def _run(reading: Reading, options: NormsOptions) -> Output:
    found = norms(
        reading.tournament, round=options.round, player=options.player, everyone=options.everyone
    )
    language, format = options.language, options.format

    def tables() -> list[Table]:
        with_working = options.working or (options.player and format != "csv")
        working = working_tables(found, language=language) if with_working else []
        table = norms_table(found, language=language)
        if format == "pdf":
            # Whoever is handed the sheet never sees the warnings.
            table = replace(
                table, notes=[*table.notes, *(say(w, language) for w in found.warnings)]
            )
        return [table, *working]

    return rendered(reading, found, format, tables, language=language, paper=options.paper)


TASK = Task("Check title norms", NormsOptions, _run, Norms)
