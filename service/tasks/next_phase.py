"""Start a later phase from the top of the standings."""

from collections.abc import Sequence

from pydantic import Field

from pairwright.exports import write
from pairwright.exports.files import Reading
from pairwright.model.document import MAX_PLAYERS, SystemName, Tournament
from pairwright.model.document.base import RoundNumber, Text
from pairwright.model.notices import Phrase
from pairwright.model.phases import next_phase, phase_warnings
from pairwright.service.tasks.task import Options, Output, Task, Texts, as_output

THROUGH_OPTION = Phrase("through-option", "Name each who goes through with --through.")


class PhaseOptions(Options):
    top: int = Field(ge=1, le=MAX_PLAYERS, description="How many go through, from each group.")
    system: SystemName = Field("knockout", description="Of the later phase.")
    total_rounds: RoundNumber | None = Field(None, description="Of the later phase, if a Swiss.")
    name: Text | None = Field(None, description="Of the later phase.")
    through: Texts = Field(
        [], max_length=MAX_PLAYERS, description="The id of each who wins a tie on the cut line."
    )


def phase_of(groups: Sequence[Tournament], options: PhaseOptions) -> Tournament:
    settings = options.model_dump(include={"name", "total_rounds"}, exclude_none=True)
    return next_phase(groups, options.top, options.system, through=options.through, **settings)


def _run(reading: Reading, options: PhaseOptions) -> Output:
    groups = [reading.tournament]
    warnings = reading.warnings + phase_warnings(groups)
    return as_output(write(phase_of(groups, options), "json"), warnings)


TASK = Task("Start a later phase", PhaseOptions, _run, Tournament)
