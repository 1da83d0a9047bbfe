"""Commands that run the rounds of a document: results, byes, forced pairs and un-pairing."""

import re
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
            help="Such as 1=1-0 2=draw 3=+- 4=--; 5=* clears one; 6.2=0-1 is board 2 of a match. "
            "In a game with scores: 3=2-1.",
        ),
    ],
    round: Paired = None,
    winner: Annotated[str | None, typer.Option(help="Who goes on after a knockout's draw.")] = None,
) -> None:
    """Enter or correct results."""
    from pairwright.model.course import level_matches
    from pairwright.model.edits import EnterResults, GameResult
    from pairwright.model.edits.base import game_at, paired_round
    from pairwright.model.results import read_result, typed_result

    if len(results) == 2 and "=" not in results[0]:
        results = ["=".join(results)]
    with editing(file) as document:
        before, entries = document.tournament, []
        round = paired_round(before, round)
        going_on = winner and document.id_of(winner)
        for text in results:
            table, board, typed = _parts_of(text)
            game = before.rounds[round - 1].games[game_at(before, round, table)]
            named = going_on if going_on in (game.white, game.black) else None
            fields = read_result(before, typed)
            entries.append(GameResult(table=table, board=board, winner=named, **fields))
        if going_on and not any(entry.winner for entry in entries):
            raise typer.BadParameter(f"{document.name_of(going_on)} plays at none of these tables.")
        document.apply(EnterResults(round=round, results=entries))
    after, names = document.tournament, before.names
    for entry in entries:
        index = game_at(before, round, entry.table or 0)
        games = [side.rounds[round - 1].games[index] for side in (before, after)]
        old, new = (typed_result(g.boards[entry.board - 1] if entry.board else g) for g in games)
        place = f"{entry.table}.{entry.board}" if entry.board else entry.table
        pair = f"{names[games[1].white]} - {names[games[1].black]}"
        was = f" (was {old})" if old and old != new else ""
        on = f". {names[entry.winner]} goes on." if entry.winner else ""
        tell(f"Round {round}, table {place}: {pair}: {new or 'pending'}{was}{on}")
    for match in level_matches(after):
        level = " and ".join(names[id] for id in match.entrants if id)
        tell(f"warning: {level} finished level. Enter the result again with --winner.")


def _parts_of(text: str) -> tuple[int, int | None, str]:
    """The table, the board and the result of `6.2=0-1`."""
    found = re.fullmatch(r"(\d{1,9})(?:\.(\d{1,9}))?=(.*)", text)
    if not found:
        raise typer.BadParameter(f"write {text!r} as TABLE=RESULT, such as 3=1-0.")
    return int(found[1]), int(found[2]) if found[2] else None, found[3]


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


# A penalty is typed as -1, which must not be taken for an option.
@commands.command(context_settings={"ignore_unknown_options": True})
def adjust(
    file: DocumentFile,
    player: Who,
    points: Annotated[str, typer.Argument(metavar="POINTS", help="Negative for a penalty.")],
    reason: Annotated[str, typer.Option(help="It is never made public.")] = "",
    round: Paired = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take it back instead.")] = False,
) -> None:
    """Give a bonus or a penalty, or take one back."""
    from pairwright.model.document import Adjustment
    from pairwright.model.edits import Adjust, RemoveAdjustment

    with editing(file) as document:
        id, tournament = document.id_of(player), document.tournament
        number = tournament.rounds_paired if round is None else round
        fields = {"player": id, "points": points, "round": number, "reason": reason}
        given = Adjustment.model_validate(fields)
        for old in tournament.adjustments if remove else ():
            if (old.player, old.points) == (id, given.points) and round in (None, old.round):
                given = old if reason in ("", old.reason) else given
        document.apply((RemoveAdjustment if remove else Adjust)(adjustment=given))
    done = "no longer has" if remove else "has"
    tell(f"{document.name_of(id)} {done} an adjustment of {points} from round {given.round}.")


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
        team_id = document.id_of(team)
        document.apply(SetLineUp(team=team_id, players=ids, round=round))
    tell(f"The line-up of {document.name_of(team_id)} is set.")


@commands.command()
def swap(file: DocumentFile, first: Who, second: Who, round: Paired = None) -> None:
    """Let two players change seats in a paired round."""
    from pairwright.model.edits import Swap
    from pairwright.solver.checking.replay import round_warnings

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
    from pydantic import FailFast, TypeAdapter

    from pairwright.exports.json_document import load
    from pairwright.model.edits import AnyEdit

    given = load(file_bytes(edits))
    with editing(file) as document:
        listed = given if isinstance(given, list) else [given]
        for one in TypeAdapter(Annotated[list[AnyEdit], FailFast()]).validate_python(listed):
            document.apply(one)
    tell(f"{file} is changed.")
