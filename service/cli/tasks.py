"""The commands that run a task. Only those that do more than pass on its options are written."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from pairwright.service.cli.shared import (
    File,
    Jobs,
    Out,
    Overwrite,
    deliver,
    editing,
    file_bytes,
    follow,
    for_output,
    load,
    run,
    tell,
)
from pairwright.service.files import printable
from pairwright.service.tasks import no_file, prepare, run_on

FileOrFolder = Annotated[
    Path, typer.Argument(metavar="FILE", help="An event in any format, or a folder of them.")
]


def command_for(task: str) -> Callable[..., None]:
    return _WRITTEN.get(task) or partial(_plain, task)


def _plain(
    task: str, file: File, out: Out = None, overwrite: Overwrite = False, **options: Any
) -> None:
    run(task, file, out, overwrite, **options)


def _pair(
    file: File,
    keep: Annotated[bool, typer.Option("--keep", help="Add the round to the document.")] = False,
    out: Out = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    if not keep:
        run("pair", file, out, overwrite, **options)
        return
    from pairwright.model.edits import KeepRound
    from pairwright.model.edits.base import coming_round
    from pairwright.service.tasks.pair import pair_with, show_pairing

    options = for_output("pair", [file], out, overwrite, options)
    with editing(file) as document:
        reading, parsed = prepare("pair", document.reading, options)
        coming_round(document.tournament, parsed.round)
        pairing = pair_with(reading.tournament, parsed)
        output = show_pairing(reading, pairing, parsed)
        document.tournament = reading.tournament
        document.apply(KeepRound(pairing=pairing.as_round()))
    tell(f"Round {pairing.round} is kept in {file}.")
    deliver(output, out)


def _check(
    file: FileOrFolder, out: Out = None, overwrite: Overwrite = False, **options: Any
) -> None:
    if not file.is_dir():
        run("check", file, out, overwrite, **options)
        return
    from pairwright.service.survey import check_folder

    deliver(check_folder(file, for_output("check", [], out, overwrite, options), follow), out)


def _compare(
    file: FileOrFolder,
    others: Annotated[
        list[Path] | None,
        typer.Option("--with", metavar="FILE", help="A round from outside: a list, pairs, a TRF."),
    ] = None,
    out: Out = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    from pairwright.exports.pairing_list import text_of

    others = others or []
    options = for_output("compare", [file, *others], out, overwrite, options)
    options["pairing"] = [text_of(file_bytes(path)) for path in others]
    options["pairing_name"] = [printable(Path(path.name)) for path in others]
    if file.is_dir():
        from pairwright.service.survey import compare_folder

        deliver(compare_folder(file, options, follow), out)
    else:
        deliver(run_on("compare", load(file), options), out)


def _explain(
    file: File,
    player: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help="An id or a name. Default: everyone.")
    ] = None,
    against: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="Why do these two not meet?")
    ] = None,
    out: Out = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    from pairwright.service.cli.document import Document

    options = for_output("explain", [file], out, overwrite, options)
    document = Document(load(file))
    options["player"] = player and document.id_of(player)
    options["against"] = against and document.id_of(against)
    deliver(run_on("explain", document.reading, options), out)


def _repair(
    file: File,
    apart: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="PLAYER PLAYER", help="These two must not meet."),
    ] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Change the document.")] = False,
    out: Out = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    from pairwright.service.cli.document import Document
    from pairwright.service.tasks.repair import repair_with, show_repair

    options = for_output("repair", [file], out, overwrite, options | {"apart": apart})
    with editing(file) if keep else nullcontext(Document(load(file))) as document:
        for name in ("absent", "arrivals", "apart"):
            options[name] = list(map(document.id_of, options.get(name, ())))
        reading, parsed = prepare("repair", document.reading, options)
        found = repair_with(reading.tournament, parsed)
        output = show_repair(reading, found, parsed)
        for edit in found.edits if keep else ():
            document.apply(edit)
    if found.edits:
        tell(f"The repair is kept in {file}." if keep else "Add --keep to change the document.")
    deliver(output, out)


def _print(
    file: File,
    sheet: Annotated[
        str, typer.Argument(metavar="SHEET", help="Such as pairings, slips or standings.")
    ],
    out: Out = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    run("print", file, out, overwrite, sheet=sheet, **options)


def _simulate(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The field and its rules, or --players.")
    ] = None,
    out: Out = None,
    overwrite: Overwrite = False,
    jobs: Jobs = None,
    **options: Any,
) -> None:
    from pairwright.service.cli.simulating import simulated

    options = for_output("simulate", [file] if file else [], out, overwrite, options)
    deliver(simulated(load(file) if file else no_file(), options, jobs), out)


_WRITTEN: dict[str, Callable[..., None]] = {
    "pair": _pair,
    "check": _check,
    "compare": _compare,
    "explain": _explain,
    "repair": _repair,
    "simulate": _simulate,
    "print": _print,
}
