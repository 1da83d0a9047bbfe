"""Any file that can be read, as an event."""

from dataclasses import dataclass, replace

from pairwright.exports import formats, json_document
from pairwright.exports.spreadsheets import entries
from pairwright.model.document import SystemName
from pairwright.model.notices import Notice
from pairwright.model.validation import refusing_invalid
from pairwright.service.events.event import Event
from pairwright.service.tasks import refuse_unoffered_system


@dataclass(frozen=True)
class Imported:
    event: Event
    format: str
    warnings: list[Notice]


def read_event(data: bytes, *, encoding: str | None = None, game: str | None = None) -> Imported:
    """An exported event, one tournament, or an entry list with any number of sections.

    `encoding` and `game` settle what an entry list leaves open.
    """
    reader = formats.reader_of(data)
    with refusing_invalid():
        if reader is json_document:
            fields = json_document.load(data)
            if isinstance(fields, dict) and "players" not in fields:
                return Imported(Event.model_validate(fields), "event", [])
        if reader is entries:
            readings = entries.read_sections(data, encoding=encoding, game=game)
        else:
            readings = [reader.read(data)]
        event = Event(name=readings[0].tournament.name if len(readings) == 1 else "")
        for reading in readings:
            event = event.adding(reading.tournament)
    return Imported(event, readings[0].format, [w for r in readings for w in r.warnings])


def settled(imported: Imported, system: SystemName | None, total_rounds: int | None) -> Imported:
    """With these in place of the file's own, for a caller who is shown no preview to confirm."""
    if system is None:
        refuse_unoffered_system(imported.warnings)
    given = {"system": system, "total_rounds": total_rounds}
    rules = {name: value for name, value in given.items() if value is not None}
    if not rules:
        return imported
    with refusing_invalid():
        sections = [
            section.replace(tournament=section.tournament.replace(**rules))
            for section in imported.event.sections
        ]
    return replace(imported, event=imported.event.replace(sections=sections))
