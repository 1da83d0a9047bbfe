"""The command that runs one task on many sections."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pairwright.service.cli.shared import System, Tiebreaks, TimeLimit, round_option, tell, warn

if TYPE_CHECKING:
    from pairwright.service.batch import Finished

commands = typer.Typer()


@commands.command()
def batch(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files and folders.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="For the answers.")],
    task: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="pair, standings, check, ratings, compare, convert or print."
        ),
    ] = "pair",
    round: Annotated[int | None, round_option("As for the task's own command.")] = None,
    system: System = None,
    solver: Annotated[str | None, typer.Option(metavar="cpsat|milp|blossom")] = None,
    format: Annotated[
        str | None, typer.Option(metavar="json|pairs|table|csv|xlsx", help="Default: json.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help="For convert.")] = None,
    latin: Annotated[bool, typer.Option("--ascii", help="For convert.")] = False,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="For print.")] = None,
    paper: Annotated[str | None, typer.Option(metavar="a4|letter", help="For print.")] = None,
    by: Annotated[str | None, typer.Option(metavar="LABEL", help="As for standings.")] = None,
    tiebreaks: Tiebreaks = None,
    language: Annotated[str | None, typer.Option(metavar="en|es|zh-TW")] = None,
    time_limit: TimeLimit = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: all cores.")] = None,
) -> None:
    """Run one task on many sections, on every core."""
    from pairwright.service.batch import plan, run_batch
    from pairwright.service.files import printable
    from pairwright.service.runner import cores
    from pairwright.service.tasks import parse_options, task_named

    options: dict[str, Any] = {
        "round": round,
        "system": system,
        "format": format,
        "to": to,
        "ascii": latin or None,
        "sheet": sheet,
        "paper": paper,
        "by": by,
        "tiebreaks": tiebreaks,
        "language": language,
    }
    # A script may name its solver for every task, though some solve nothing.
    solving = {"solver": solver, "time_limit": time_limit}
    options |= {k: v for k, v in solving.items() if k in task_named(task).options.model_fields}
    parse_options(task, options)
    sections = plan(paths, out, _suffix("pdf" if task == "print" else to or format or "json"))
    count = _follow(run_batch(sections, task, options, jobs or cores()), len(sections))
    faults = f", {count['with faults']} with faults" if count["with faults"] else ""
    tell(
        f"{count['done']} done{faults}, {count['failed']} failed. Answers are in {printable(out)}."
    )
    if count["done"] < len(sections):
        raise typer.Exit(1)


def _suffix(format: str) -> str:
    from pairwright.exports.formats import WRITERS

    if format in WRITERS:
        return WRITERS[format].suffix
    return ".txt" if format == "table" else f".{format}"


def _follow(finished: Iterable["Finished"], total: int) -> Counter[str]:
    """Shows progress and whatever needs attention, and counts how the sections ended."""
    from rich.console import Console
    from rich.progress import track

    from pairwright.service.files import printable

    console = Console(stderr=True)
    count: Counter[str] = Counter()
    for done in track(
        finished,
        description="Sections",
        total=total,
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
    return count
