"""Write an event in another format."""

from typing import Literal

from pydantic import Field

from pairwright.exports import pgn, write
from pairwright.exports.files import Reading
from pairwright.exports.formats import WRITERS
from pairwright.exports.latin import in_ascii
from pairwright.model.document.base import RoundNumber
from pairwright.model.notices import Refusal
from pairwright.service.tasks.task import Options, Output, Task, as_output


class WholeEventsOnly(Refusal):
    code = "whole-events-only"
    message = "Only a PGN is written for one round. Leave the round out."


class ConvertOptions(Options):
    to: Literal[tuple(WRITERS)] = "json"  # type: ignore[valid-type]
    ascii: bool = Field(False, description="Write names in plain Latin letters.")
    round: RoundNumber | None = Field(None, description="Of a PGN. Left out: the last paired.")


def _run(reading: Reading, options: ConvertOptions) -> Output:
    tournament = reading.tournament if options.to == "json" else reading.titled
    if options.ascii:
        tournament = in_ascii(tournament)
    if options.to == "pgn":
        return as_output(pgn.write(tournament, options.round), reading.warnings)
    if options.round:
        raise WholeEventsOnly(field="round")
    return as_output(write(tournament, options.to), reading.warnings)


TASK = Task("Convert to another format", ConvertOptions, _run)
