"""The command that makes documents from an entry list."""

from pathlib import Path
from typing import Annotated

import typer

from pairwright.service.cli.shared import File, Overwrite, System, file_bytes, warn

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
    if section or out is None or out.suffix.lower() == ".json":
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
