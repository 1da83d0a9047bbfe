"""Commands that pair rounds and check them."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from pairwright.service.cli.shared import (
    File,
    Language,
    Out,
    Solver,
    System,
    Tiebreaks,
    TimeLimit,
    TotalRounds,
    deliver,
    editing,
    round_option,
    run,
    tell,
    warn,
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


@commands.command()
def batch(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files and folders.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="For the answers.")],
    task: Annotated[str, typer.Option(metavar="pair|standings|check|ratings|compare")] = "pair",
    round: Annotated[int | None, round_option("As for the task's own command.")] = None,
    system: System = None,
    solver: Annotated[str | None, typer.Option(metavar="cpsat|milp|blossom")] = None,
    format: Annotated[str, typer.Option(metavar="json|pairs|table|csv|xlsx")] = "json",
    tiebreaks: Tiebreaks = None,
    time_limit: TimeLimit = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: all cores.")] = None,
) -> None:
    """Run one task on many sections, on every core."""
    from rich.console import Console
    from rich.progress import track

    from pairwright.service.batch import plan, run_batch
    from pairwright.service.files import printable
    from pairwright.service.runner import cores
    from pairwright.service.tasks import parse_options

    options = {
        "round": round,
        "system": system,
        "solver": solver,
        "format": format,
        "tiebreaks": tiebreaks,
        "time_limit": time_limit,
    }
    parse_options(task, options)
    sections = plan(paths, out, ".txt" if format == "table" else f".{format}")
    console = Console(stderr=True)
    count: Counter[str] = Counter()
    for done in track(
        run_batch(sections, task, options, jobs or cores()),
        description="Sections",
        total=len(sections),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ):
        source = printable(done.section.source)
        count["failed" if done.error else "done" if done.ok else "with faults"] += 1
        warn(done.warnings, f"{source}: ")
        if done.error:
            tell(f"failed: {source}: {done.error.message}")
        elif not done.ok:
            tell(f"fault: {source}: see {printable(done.section.target)}")
        elif done.section.target.stem != done.section.source.stem:
            tell(f"note: {source} is answered in {printable(done.section.target)}")
    faults = f", {count['with faults']} with faults" if count["with faults"] else ""
    tell(
        f"{count['done']} done{faults}, {count['failed']} failed. Answers are in {printable(out)}."
    )
    if count["done"] < len(sections):
        raise typer.Exit(1)
