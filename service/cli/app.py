"""The `pairwright` command: its parts, and the exit code of each kind of failure."""

import io
import os
import sys
from typing import Annotated

import typer

from pairwright.service.cli import analysis, batch, entries, pairing, reports, rounds, serving
from pairwright.service.cli.shared import tell

# Plain help keeps `--help` from loading rich, which takes longer than the rest of start-up.
app = typer.Typer(
    help="Exact, fast and explained pairings for chess, Go and team tournaments.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for part in (pairing, batch, analysis, reports, entries, rounds):
    app.add_typer(part.commands)
app.command()(serving.serve)
app.command()(serving.worker)
app.add_typer(serving.keys, name="keys")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pairwright {version('pairwright')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _restart_in_utf8() -> None:
    """The C locale has no letters beyond ASCII, so a name typed under it arrives unreadable."""
    undecoded = any("\udc80" <= letter <= "\udcff" for letter in "".join(sys.argv[1:]))
    if undecoded and sys.getfilesystemencoding() == "ascii":
        python = [sys.executable, "-P", "-X", "utf8", "-m", "pairwright.service.cli"]
        os.execv(sys.executable, [*python, *sys.argv[1:]])


def main() -> None:
    """Exit codes: 0 done, 1 no round was found (or a fault was), 2 bad usage or input."""
    _restart_in_utf8()
    # Starting a BLAS thread for each core costs more than any of our small arrays gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="pairwright")
    except Exception as error:
        from pairwright.model.notices import Refusal

        if not isinstance(error, Refusal):
            raise
        tell(f"error [{error.code}]: {error.notice.message}")
        if error.field and "." in error.field and error.field not in error.notice.message:
            tell(f"  at {error.field}")
        for detail in error.details:
            if detail.message not in error.notice.message:
                tell(f"  {detail.message}")
        sys.exit(1 if error.kind in ("impossible", "timeout") else 2)
