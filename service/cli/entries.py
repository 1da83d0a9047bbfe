"""Commands that make a document and change who is in it."""

from typing import Annotated

import typer

from pairwright.service.cli import festival, phases
from pairwright.service.cli.shared import (
    DocumentFile,
    Who,
    editing,
    round_option,
    tell,
    warn,
)

commands = typer.Typer()
commands.add_typer(phases.commands)
commands.add_typer(festival.commands, name="festival")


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
    more: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="FIELD=VALUE", help="Such as federation_id=2200008."),
    ] = None,
) -> None:
    """Enter a player, late or not."""
    from pairwright.model.document import Player
    from pairwright.model.edits import EnterPlayer
    from pairwright.model.edits.base import coming_round
    from pairwright.model.ids import fresh_id
    from pairwright.service.cli.fields import typed_fields

    if not name.strip():
        raise typer.BadParameter("give the player's name.")
    with editing(file) as document:
        id = id or fresh_id(name, [player.id for player in document.tournament.players])
        given = {"rating": rating, "rank": rank, "title": title, "club": club, "country": country}
        fields = {"id": id, "name": name, "first_round": coming_round(document.tournament, round)}
        fields |= {field: value for field, value in given.items() if value is not None}
        player = Player.model_validate(typed_fields(more or [], Player) | fields)
        document.apply(EnterPlayer(player=player, team=team and document.id_of(team)))
    if player.first_round <= (document.tournament.total_rounds or player.first_round):
        tell(f"{name} is entered from round {player.first_round}, with the id {id}.")
    else:
        tell(f"{name} is entered, with the id {id}.")


@commands.command()
def remove(file: DocumentFile, player: Who) -> None:
    """Strike out a player or team that is in no round yet."""
    from pairwright.model.edits import RemoveEntrant
    from pairwright.service.cli.document import about

    with editing(file) as document:
        entry = document.entry(player)
        document.apply(RemoveEntrant(**about(entry)))
    tell(f"{entry.shown_name} is removed.")


@commands.command()
def withdraw(
    file: DocumentFile,
    player: Who,
    round: Annotated[int | None, round_option("The first missed. Default: the next.")] = None,
    until: Annotated[int | None, typer.Option(metavar="N", help="The last missed.")] = None,
) -> None:
    """Stop pairing a player or team, for good or with --until for some rounds."""
    from pairwright.model.edits import Withdraw
    from pairwright.service.cli.document import about

    with editing(file) as document:
        entry = document.entry(player)
        document.apply(Withdraw(**about(entry), round=round, until=until))
    first, last = document.coming(round), document.tournament.total_rounds
    if last and first > last:
        tell(f"{entry.shown_name} is withdrawn, though the last round is already paired.")
    elif until is None:
        tell(f"{entry.shown_name} is withdrawn from round {first}.")
    else:
        rounds = f"round {first}" if first == until else f"rounds {first} to {until}"
        back = "" if last and until >= last else ", and is paired again afterwards"
        tell(f"{entry.shown_name} is away in {rounds}{back}.")


@commands.command()
def reinstate(
    file: DocumentFile,
    player: Who,
    round: Annotated[int | None, round_option("The first back. Default: the next.")] = None,
) -> None:
    """Pair a withdrawn player or team again, or a late entry sooner."""
    from pairwright.model.edits import Reinstate
    from pairwright.service.cli.document import about

    with editing(file) as document:
        entry = document.entry(player)
        document.apply(Reinstate(**about(entry), round=round))
    back, last = document.coming(round), document.tournament.total_rounds
    if last and back > last:
        tell(f"{entry.shown_name} is reinstated, though the last round is already paired.")
    else:
        tell(f"{entry.shown_name} is paired from round {back}.")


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
    from pairwright.model.document import Game, Tournament
    from pairwright.model.edits import ChangeEntrant, ChangeGame, ChangeSettings
    from pairwright.model.standings.lists import tiebreak_list
    from pairwright.service.cli.document import about
    from pairwright.service.cli.fields import typed_fields

    with editing(file) as document:
        if player:
            entry = document.entry(player)
            fields = typed_fields(settings, type(entry))
            document.apply(ChangeEntrant(**about(entry), fields=fields))
        elif table is not None:
            fields = typed_fields(settings, Game)
            document.apply(ChangeGame(round=round, table=table, board=board, fields=fields))
        else:
            fields = typed_fields(settings, Tournament)
            document.apply(ChangeSettings(settings=fields))
    if "standings" in fields:
        warn(tiebreak_list(document.tournament).warnings)
    tell(f"{file} is changed.")
