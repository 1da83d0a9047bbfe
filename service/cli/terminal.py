"""The way from a command to its user: answers, progress and warnings."""

import codecs
import errno
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import typer

if TYPE_CHECKING:
    from pairwright.model.notices import Notice
    from pairwright.service.tasks import Output

T = TypeVar("T")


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
