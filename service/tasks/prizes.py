"""Award the prizes."""

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import say, translator
from pairwright.exports.pdf import print_document
from pairwright.exports.tables.prizes import ceremony_tables, prizes_table
from pairwright.exports.tables.standings import titled
from pairwright.model.document import MAX_ROUNDS
from pairwright.model.prizes import Prizes, prizes
from pairwright.service.tasks.task import (
    Options,
    Output,
    Paper,
    TableFormat,
    Task,
    as_output,
    rendered,
)


class PrizesOptions(Options):
    round: int | None = Field(None, ge=0, le=MAX_ROUNDS, description="Left out: the last paired.")
    format: TableFormat = Field("json", description="The PDF is the sheet for the ceremony.")
    paper: Paper = "a4"


def _run(reading: Reading, options: PrizesOptions) -> Output:
    awarded, language = prizes(reading.tournament, round=options.round), options.language
    if options.format != "pdf":
        return rendered(
            reading, awarded, options.format, lambda: [prizes_table(awarded, language=language)]
        )
    _ = translator(language)
    doubts = [say(warning, language) for warning in awarded.warnings if awarded.provisional]
    sheet = print_document(
        reading.titled.name,
        [*doubts, *ceremony_tables(awarded, language=language)],
        title=titled(_("Prize-giving"), awarded, _),
        paper=options.paper,
        language=language,
    )
    return as_output(sheet, reading.warnings + awarded.warnings)


TASK = Task("Award the prizes", PrizesOptions, _run, Prizes)
