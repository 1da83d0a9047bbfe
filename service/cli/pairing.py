"""Commands that pair rounds and check them."""

from typing import Annotated

import typer

from pairwright.service.cli.shared import (
    File,
    Language,
    Out,
    Solver,
    System,
    TimeLimit,
    TotalRounds,
    deliver,
    editing,
    for_output,
    round_option,
    run,
    tell,
)

commands = typer.Typer()


@commands.command()
def pair(
    file: File,
    round: Annotated[int | None, round_option("Pair round N afresh. Default: the next.")] = None,
    system: System = None,
    solver: Solver = "cpsat",
    format: Annotated[str, typer.Option(metavar="table|json|pairs|csv|xlsx")] = "table",
    keep: Annotated[bool, typer.Option("--keep", help="Add the round to the document.")] = False,
    look_ahead: Annotated[
        bool | None,
        typer.Option(help="Keep the remaining rounds pairable. Default: pairing.look_ahead."),
    ] = None,
    time_limit: TimeLimit = None,
    total_rounds: TotalRounds = None,
    language: Language = "en",
    out: Out = None,
) -> None:
    """Pair a round."""
    options = {
        "round": round,
        "system": system,
        "solver": solver,
        "format": format,
        "look_ahead": look_ahead,
        "time_limit": time_limit,
        "total_rounds": total_rounds,
        "language": language,
    }
    if not keep:
        run("pair", file, out, **options)
        return
    from pairwright.model.edits import KeepRound
    from pairwright.model.edits.base import coming_round
    from pairwright.service.tasks import prepare
    from pairwright.service.tasks.pair import pair_with, show_pairing

    options = for_output(file, out, options)
    with editing(file) as document:
        coming_round(document.tournament, round)
        reading, parsed = prepare("pair", document.reading, options)
        pairing = pair_with(reading.tournament, parsed)
        output = show_pairing(reading, pairing, parsed)
        document.tournament = reading.tournament
        document.apply(KeepRound(pairing=pairing.as_round()))
    tell(f"Round {pairing.round} is kept in {file}.")
    deliver(output, out)


@commands.command()
def check(
    file: File,
    round: Annotated[int | None, round_option("Only this round.")] = None,
    system: System = None,
    solver: Solver = "cpsat",
    format: Annotated[str, typer.Option(metavar="table|json")] = "table",
    time_limit: TimeLimit = None,
    total_rounds: TotalRounds = None,
    language: Language = "en",
    out: Out = None,
) -> None:
    """Replay every round: identical, legal but different, or illegal."""
    run(
        "check",
        file,
        out,
        round=round,
        system=system,
        solver=solver,
        format=format,
        time_limit=time_limit,
        total_rounds=total_rounds,
        language=language,
    )
