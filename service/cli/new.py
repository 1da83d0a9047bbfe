"""The command that makes documents from an entry list."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pairwright.service.cli.shared import File, Overwrite, System, file_bytes, warn

if TYPE_CHECKING:
    from pairwright.exports.files import Reading

commands = typer.Typer()

Encoding = Annotated[str | None, typer.Option(help="Of a CSV file, such as cp1250.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="HEADING=FIELD", help="What a column holds, such as 'Your Elo=rating'."
    ),
]


@commands.command()
def new(
    file: File,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="PATH", help="A file; a folder for several sections."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The event's name.")] = None,
    game: Annotated[str | None, typer.Option(metavar="chess|go|other")] = None,
    preset: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Another game's usual settings: magic, pokemon, football, "
            "football-head-to-head, padel or scrabble.",
        ),
    ] = None,
    system: System = None,
    rounds: Annotated[int | None, typer.Option("--rounds", "--total-rounds", metavar="N")] = None,
    seeding: Annotated[str | None, typer.Option(metavar="entry|rating|fide|rank|lot")] = None,
    section: Annotated[str | None, typer.Option(help="Only this section of the list.")] = None,
    place: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SECTION[:LIMITS]",
            help="A section to place players in, such as Open, 'Minor: max_rating=1599' or "
            "'Juniors: max_age=14'. Repeat it for each.",
        ),
    ] = None,
    column: Columns = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
) -> None:
    """Make a document from an entry list in CSV or XLSX."""
    from pairwright.exports.spreadsheets import entries
    from pairwright.exports.spreadsheets.byes import without_impossible_byes
    from pairwright.model.edits import ChangeSettings
    from pairwright.model.seeding import seeding_by_strength
    from pairwright.model.systems import SYSTEMS
    from pairwright.service.cli.document import create
    from pairwright.service.files import printable

    data = file_bytes(file)
    options = entries.ListOptions(
        encoding=encoding,
        game=game or (preset and "other"),
        teams=any(known.needs_teams for known in SYSTEMS.values() if known.name == system),
        columns=entries.column_choices(column or ()),
    )
    is_one_file = out is None or str(out) == "-" or out.suffix.lower() == ".json"
    if place:
        if is_one_file:
            raise typer.BadParameter("--place makes several files. Name a folder with -o.")
        readings = _placed(entries.read(data, section=section, **options), place)
    elif section or is_one_file:
        readings = [entries.read(data, section=section, **options)]
    else:
        readings = entries.read_sections(data, **options)
    given = {"preset": preset, "system": system, "total_rounds": rounds, "seeding": seeding}
    settings = {key: value for key, value in given.items() if value is not None}
    everywhere = [w for w in readings[0].warnings if all(w in r.warnings for r in readings)]
    warn(everywhere)
    documents = {}
    for reading in readings:
        own = reading.tournament.name
        warn((w for w in reading.warnings if w not in everywhere), f"{own}: ")
        title = f"{name}: {own}" if name and own else name or own or printable(Path(file.stem))
        listed = reading.tournament
        change = ChangeSettings(settings=settings | {"name": title})
        event = change.apply(listed.replace(booked_byes=[]))
        event, lost = without_impossible_byes(event.replace(booked_byes=listed.booked_byes))
        warn(lost, f"{own}: " if own else "")
        if method := event.seeding or seeding_by_strength(event):
            event = event.replace(seeding=method)
        documents[own] = event
    create(documents, out, overwrite)


def _placed(reading: "Reading", typed: list[str]) -> list["Reading"]:
    """A reading for each section, with the players whom its limits fit best."""
    from dataclasses import replace

    from pairwright.model.document.entry_limits import EntryLimits
    from pairwright.model.entry_limits import split_by_limits
    from pairwright.model.validation import refusing_invalid
    from pairwright.service.cli.fields import typed_fields

    sections = {}
    with refusing_invalid():
        for text in typed:
            name, _, limits = text.rpartition(":") if "=" in text else (text, "", "")
            if not name.strip():
                raise typer.BadParameter("write a section as 'Minor: max_rating=1599'.")
            fields = typed_fields(limits.replace(",", " ").split(), EntryLimits)
            sections[name.strip()] = EntryLimits.model_validate(fields)
        return [
            replace(reading, tournament=t) for t in split_by_limits(reading.tournament, sections)
        ]
