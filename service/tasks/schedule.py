"""List every round of a round robin."""

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import translator
from pairwright.exports.tables import Column, Table, Worded
from pairwright.model.berger import schedule_of
from pairwright.model.document import Part, Round, Tournament
from pairwright.model.notices import Notice, Refusal
from pairwright.service.tasks.task import Options, Output, TableFormat, Task, rendered


class NoSchedule(Refusal):
    code = "no-schedule"
    message = "Only a round robin has its rounds in advance, and this event's system is {system}."


class ScheduleOptions(Options):
    format: TableFormat = "json"


class WholeSchedule(Part):
    rounds: list[Round] = Field(description="Without results. A rest round is a zero bye.")
    warnings: list[Notice]


def _run(reading: Reading, options: ScheduleOptions) -> Output:
    tournament = reading.tournament
    if tournament.system != "round-robin":
        raise NoSchedule(field="system", system=tournament.system)
    whole = WholeSchedule(rounds=schedule_of(tournament).rounds(), warnings=[])
    return rendered(reading, whole, options.format, lambda: [_table(tournament, whole, options)])


def _table(tournament: Tournament, whole: WholeSchedule, options: Options) -> Table:
    _ = translator(options.language)
    named = {entrant.id: Worded(entrant.id, entrant.shown_name) for entrant in tournament.entrants}
    columns = [
        Column("round", _("Round"), "code", strong=True),
        Column("white", _("White"), "name"),
        Column("black", _("Black"), "name"),
    ]
    rows = []
    for number, round in enumerate(whole.rounds, 1):
        rows += [(number, named[game.white], named[game.black]) for game in round.games]
        rows += [(number, named[bye.player], Worded(None, _("Bye"))) for bye in round.byes]
    return Table(_("Schedule"), columns, rows)


TASK = Task("List every round of a round robin", ScheduleOptions, _run, WholeSchedule)
