"""The arguments that commands share, and their way to and from the terminal."""

import codecs
import errno
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

if TYPE_CHECKING:
    from pairwright.exports.files import Reading
    from pairwright.model.notices import Notice
    from pairwright.service.cli.document import Document
    from pairwright.service.tasks import Output

T = TypeVar("T")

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
        help="weighted, dutch, mcmahon, team-swiss, round-robin, knockout or "
        "double-elimination. Default: the file's.",
    ),
]
TotalRounds = Annotated[
    int | None, typer.Option(metavar="N", help="The event's length. Default: the file's.")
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


def deliver(output: "Output", out: Path | None) -> None:
    """Results go to stdout or a file, warnings to stderr. A fault found is exit code 1."""
    from pairwright.service.outputs import write_answer

    warn(output.warnings)
    if out is None or str(out) == "-":
        _to_stdout(output)
    else:
        write_answer(out, output.data)
    if not output.ok:
        raise typer.Exit(1)


def _to_stdout(output: "Output") -> None:
    from pairwright.service.files import not_accessible
    from pairwright.service.outputs import BINARY

    try:
        if not sys.stdout:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        if not sys.stdout.isatty():
            sys.stdout.buffer.write(output.data.removeprefix(codecs.BOM_UTF8))
        elif output.suffix in BINARY:
            raise typer.BadParameter(f"name a file for the {output.suffix} with -o.")
        else:
            # Files are UTF-8 everywhere, but a terminal shows only its own encoding.
            sys.stdout.write(output.data.decode("utf-8-sig", errors="replace"))
        sys.stdout.flush()
    except OSError as error:
        # Python would try to write the rest once more as it exits.
        sys.stdout = None
        # A reader such as `head` has had enough, which is no failure.
        if not isinstance(error, BrokenPipeError):
            raise not_accessible(Path("stdout"), error) from None


def follow(items: Iterable[T], total: int, description: str = "Sections") -> Iterable[T]:
    """Shows a bar while the items are gone through, if somebody is there to see it."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)


def warn(warnings: Iterable["Notice"], about: str = "") -> None:
    for warning in warnings:
        tell(f"warning: {about}{warning.message}")


def tell(message: str) -> None:
    """A line for the user, with nothing in it that a terminal would obey."""
    print("".join(c if c.isprintable() else " " for c in message), file=sys.stderr)
