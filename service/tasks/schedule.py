"""List every round of a round robin."""

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.tables.schedule import schedule_table
from pairwright.model.berger import whole_schedule
from pairwright.model.document import Round
from pairwright.model.notices import Notice
from pairwright.model.version import Answer
from pairwright.service.tasks.task import Options, Output, TableFormat, Task, rendered


class ScheduleOptions(Options):
    format: TableFormat = "json"


class WholeSchedule(Answer):
    rounds: list[Round] = Field(description="Without results. A rest round is a zero bye.")
    warnings: list[Notice]


def _run(reading: Reading, options: ScheduleOptions) -> Output:
    tournament, language = reading.tournament, options.language
    whole = WholeSchedule(rounds=whole_schedule(tournament), warnings=[])
    return rendered(
        reading,
        whole,
        options.format,
        lambda: [schedule_table(tournament, language=language)],
        language=language,
    )


TASK = Task("List every round of a round robin", ScheduleOptions, _run, WholeSchedule)
