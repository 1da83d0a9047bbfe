"""Mend the last round with the fewest changes."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import N_, say
from pairwright.exports.tables import Table
from pairwright.exports.tables.analysis import moves_table, new_boards_table
from pairwright.model.analysis import Repair
from pairwright.model.document import Tournament
from pairwright.model.document.base import MAX_PLAYERS, TableNumber
from pairwright.model.errors import InvalidField
from pairwright.service.tasks.task import (
    Output,
    Parameters,
    Seconds,
    SolvingOptions,
    TableFormat,
    Task,
    Texts,
    as_text,
    rendered,
    split_at_commas,
)
from pairwright.solver.analysis.repair import repair


def _tables(given: Any) -> Any:
    """Numbers and ranges, such as `1-4,7`."""
    if not isinstance(parts := split_at_commas(given), list):
        return parts
    tables: dict[int | str, None] = {}
    for part in parts:
        ends = re.fullmatch(r"([0-9]{1,5}) ?- ?([0-9]{1,5})", part)
        span = range(int(ends[1]), int(ends[2]) + 1) if ends else None
        tables |= dict.fromkeys(span or [part])
        if len(tables) > MAX_PLAYERS:
            raise ValueError(N_("these are more tables than a round can have"))
    return list(tables)


class RepairRequest(Parameters):
    absent: Texts = Field([], description="Ids of those who have not come.")
    arrivals: Texts = Field([], description="Ids of those who are here, and not in the round.")
    locked: Annotated[list[TableNumber], BeforeValidator(_tables)] = Field(
        [], description="Tables where play has started, such as 1-4,7. A result locks one too."
    )
    apart: Texts = Field([], description="Ids, two by two, of those who must not meet.")
    time_limit: Seconds | None = Field(None, description="Seconds to search for a round.")


class RepairOptions(RepairRequest, SolvingOptions):
    format: TableFormat = "json"


def repair_with(tournament: Tournament, request: RepairRequest) -> Repair:
    known = {entrant.id for entrant in tournament.entrants}

    def ids(given: list[str]) -> list[str]:
        """Several may be given as one text, with commas between, unless that is an id."""
        return [id for text in given for id in ([text] if text in known else split_at_commas(text))]

    if len(apart := ids(request.apart)) % 2:
        raise InvalidField(field="apart", path="apart", reason=N_("name two for each pair"))
    return repair(
        tournament,
        absent=ids(request.absent),
        arrivals=ids(request.arrivals),
        locked=request.locked,
        apart=list(zip(apart[::2], apart[1::2], strict=True)),
        time_limit=request.time_limit,
    )


def show_repair(reading: Reading, found: Repair, options: RepairOptions) -> Output:
    language = options.language
    if options.format == "table" and not found.tell:
        return as_text(f"{say(found.summary, language)}\n", reading.warnings + found.warnings)

    def tables() -> list[Table]:
        told = moves_table(reading.tournament, found, language=language)
        boards = new_boards_table(reading.tournament, found, language=language)
        return [told, boards] if boards.rows and options.format != "csv" else [told]

    return rendered(reading, found, options.format, tables)


def _run(reading: Reading, options: RepairOptions) -> Output:
    return show_repair(reading, repair_with(reading.tournament, options), options)


TASK = Task("Repair the last round", RepairOptions, _run, Repair)
