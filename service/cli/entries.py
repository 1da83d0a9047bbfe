"""Commands that make a document and change who is in it."""

import json
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from pairwright.service.cli.shared import (
    DocumentFile,
    File,
    System,
    TotalRounds,
    Who,
    editing,
    file_bytes,
    load,
    round_option,
    tell,
    warn,
)

commands = typer.Typer()

Target = Annotated[
    Path | None,
    typer.Option("--out", "-o", metavar="PATH", help="A file; a folder for several sections."),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that exists.")]


@commands.command()
def new(
    file: File,
    out: Target = None,
    name: Annotated[str | None, typer.Option(help="The event's name.")] = None,
    game: Annotated[str | None, typer.Option(metavar="chess|go|other")] = None,
    system: System = None,
    rounds: Annotated[int | None, typer.Option("--rounds", "--total-rounds", metavar="N")] = None,
    seeding: Annotated[str | None, typer.Option(metavar="entry|rating|fide|rank|lot")] = None,
    section: Annotated[str | None, typer.Option(help="Only this section of the list.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Of a CSV file, such as cp1250.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Make a document from an entry list in CSV or XLSX."""
    from pairwright.exports.spreadsheets import entries
    from pairwright.model.edits import ChangeSettings
    from pairwright.service.cli.document import create

    data = file_bytes(file)
    if section or out is None or out.suffix == ".json":
        readings = [entries.read(data, encoding=encoding, game=game, section=section)]
    else:
        readings = entries.read_sections(data, encoding=encoding, game=game)
    given = {"system": system, "total_rounds": rounds, "seeding": seeding}
    documents = {}
    for reading in readings:
        warn(reading.warnings)
        own = reading.tournament.name
        title = f"{name}: {own}" if name and len(readings) > 1 else name or own or file.stem
        settings = {key: value for key, value in given.items() if value is not None}
        documents[own] = ChangeSettings(settings=settings | {"name": title}).apply(
            reading.tournament
        )
    create(documents, out, overwrite)


@commands.command("next-phase")
def next_phase(
    file: File,
    top: Annotated[int, typer.Option(metavar="N", help="How many go through.")],
    system: Annotated[str, typer.Option(metavar="NAME", help="The later phase's.")] = "knockout",
    rounds: TotalRounds = None,
    out: Target = None,
    overwrite: Overwrite = False,
) -> None:
    """Start a later phase from the top of the standings."""
    from pairwright.model import phases
    from pairwright.model.validation import refusing_invalid
    from pairwright.service.cli.document import create

    reading = load(file)
    warn(reading.warnings)
    with refusing_invalid():
        phase = phases.next_phase(reading.tournament, top, cast(Any, system), total_rounds=rounds)
    create({phase.name: phase}, out, overwrite)


@commands.command()
def enter(
    file: DocumentFile,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    id: Annotated[str | None, typer.Option(help="Default: made from the name.")] = None,
    rating: Annotated[float | None, typer.Option()] = None,
    rank: Annotated[str | None, typer.Option(help="Go rank.")] = None,
    title: Annotated[str | None, typer.Option()] = None,
    club: Annotated[str | None, typer.Option()] = None,
    country: Annotated[str | None, typer.Option()] = None,
    team: Annotated[str | None, typer.Option(help="The team whose roster they join.")] = None,
    round: Annotated[int | None, round_option("Their first. Default: the next.")] = None,
) -> None:
    """Enter a player, late or not."""
    from pairwright.model.document import Player
    from pairwright.model.edits import EnterPlayer
    from pairwright.model.ids import fresh_id

    with editing(file) as document:
        id = id or fresh_id(name, [player.id for player in document.tournament.players])
        given = {"rating": rating, "rank": rank, "title": title, "club": club, "country": country}
        fields = {"id": id, "name": name, "first_round": round, **given}
        player = Player.model_validate({k: v for k, v in fields.items() if v is not None})
        document.apply(EnterPlayer(player=player, team=team and document.id_of(team)))
    tell(f"{name} is entered, with the id {id}.")


@commands.command()
def withdraw(
    file: DocumentFile,
    player: Who,
    round: Annotated[int | None, round_option("The first missed. Default: the next.")] = None,
    until: Annotated[int | None, typer.Option(metavar="N", help="The last missed.")] = None,
) -> None:
    """Stop pairing a player or team. Their games stay."""
    from pairwright.model.edits import Withdraw

    with editing(file) as document:
        document.apply(Withdraw(player=document.id_of(player), round=round, until=until))
    tell(f"{player} is withdrawn.")


@commands.command()
def reinstate(
    file: DocumentFile,
    player: Who,
    round: Annotated[int | None, round_option("The first back. Default: the next.")] = None,
) -> None:
    """Pair a withdrawn player or team again."""
    from pairwright.model.edits import Reinstate

    with editing(file) as document:
        document.apply(Reinstate(player=document.id_of(player), round=round))
    tell(f"{player} is reinstated.")


@commands.command()
def seed(
    file: DocumentFile,
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help="From the top.")],
) -> None:
    """Put these players first in the seeding. The others keep their order."""
    from pairwright.model.edits import Reseed

    with editing(file) as document:
        document.apply(Reseed(order=[document.id_of(player) for player in players]))
    tell("The seeding is changed.")


@commands.command("set")
def set_fields(
    file: DocumentFile,
    settings: Annotated[
        list[str], typer.Argument(metavar="FIELD=VALUE...", help="Such as tables.first=21.")
    ],
    player: Annotated[str | None, typer.Option(help="Set this player's fields instead.")] = None,
    table: Annotated[int | None, typer.Option(help="Set the fields of this table's game.")] = None,
    board: Annotated[int | None, typer.Option(help="With --table: a board of the match.")] = None,
    round: Annotated[int | None, round_option("With --table. Default: the last paired.")] = None,
) -> None:
    """Change settings, a player or a game. A value is JSON or text; null is the default."""
    from pairwright.model.edits import ChangeEntrant, ChangeGame, ChangeSettings

    fields = _nested(settings)
    with editing(file) as document:
        if player:
            document.apply(ChangeEntrant(player=document.id_of(player), fields=fields))
        elif table is not None:
            document.apply(ChangeGame(round=round, table=table, board=board, fields=fields))
        else:
            document.apply(ChangeSettings(settings=fields))
    tell(f"{file} is changed.")


def _nested(settings: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for setting in settings:
        path, equals, text = setting.partition("=")
        *parents, name = path.split(".")
        target = fields
        for parent in parents:
            target = target.setdefault(parent, {})
            if not isinstance(target, dict):
                raise typer.BadParameter(f"{parent} is given twice.")
        if not equals:
            raise typer.BadParameter(f"write {setting!r} as FIELD=VALUE.")
        try:
            target[name] = json.loads(text)
        except (ValueError, RecursionError):
            target[name] = text
    return fields
