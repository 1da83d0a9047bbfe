"""Repairs in a folder of sections, which share one hall and so one set of tables."""

from collections.abc import Iterator

from pairwright.exports.files import Reading
from pairwright.model.edits.base import paired_round
from pairwright.service.cli.folder import Folder
from pairwright.service.events.repair import keep_repair
from pairwright.service.tasks import Output
from pairwright.service.tasks.repair import RepairOptions, repair_with, show_repair


def repairs(
    folder: Folder, absent: list[str], arrived: list[str], locked: list[str]
) -> Iterator[Output]:
    """Mend the last round of each section in which someone is named, and show who has moved."""
    gone, come = ([folder.find(typed) for typed in names] for names in (absent, arrived))
    in_hall = RepairOptions.model_validate({"format": "table", "locked": locked})
    for section in dict.fromkeys(one.section for one in gone + come):
        tournament = folder.event.section(section).tournament
        tables = tournament.rounds[paired_round(tournament, None) - 1].tables
        options = in_hall.model_copy(
            update={
                "absent": [one.player for one in gone if one.section == section],
                "arrivals": [one.player for one in come if one.section == section],
                "locked": [table for table in in_hall.locked if table in tables],
            }
        )
        found = repair_with(tournament, options)
        if found.edits:
            change = keep_repair(section, tournament, options, found)
            warnings = folder.apply(change)
            found = change.as_kept(folder.event, warnings)
        yield show_repair(Reading(tournament, "json"), found, options)
