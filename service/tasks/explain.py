"""Explain a round, and why two players do not meet."""

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.tables.analysis import accounts_table
from pairwright.model.analysis import Explanation
from pairwright.model.document.base import Id, RoundNumber
from pairwright.service.tasks.task import Output, SolvingOptions, TableFormat, Task, rendered
from pairwright.solver.analysis.explain import explain


class ExplainOptions(SolvingOptions):
    round: RoundNumber | None = Field(
        None, description="Left out: the next, or the last while it is played or ends the event."
    )
    player: Id | None = Field(None, description="Left out: everyone in the round.")
    against: Id | None = Field(None, description="Why does `player` not meet this one?")
    format: TableFormat = "json"


def _run(reading: Reading, options: ExplainOptions) -> Output:
    tournament = reading.tournament
    found = explain(
        tournament,
        round=options.round,
        player=options.player,
        against=options.against,
        solver=options.solver,
        time_limit=options.time_limit,
    )
    return rendered(
        reading,
        found,
        options.format,
        lambda: [accounts_table(tournament, found, language=options.language)],
    )


TASK = Task("Explain a round", ExplainOptions, _run, Explanation)
