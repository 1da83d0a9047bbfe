"""Show a paired round as it stands, without pairing anything."""

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.tables import by_name_table, pairing_table
from pairwright.model.document import Round
from pairwright.model.document.base import RoundNumber
from pairwright.model.edits.base import paired_round
from pairwright.model.notices import Notice
from pairwright.model.version import Answer
from pairwright.service.tasks.task import Options, Output, TableFormat, Task, rendered


class PairingsOptions(Options):
    round: RoundNumber | None = Field(None, description="Left out: the last round paired.")
    by_name: bool = Field(False, description="In a table, a row for each player.")
    format: TableFormat = "json"


class KeptRound(Round, Answer):
    round: int
    warnings: list[Notice]


def _run(reading: Reading, options: PairingsOptions) -> Output:
    tournament = reading.tournament
    number = paired_round(tournament, options.round)
    kept = KeptRound(round=number, warnings=[], **dict(tournament.rounds[number - 1]))
    table = by_name_table if options.by_name else pairing_table
    return rendered(
        reading,
        kept,
        options.format,
        lambda: [table(tournament, number, language=options.language)],
        language=options.language,
    )


TASK = Task("Show a round as it stands", PairingsOptions, _run, KeptRound)
