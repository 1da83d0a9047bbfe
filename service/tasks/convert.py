"""Write an event in another format."""

from typing import Literal

from pydantic import Field

from pairwright.exports import write
from pairwright.exports.files import Reading
from pairwright.exports.formats import WRITERS
from pairwright.exports.latin import in_ascii
from pairwright.service.tasks.task import Options, Output, Task, as_output


class ConvertOptions(Options):
    to: Literal[tuple(WRITERS)] = "json"  # type: ignore[valid-type]
    ascii: bool = Field(False, description="Write names in plain Latin letters.")


def _run(reading: Reading, options: ConvertOptions) -> Output:
    tournament = reading.tournament if options.to == "json" else reading.titled
    if options.ascii:
        tournament = in_ascii(tournament)
    return as_output(write(tournament, options.to), reading.warnings)


TASK = Task("Convert to another format", ConvertOptions, _run)
