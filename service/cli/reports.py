"""Commands that report on an event: standings, ratings, files and printed sheets."""

from typing import Annotated

import typer

from pairwright.service.cli.shared import (
    File,
    Language,
    Out,
    System,
    TableFormat,
    Tiebreaks,
    deliver,
    round_option,
    run,
)

commands = typer.Typer()

After = Annotated[int | None, round_option("After round N. Default: the last one paired.")]
By = Annotated[
    str | None, typer.Option(metavar="LABEL", help="A table for each category, club, ...")
]
Best = Annotated[int | None, typer.Option(metavar="N", help="Players counted for a club.")]


@commands.command()
def pairings(
    file: File,
    round: Annotated[int | None, round_option("Default: the last one paired.")] = None,
    by_name: Annotated[bool, typer.Option("--by-name", help="List everyone from A to Z.")] = False,
    format: TableFormat = "table",
    language: Language = "en",
    out: Out = None,
) -> None:
    """Show a round as it stands, with its results."""
    run("pairings", file, out, round=round, by_name=by_name, format=format, language=language)


@commands.command()
def standings(
    file: File,
    round: After = None,
    tiebreaks: Tiebreaks = None,
    format: TableFormat = "table",
    edition: Annotated[int | None, typer.Option(metavar="2024|2026", help="FIDE's rules.")] = None,
    ties: Annotated[str | None, typer.Option(metavar="shared|lots")] = None,
    working: Annotated[bool, typer.Option("--working", help="Show how each value arose.")] = False,
    table: Annotated[
        str | None,
        typer.Option(metavar="crosstable|clubs|boards|players", help="Another table instead."),
    ] = None,
    by: By = None,
    best: Best = None,
    system: System = None,
    language: Language = "en",
    out: Out = None,
) -> None:
    """Rank the players or teams."""
    run(
        "standings",
        file,
        out,
        round=round,
        tiebreaks=tiebreaks,
        format=format,
        edition=edition,
        ties=ties,
        working=working,
        table=table,
        by=by,
        best=best,
        system=system,
        language=language,
    )


@commands.command()
def ratings(
    file: File,
    round: After = None,
    method: Annotated[str | None, typer.Option(metavar="fide|elo|gor")] = None,
    k_factor: Annotated[
        int | None, typer.Option("--k-factor", "--k", metavar="K", help="For those without one.")
    ] = None,
    games: Annotated[bool, typer.Option("--games", help="A row for each game.")] = False,
    format: TableFormat = "table",
    language: Language = "en",
    out: Out = None,
) -> None:
    """Work out rating changes: FIDE Elo, plain Elo or the EGF's GoR."""
    run(
        "ratings",
        file,
        out,
        round=round,
        method=method,
        k_factor=k_factor,
        games=games,
        format=format,
        language=language,
    )


@commands.command()
def schedule(
    file: File, format: TableFormat = "table", language: Language = "en", out: Out = None
) -> None:
    """List every round of a round robin."""
    run("schedule", file, out, format=format, language=language)


@commands.command()
def convert(
    file: File,
    to: Annotated[str, typer.Option(metavar="json|trf16|trf26|egd|opengotha")],
    latin: Annotated[
        bool, typer.Option("--ascii", help="Write names in plain Latin letters.")
    ] = False,
    out: Out = None,
) -> None:
    """Write an event in another format."""
    run("convert", file, out, to=to, ascii=latin)


@commands.command("print")
def print_sheet(
    file: File,
    sheet: Annotated[
        str,
        typer.Argument(
            metavar="SHEET",
            help="pairings, by-name, slips, standings, crosstable, wall-list, clubs, ratings, "
            "match-sheets, boards, bracket or schedule.",
        ),
    ],
    round: Annotated[int | None, round_option("Default: the last one paired.")] = None,
    tiebreaks: Tiebreaks = None,
    by: By = None,
    best: Best = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter")] = "a4",
    language: Language = "en",
    out: Out = None,
) -> None:
    """Make a PDF for the wall or the tables."""
    options = {"round": round, "tiebreaks": tiebreaks, "paper": paper, "language": language}
    run("print", file, out, sheet=sheet, by=by, best=best, **options)


@commands.command()
def schema(out: Out = None) -> None:
    """Print the JSON Schema of the tournament document."""
    from pairwright.model.validation import schema_text
    from pairwright.service.tasks.task import as_text

    deliver(as_text(schema_text(), []), out)
