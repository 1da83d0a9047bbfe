"""Commands that run the rounds of a document: results, byes, forced pairs and un-pairing."""

from pathlib import Path
from typing import Annotated

import typer

from pairwright.service.cli.shared import (
    DocumentFile,
    Who,
    editing,
    file_bytes,
    round_option,
    tell,
    warn,
)

commands = typer.Typer()

Paired = Annotated[int | None, round_option("Default: the last one paired.")]
Coming = Annotated[int | None, round_option("Default: the next.")]


# A forfeit is typed as -+ or --, which must not be taken for an option.
@commands.command(context_settings={"ignore_unknown_options": True})
def result(
    file: DocumentFile,
    results: Annotated[
        list[str],
        typer.Argument(
            metavar="TABLE=RESULT...",
            help="Such as 1=1-0 2=draw 3=+- 4=--; 5=* clears one; 6.2=0-1 is board 2 of a match.",
        ),
    ],
    round: Paired = None,
    winner: Annotated[str | None, typer.Option(help="Who goes on after a knockout's draw.")] = None,
) -> None:
    """Enter or correct results."""
    from pairwright.model.edits import EnterResult
    from pairwright.model.edits.base import game_at, paired_round
    from pairwright.model.edits.games import parse_result

    if len(results) == 2 and "=" not in results[0]:
        results = ["=".join(results)]
    lines = []
    with editing(file) as document:
        names = document.tournament.names
        round = paired_round(document.tournament, round)
        for entry in results:
            place, equals, typed = entry.partition("=")
            table, _, board = place.partition(".")
            if not (equals and table.isdecimal() and (board or "1").isdecimal()):
                raise typer.BadParameter(f"write {entry!r} as TABLE=RESULT, such as 3=1-0.")
            edit = EnterResult(
                round=round,
                table=int(table),
                board=int(board) if board else None,
                result=parse_result(typed),
                winner=winner and document.id_of(winner),
            )
            games = document.tournament.rounds[round - 1].games
            game = games[game_at(document.tournament, round, edit.table)]
            document.apply(edit)
            old = (game.boards[edit.board - 1] if edit.board else game).result
            pair = f"{names[game.white]} - {names[game.black]}"
            was = f" (was {old})" if old and old != edit.result else ""
            lines.append(f"Round {round}, table {place}: {pair}: {edit.result or 'pending'}{was}")
    for line in lines:
        tell(line)


@commands.command()
def bye(
    file: DocumentFile,
    player: Who,
    kind: Annotated[str, typer.Option(metavar="half|zero|full|pairing")] = "half",
    round: Coming = None,
) -> None:
    """Book a bye, or give one for a paired round that the player was not in."""
    from pairwright.model.edits import BookBye

    with editing(file) as document:
        id = document.id_of(player)
        document.apply(BookBye.model_validate({"player": id, "kind": kind, "round": round}))
    tell(f"{document.name_of(id)} has a {kind} bye in round {document.coming(round)}.")


@commands.command()
def force(
    file: DocumentFile,
    first: Who,
    second: Who,
    round: Coming = None,
    colours: Annotated[bool, typer.Option("--colours", help="The first has White.")] = False,
    table: Annotated[int | None, typer.Option()] = None,
    handicap: Annotated[int | None, typer.Option(help="Go: overrides the formula.")] = None,
) -> None:
    """Make two players meet."""
    from pairwright.model.edits import ForcePair

    with editing(file) as document:
        ids = document.id_of(first), document.id_of(second)
        white = ids[0] if colours else None
        document.apply(
            ForcePair(players=ids, round=round, white=white, table=table, handicap=handicap)
        )
    tell(f"{' and '.join(map(document.name_of, ids))} meet in round {document.coming(round)}.")


@commands.command()
def cancel(file: DocumentFile, player: Who, round: Coming = None) -> None:
    """Take back a player's booked bye or forced pair."""
    from pairwright.model.edits import CancelDecision

    with editing(file) as document:
        id = document.id_of(player)
        document.apply(CancelDecision(player=id, round=round))
    tell(f"{document.name_of(id)} is paired as usual in round {document.coming(round)}.")


@commands.command()
def forbid(
    file: DocumentFile,
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...")],
    round: Annotated[int | None, round_option("From round N. Default: the next.")] = None,
    until: Annotated[int | None, typer.Option(metavar="N", help="Default: to the end.")] = None,
) -> None:
    """Keep players from meeting each other."""
    from pairwright.model.edits import ForbidPairs

    with editing(file) as document:
        ids = [document.id_of(player) for player in players]
        document.apply(ForbidPairs(players=ids, round=round, until=until))
    tell(f"{' and '.join(map(document.name_of, ids))} are kept apart.")


@commands.command("line-up")
def line_up(
    file: DocumentFile,
    team: Annotated[str, typer.Argument(metavar="TEAM")],
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help="- is an empty board.")],
    round: Coming = None,
) -> None:
    """Name who plays for a team, in board order."""
    from pairwright.model.edits import SetLineUp

    with editing(file) as document:
        ids = [None if player == "-" else document.player_id(player) for player in players]
        document.apply(SetLineUp(team=document.id_of(team), players=ids, round=round))
    tell(f"The line-up of {team} is set.")


@commands.command()
def swap(file: DocumentFile, first: Who, second: Who, round: Paired = None) -> None:
    """Let two players change seats in a paired round."""
    from pairwright.model.edits import Swap
    from pairwright.solver.by_hand import round_warnings

    with editing(file) as document:
        ids = document.id_of(first), document.id_of(second)
        document.apply(Swap(round=round, players=ids))
        warnings = round_warnings(document.tournament, round)
    warn(warnings)
    tell(f"{' and '.join(map(document.name_of, ids))} have changed seats.")


@commands.command()
def unpair(
    file: DocumentFile,
    discard_results: Annotated[
        bool, typer.Option("--discard-results", help="Even though it has results.")
    ] = False,
) -> None:
    """Remove the last round. Booked byes and forced pairs stay."""
    from pairwright.model.edits import Unpair
    from pairwright.model.edits.rounds import RoundHasResults, just_missing
    from pairwright.service.cli.document import DISCARD_OPTION

    with editing(file) as document:
        number = document.tournament.rounds_paired
        try:
            document.apply(Unpair(discard_results=discard_results))
        except RoundHasResults as refusal:
            refusal.details.append(DISCARD_OPTION())
            raise
    warn(just_missing(document.tournament))
    tell(f"Round {number} is un-paired.")


@commands.command()
def edit(
    file: DocumentFile,
    edits: Annotated[Path, typer.Argument(metavar="EDITS", help="A JSON file; - is stdin.")],
) -> None:
    """Apply edits written as JSON, as the HTTP API takes them."""
    from pydantic import TypeAdapter

    from pairwright.exports.text import decode
    from pairwright.model.edits import AnyEdit

    text = decode(file_bytes(edits))[0].strip()
    with editing(file) as document:
        listed = text if text.startswith("[") else f"[{text}]"
        for one in TypeAdapter(list[AnyEdit]).validate_json(listed):
            document.apply(one)
    tell(f"{file} is changed.")
