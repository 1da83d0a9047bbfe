"""The arguments that commands share, and how they read and run."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pairwright.service.cli.terminal import deliver as deliver
from pairwright.service.cli.terminal import follow as follow
from pairwright.service.cli.terminal import tell as tell
from pairwright.service.cli.terminal import warn as warn

if TYPE_CHECKING:
    from pairwright.exports.files import Reading
    from pairwright.service.cli.document import Document

File = Annotated[
    Path, typer.Argument(metavar="FILE", help="JSON, TRF, OpenGotha, EGD, CSV or XLSX; - is stdin.")
]
DocumentFile = Annotated[Path, typer.Argument(metavar="FILE", help="A JSON document.")]
Who = Annotated[str, typer.Argument(metavar="PLAYER", help="An id, or enough of a name.")]
Out = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write here, not to stdout.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that exists.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use. Default: every core.")
]
System = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="weighted, dutch, dutch-2017, dubov, burstein, mcmahon, team-swiss, round-robin, "
        "knockout or double-elimination. Default: the file's.",
    ),
]


def round_option(help: str) -> Any:
    return typer.Option("--round", metavar="N", help=help)


def load(file: Path) -> "Reading":
    from pairwright.exports import read

    return read(file_bytes(file))


def editing(file: Path) -> AbstractContextManager["Document"]:
    from pairwright.service.cli.document import opened

    return opened(file)


def file_bytes(file: Path) -> bytes:
    from pairwright.service.files import read_file

    return sys.stdin.buffer.read() if str(file) == "-" else read_file(file)


def run(task: str, file: Path, out: Path | None, overwrite: bool = False, **options: Any) -> None:
    from pairwright.service.tasks import run_task

    options = for_output(task, [file], out, overwrite, options)
    deliver(run_task(task, file_bytes(file), options), out)


def for_output(
    task: str, inputs: Sequence[Path], out: Path | None, overwrite: bool, options: dict[str, Any]
) -> dict[str, Any]:
    """The options given, with the format that `out` asks for. A bad `out` is refused at once."""
    from pairwright.service.files import WouldOverwrite, printable
    from pairwright.service.outputs import check_replaceable, with_format_of
    from pairwright.service.tasks import parse_options, task_named

    options = {name: value for name, value in options.items() if value is not None}
    parse_options(task, options)
    if out is not None and str(out) != "-":
        for file in inputs:
            with suppress(OSError):
                if out.is_file() and out.samefile(file):
                    raise WouldOverwrite(path=printable(file))
        options = with_format_of(out, task_named(task), options)
        if not overwrite:
            check_replaceable(out)
    return {"format": "table", **options} if "table" in task_named(task).formats else options
