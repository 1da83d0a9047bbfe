"""Print a sheet as a PDF."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from pairwright.exports.files import Reading
from pairwright.exports.pdf import SHEETS, print_sheet
from pairwright.model.document.base import MAX_PLAYERS, RoundNumber, Text
from pairwright.service.tasks.task import Codes, Options, Output, Task, as_output
from pairwright.solver import pair

SHEETS_OF_A_ROUND = ("pairings", "by-name", "slips", "match-sheets")


class PrintOptions(Options):
    sheet: str = Field("pairings", json_schema_extra={"enum": list(SHEETS)})
    round: RoundNumber | None = Field(
        None, description="Left out: the last round paired. The next round is paired for the sheet."
    )
    tiebreaks: Codes | None = None
    by: Text | None = Field(None, description="A label, for `standings` and `clubs`.")
    best: int = Field(4, ge=1, le=MAX_PLAYERS, description="Players who count for a club.")
    paper: Annotated[Literal["a4", "letter"], BeforeValidator(lambda v: str(v).lower())] = "a4"


def _run(reading: Reading, options: PrintOptions) -> Output:
    tournament, round = reading.titled, options.round
    paired = tournament.rounds_paired
    is_next = options.sheet in SHEETS_OF_A_ROUND and (round or max(paired, 1)) == paired + 1
    pairing = pair(tournament) if is_next else None
    written = print_sheet(
        tournament,
        options.sheet,
        round=None if pairing else round,
        pairing=pairing,
        tiebreaks=options.tiebreaks,
        by=options.by,
        best=options.best,
        paper=options.paper,
        language=options.language,
        draft=reading.is_draft and (round or paired) == paired,
    )
    return as_output(written, reading.warnings + (pairing.warnings if pairing else []))


TASK = Task("Print a sheet as a PDF", PrintOptions, _run)
