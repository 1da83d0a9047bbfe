"""One PDF for all the sections of an event."""

from typing import Literal

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.service.events.event import Event
from pairwright.service.tasks.task import Options, Output, Paper, as_output


class PrintAllOptions(Options):
    sheet: Literal["hall", "pairings", "by-name", "slips", "standings"] = Field(
        "hall", description="`hall` is every section's pairings, then one alphabetical list."
    )
    paper: Paper = "a4"


def print_all(event: Event, options: PrintAllOptions) -> Output:
    from pairwright.exports.pdf.festival import print_sections

    sections = [
        Reading(s.tournament.model_copy(update={"name": s.name}), "json", is_draft=s.draft)
        for s in event.sections
    ]
    return as_output(print_sections(event.name, sections, **options.model_dump()))
