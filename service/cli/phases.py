"""Commands that split an entry list into groups, and start the phase after them."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from pairwright.service.cli.shared import File, Overwrite, load, warn

commands = typer.Typer()

Rounds = Annotated[
    int | None, typer.Option("--rounds", "--total-rounds", metavar="N", help="Of a Swiss.")
]


@commands.command()
def groups(
    file: File,
    count: Annotated[int, typer.Option(metavar="N", help="How many groups.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FOLDER", help="A file for each.")],
    system: Annotated[str, typer.Option(metavar="NAME", help="In each group.")] = "round-robin",
    rounds: Rounds = None,
    overwrite: Overwrite = False,
) -> None:
    """Split an entry list into groups by snake seeding, with clubs spread."""
    from pairwright.model.groups import snake_groups
    from pairwright.service.cli.document import create

    if out.suffix.lower() == ".json" or str(out) == "-":
        raise typer.BadParameter("each group gets a file, so name a folder with -o.")
    reading = load(file)
    whole = reading.tournament
    drawn, warnings = snake_groups(whole, count, cast(Any, system), total_rounds=rounds)
    warn(reading.warnings + warnings)
    title = f"{whole.name[:180]}: " if whole.name else ""
    named = {g.name.lower().replace(" ", "-"): g.replace(name=title + g.name) for g in drawn}
    create(named, out, overwrite)


@commands.command("next-phase")
def next_phase(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="An event, or each of its groups.")
    ],
    top: Annotated[int, typer.Option(metavar="N", help="How many go through, from each.")],
    system: Annotated[str, typer.Option(metavar="NAME", help="The later phase's.")] = "knockout",
    rounds: Rounds = None,
    name: Annotated[str | None, typer.Option(help="The later phase's.")] = None,
    through: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="Who wins a tie on the cut line. Repeat for each."),
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Start a later phase from the top of the standings."""
    from pairwright.model.errors import UnknownPlayer
    from pairwright.model.phases import TieAtTheCut, phase_warnings
    from pairwright.model.validation import refusing_invalid
    from pairwright.service.cli.document import Document, create
    from pairwright.service.tasks.next_phase import THROUGH_OPTION, PhaseOptions, phase_of

    documents = [Document(load(file)) for file in dict.fromkeys(files)]
    earlier = [document.tournament for document in documents]
    warn(warning for document in documents for warning in document.reading.warnings)

    def id_of(typed: str) -> str:
        found = []
        for number, document in enumerate(documents, 1):
            with suppress(UnknownPlayer):
                found.append(f"{number}:{document.id_of(typed)}")
        return found[0] if len(found) == 1 else typed

    given = {"top": top, "system": system, "total_rounds": rounds, "name": name}
    try:
        with refusing_invalid():
            options = PhaseOptions.model_validate(given | {"through": [*map(id_of, through or [])]})
            phase = phase_of(earlier, options)
    except TieAtTheCut as refusal:
        refusal.details.append(THROUGH_OPTION())
        raise
    warn({warning.message: warning for warning in phase_warnings(earlier)}.values())
    create({phase.name: phase}, out, overwrite)
