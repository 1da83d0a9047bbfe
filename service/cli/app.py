"""The `pairwright` command: its parts, and the exit code of each kind of failure."""

import gc
import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from pairwright.service.catalogue import TASKS
from pairwright.service.cli import entries, new, registration, rounds, serving
from pairwright.service.cli.shared import Out, Overwrite, deliver, tell

_TAKING_OPTIONS = TASKS | {"batch": "Run one task on many sections, on every core."}


class _Commands(TyperGroup):
    """A task is imported, and its options are read, only when its command is run."""

    def __init__(self, *, commands: dict[str, Any], **settings: Any) -> None:
        listed = {name: TyperCommand(name, help=help) for name, help in _TAKING_OPTIONS.items()}
        super().__init__(commands=listed | commands, **settings)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in _TAKING_OPTIONS:
            # Looking for cycles as often as Python does takes a tenth of a short command.
            gc.set_threshold(50_000)
            from pairwright.service.cli.options import with_options
            from pairwright.service.cli.tasks import command_for
            from pairwright.service.tasks import task_named

            function, task = command_for(name), name
            if name == "batch":
                from pairwright.service.cli.batch import batch, task_in

                function, task = batch, task_in(args)
            one = typer.Typer(add_completion=False, rich_markup_mode=None)
            one.command(name, help=_TAKING_OPTIONS[name])(with_options(function, task_named(task)))
            self.add_command(typer.main.get_command(one))
        return super().resolve_command(ctx, args)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pairwright {version('pairwright')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _with_tasks() -> typer.Typer:
    # Plain help keeps `--help` from loading rich, which takes longer than the rest of start-up.
    return typer.Typer(
        cls=_Commands,
        callback=_options,
        help="Exact, fast and explained pairings for chess, Go and team tournaments.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


app = _with_tasks()
for part in (entries, new, registration, rounds):
    app.add_typer(part.commands)
app.command()(serving.serve)
app.command()(serving.worker)
app.add_typer(serving.keys, name="keys")
app.add_typer(serving.webhooks, name="webhooks")


@app.command()
def schema(out: Out = None, overwrite: Overwrite = False) -> None:
    """Print the JSON Schema of the tournament document."""
    from pairwright.model.validation import schema_text
    from pairwright.service.outputs import check_replaceable, check_suffix
    from pairwright.service.tasks.task import as_text

    if out:
        check_suffix(out, ".json")
        if not overwrite:
            check_replaceable(out)
    deliver(as_text(schema_text(), []), out)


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
    # Nothing here needs pydantic's plugins, and looking for them reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        # Setting up the other commands would take a tenth of a short task.
        is_task = not _TAKING_OPTIONS.keys().isdisjoint(sys.argv[1:2])
        (_with_tasks() if is_task else app)(prog_name="pairwright")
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
