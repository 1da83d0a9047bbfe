"""Work out rating changes."""

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.tables import ratings_table
from pairwright.exports.tables.working import rated_games_table
from pairwright.model.document import MAX_ROUNDS
from pairwright.model.document.standings_rules import RatingMethod
from pairwright.model.rating_changes import RatingChanges, rating_changes
from pairwright.service.tasks.task import Options, Output, TableFormat, Task, rendered


class RatingsOptions(Options):
    round: int | None = Field(None, ge=0, le=MAX_ROUNDS, description="Left out: the last paired.")
    method: RatingMethod | None = Field(None, description="Left out: the file's.")
    k_factor: int | None = Field(None, ge=1, le=200, description="For those without their own.")
    games: bool = Field(False, description="In a table, a row for each game. JSON always has them.")
    format: TableFormat = "json"


def _run(reading: Reading, options: RatingsOptions) -> Output:
    changes = rating_changes(
        reading.tournament, round=options.round, method=options.method, k_factor=options.k_factor
    )
    table = rated_games_table if options.games else ratings_table
    return rendered(
        reading,
        changes,
        options.format,
        lambda: [table(changes, language=options.language)],
        language=options.language,
    )


TASK = Task("Work out rating changes", RatingsOptions, _run, RatingChanges)
