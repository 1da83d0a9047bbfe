"""Any file that can be read, as an event."""

from dataclasses import dataclass, field, replace
from typing import Unpack

from pairwright.exports import formats, json_document
from pairwright.exports.files import ColumnUse
from pairwright.exports.spreadsheets import entries
from pairwright.exports.spreadsheets.byes import without_impossible_byes
from pairwright.model.document import SystemName
from pairwright.model.notices import Notice
from pairwright.model.presets import PresetName
from pairwright.model.validation import refusing_invalid
from pairwright.service.events.event import Event
from pairwright.service.tasks import refuse_unoffered_system


@dataclass(frozen=True)
class Imported:
    event: Event
    format: str
    warnings: list[Notice]
    columns: list[ColumnUse] = field(default_factory=list)


def read_event(data: bytes, **options: Unpack[entries.ListOptions]) -> Imported:
    """An exported event, one tournament, or an entry list with any number of sections."""
    try:
        reader = formats.reader_of(data)
    except formats.UnknownFormat:
        # The column of names may be one that only the caller can point out.
        if not (options.get("columns") or options.get("encoding")):
            raise
        reader = entries
    with refusing_invalid():
        if reader is json_document:
            fields = json_document.load(data)
            if isinstance(fields, dict) and "players" not in fields:
                return Imported(Event.model_validate(fields), "event", [])
        readings = (
            entries.read_sections(data, **options) if reader is entries else [reader.read(data)]
        )
        event = Event(name=readings[0].tournament.name if len(readings) == 1 else "")
        for reading in readings:
            event = event.adding(reading.tournament)
    # Sections of one list share most of their warnings and columns.
    warnings = {warning.message: warning for reading in readings for warning in reading.warnings}
    columns = {use.heading: use for reading in reversed(readings) for use in reading.columns}
    return Imported(event, readings[0].format, [*warnings.values()], [*columns.values()])


def settled(
    imported: Imported,
    system: SystemName | None,
    total_rounds: int | None,
    preset: PresetName | None = None,
) -> Imported:
    """With these in place of the file's own, for a caller who is shown no preview to confirm."""
    if system is None:
        refuse_unoffered_system(imported.warnings)
    given = {"system": system, "total_rounds": total_rounds, "preset": preset}
    rules = {name: value for name, value in given.items() if value is not None}
    if not rules:
        return imported
    sections, warnings = [], list(imported.warnings)
    with refusing_invalid():
        for section in imported.event.sections:
            tournament = section.tournament.replace(**rules)
            if imported.columns:
                tournament, lost = without_impossible_byes(tournament)
                warnings += lost
            sections.append(section.replace(tournament=tournament))
    return replace(imported, event=imported.event.replace(sections=sections), warnings=warnings)
