"""Commands that compare, explain and repair rounds, and export their models."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pairwright.service.cli.shared import (
    File,
    Language,
    Out,
    Solver,
    System,
    TableFormat,
    TimeLimit,
    TotalRounds,
    deliver,
    editing,
    file_bytes,
    for_output,
    load,
    round_option,
    run,
    tell,
)

commands = typer.Typer()

RoundInQuestion = Annotated[
    int | None, round_option("Default: the next, or the last while it is played or ends the event.")
]
Players = list[str] | None


def _players(name: str, help: str) -> Any:
    return typer.Option(name, metavar="PLAYER", help=f"{help} Repeat for more.")


@commands.command()
def compare(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An event, or a folder of them.")],
    round: RoundInQuestion = None,
    pairing: Annotated[
        list[Path] | None,
        typer.Option(
            "--with", metavar="FILE", help="A round from outside: pairs, a list or a TRF."
        ),
    ] = None,
    solvers: Annotated[str | None, typer.Option(metavar="LIST", help="Back ends.")] = None,
    systems: Annotated[str | None, typer.Option(metavar="LIST", help="Other systems.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option(metavar="JSON", help="Other settings, as a merge patch.")
    ] = None,
    system: System = None,
    format: Annotated[str, typer.Option(metavar="table|json|pdf|xlsx")] = "table",
    paper: Annotated[str, typer.Option(metavar="a4|letter")] = "a4",
    time_limit: TimeLimit = None,
    total_rounds: TotalRounds = None,
    language: Language = "en",
    out: Out = None,
) -> None:
    """Put candidates for a round side by side. Default: the three back ends."""
    from pairwright.exports.pairing_list import text_of
    from pairwright.service.files import printable

    if format == "table" and out and out.suffix.lower() == ".pdf":
        format = "pdf"
    options = {
        "round": round,
        "pairing": [text_of(file_bytes(path)) for path in pairing or ()],
        "pairing_name": [printable(Path(path.name)) for path in pairing or ()],
        "solvers": solvers,
        "systems": systems,
        "settings": settings,
        "system": system,
        "format": format,
        "paper": paper,
        "time_limit": time_limit,
        "total_rounds": total_rounds,
        "language": language,
    }
    if not file.is_dir():
        run("compare", file, out, **options)
        return
    from pairwright.service.survey import compare_folder

    deliver(compare_folder(file, for_output(file, out, options)), out)


@commands.command()
def explain(
    file: File,
    player: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help="An id or a name. Default: everyone.")
    ] = None,
    against: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="Why do these two not meet?")
    ] = None,
    round: RoundInQuestion = None,
    system: System = None,
    solver: Solver = "cpsat",
    format: TableFormat = "table",
    time_limit: TimeLimit = None,
    total_rounds: TotalRounds = None,
    language: Language = "en",
    out: Out = None,
) -> None:
    """Say why a player has this opponent, and why not another."""
    from pairwright.service.cli.document import Document
    from pairwright.service.tasks import run_on

    document = Document(load(file))
    options = {
        "player": player and document.id_of(player),
        "against": against and document.id_of(against),
        "round": round,
        "system": system,
        "solver": solver,
        "format": format,
        "time_limit": time_limit,
        "total_rounds": total_rounds,
        "language": language,
    }
    deliver(run_on("explain", document.reading, for_output(file, out, options)), out)


@commands.command()
def repair(
    file: File,
    absent: Annotated[Players, _players("--absent", "Has not come.")] = None,
    arrivals: Annotated[Players, _players("--arrived", "Is here, and not in the round.")] = None,
    locked: Annotated[
        list[str] | None,
        typer.Option("--lock", metavar="TABLES", help="Where play has started, such as 1-4,7."),
    ] = None,
    apart: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="PLAYER PLAYER", help="These two must not meet."),
    ] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Change the document.")] = False,
    system: System = None,
    format: TableFormat = "table",
    time_limit: TimeLimit = None,
    total_rounds: TotalRounds = None,
    language: Language = "en",
    out: Out = None,
) -> None:
    """Mend the last round, changing as few boards as possible."""
    from contextlib import nullcontext

    from pairwright.service.cli.document import Document
    from pairwright.service.tasks import prepare
    from pairwright.service.tasks.repair import repair_with, show_repair

    with editing(file) if keep else nullcontext(Document(load(file))) as document:
        named = {"absent": absent, "arrivals": arrivals, "apart": apart}
        options: dict[str, Any] = {
            **{name: list(map(document.id_of, typed or ())) for name, typed in named.items()},
            "locked": locked,
            "system": system,
            "format": format,
            "time_limit": time_limit,
            "total_rounds": total_rounds,
            "language": language,
        }
        reading, parsed = prepare("repair", document.reading, for_output(file, out, options))
        found = repair_with(reading.tournament, parsed)
        output = show_repair(reading, found, parsed)
        for edit in found.edits if keep else ():
            document.apply(edit)
    if found.edits:
        tell(f"The repair is kept in {file}." if keep else "Add --keep to change the document.")
    deliver(output, out)


@commands.command()
def export_model(
    file: File,
    to: Annotated[str, typer.Option(metavar="lp|mps|cpsat", help="cpsat is a proto.")] = "lp",
    round: Annotated[int | None, round_option("Default: the next.")] = None,
    criterion: Annotated[
        str | None, typer.Option(metavar="NAME", help="To minimise. Default: the last.")
    ] = None,
    system: System = None,
    time_limit: TimeLimit = None,
    total_rounds: TotalRounds = None,
    out: Out = None,
) -> None:
    """Write the model of a round, to audit it with another solver."""
    run(
        "export-model",
        file,
        out,
        to=to,
        round=round,
        criterion=criterion,
        system=system,
        time_limit=time_limit,
        total_rounds=total_rounds,
    )
