"""Commands for all the sections of an event at once. Each is a document in one folder."""

from pathlib import Path
from typing import Annotated

import typer

from pairwright.service.cli.shared import Overwrite, deliver, tell, warn

commands = typer.Typer(help="Run all the sections in a folder at once.", no_args_is_help=True)

Sections = Annotated[
    Path, typer.Argument(metavar="FOLDER", help="A document for each section, or one document.")
]


@commands.command()
def status(path: Sections) -> None:
    """Say what each section waits for."""
    from pairwright.service.cli.folder import sections_in
    from pairwright.service.events.festival import waits

    with sections_in(path, changes=False) as folder:
        _show([f"{wait.name}: {wait.summary.message}" for wait in waits(folder.event)])


@commands.command("check-in")
def check_in(
    path: Sections,
    players: Annotated[
        list[str] | None, typer.Argument(metavar="[PLAYER]...", help="Those who have arrived.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take these ticks back.")] = False,
    close: Annotated[bool, typer.Option("--close", help="Leave out the absent.")] = False,
) -> None:
    """Tick arrivals. With no name, list who is still expected."""
    from pairwright.service.cli.folder import sections_in
    from pairwright.service.events.festival import CheckInArrivals, CloseCheckIns, arrivals

    with sections_in(path, changes=bool(players or close)) as folder:
        named, warnings = [folder.find(player) for player in players or ()], []
        if named:
            warnings += folder.apply(CheckInArrivals(arrivals=named, present=not undo))
        if close:
            warnings += folder.apply(CloseCheckIns())
    warn(warnings)
    for one in named:
        name = folder.documents[one.section].name_of(one.player)
        tell(f"{name} is {'no longer ' if undo else ''}checked in.")
    waiting = [arrival for arrival in arrivals(folder.event) if arrival.state == "expected"]
    if not (players or close):
        _show(folder.listed(waiting))
    tell(f"Still expected: {len(waiting)}.")


@commands.command()
def pair(path: Sections) -> None:
    """Pair and keep the next round of every section, with no table used twice."""
    from pairwright import solver
    from pairwright.model.course import has_round_to_pair
    from pairwright.model.notices import Refusal
    from pairwright.service.cli.folder import sections_in
    from pairwright.service.events.pairing import KeepDrafts

    solved, refused = {}, dict[str, Refusal]()
    with sections_in(path, changes=True) as folder:
        for section in folder.event.sections:
            try:
                if has_round_to_pair(section.tournament):
                    solved[section.id] = section.tournament, solver.pair(section.tournament)
            except Refusal as refusal:
                refused[section.id] = refusal
        unseated: dict[str, Refusal] = {}
        folder.apply(KeepDrafts.model_construct(solved=solved, refused=unseated))
    refused |= unseated
    for section in folder.event.sections:
        if reason := refused.get(section.id):
            tell(f"{section.name}: not paired [{reason.code}]: {reason}")
        elif section.proof:
            warn(section.proof.warnings, f"{section.name}: ")
            tell(f"{section.name}: round {section.tournament.rounds_paired} is kept.")
        else:
            tell(f"{section.name}: all rounds are paired.")
    if refused or not folder.is_whole:
        raise typer.Exit(1)


@commands.command()
def repair(
    path: Sections,
    absent: Annotated[
        list[str] | None, typer.Option(metavar="PLAYER", help="Has not come.")
    ] = None,
    arrived: Annotated[
        list[str] | None, typer.Option(metavar="PLAYER", help="Is here, and not in the round.")
    ] = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(metavar="TABLES", help="Where play has started, such as 1-4,7."),
    ] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Change the documents.")] = False,
) -> None:
    """Mend the last round of these players' sections, with no table used twice."""
    from pairwright.model.validation import refusing_invalid
    from pairwright.service.cli.folder import sections_in
    from pairwright.service.cli.folder_repair import repairs

    if not (absent or arrived):
        raise typer.BadParameter("name someone with --absent or --arrived.")
    with refusing_invalid(), sections_in(path, changes=keep) as folder:
        before = folder.event
        outputs = list(repairs(folder, absent or [], arrived or [], lock or []))
    if folder.event is not before:
        tell("The repair is kept." if keep else "Add --keep to change the documents.")
    for output in outputs:
        deliver(output, None)


# A forfeit is typed as -+ or --, which must not be taken for an option.
@commands.command(context_settings={"ignore_unknown_options": True})
def result(
    path: Sections,
    results: Annotated[
        list[str], typer.Argument(metavar="TABLE=RESULT...", help="As in `result`.")
    ],
    correction: Annotated[
        bool, typer.Option("--correction", help="Replace a result that is there.")
    ] = False,
) -> None:
    """Enter results by table number, in whichever section plays there."""
    from pairwright.service.cli.folder import sections_in
    from pairwright.service.events.by_table import EnterAtTables, typed_at_table

    with sections_in(path, changes=True) as folder:
        typed = [typed_at_table(folder.event, text) for text in results]
        entries = [one.entry for one in typed]
        warnings = folder.apply(EnterAtTables(results=entries, correction=correction))
    warn(warnings)
    for one in typed:
        tell(one.saved.message)


@commands.command()
def forfeits(
    path: Sections,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Withdraw them all.")] = False,
) -> None:
    """List those who forfeited the last round, and would be paired again."""
    from pairwright.service.cli.folder import sections_in
    from pairwright.service.events import festival

    with sections_in(path, changes=withdraw) as folder:
        found = festival.forfeits(folder.event)
        if withdraw and found:
            named = [festival.InSection(section=one.section, player=one.id) for one in found]
            folder.apply(festival.WithdrawMany(entrants=named))
    _show(folder.listed(found))
    tell(f"{'Withdrawn' if withdraw else 'Forfeited'}: {len(found)}.")


@commands.command("print")
def print_sheets(
    path: Sections,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE.pdf")],
    sheet: Annotated[str, typer.Option(metavar="hall|pairings|by-name|slips|standings")] = "hall",
    paper: Annotated[str, typer.Option(metavar="a4|letter")] = "a4",
    language: Annotated[str, typer.Option(metavar="en|es|zh-TW")] = "en",
    overwrite: Overwrite = False,
) -> None:
    """Make one PDF for all sections: by default their pairings, and one alphabetical list."""
    from pairwright.model.validation import refusing_invalid
    from pairwright.service.cli.folder import sections_in
    from pairwright.service.events.printing import PrintAllOptions, print_all
    from pairwright.service.outputs import check_replaceable, check_suffix

    check_suffix(out, ".pdf")
    if not overwrite:
        check_replaceable(out)
    with refusing_invalid(), sections_in(path, changes=False) as folder:
        options = {"sheet": sheet, "paper": paper, "language": language}
        deliver(print_all(folder.event, PrintAllOptions.model_validate(options)), out)


def _show(lines: list[str]) -> None:
    from pairwright.service.tasks.task import as_text

    deliver(as_text("".join(f"{line}\n" for line in lines), []), None)
