"""The command that runs one task on many sections."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pairwright.service.cli.shared import Jobs, Overwrite, tell, warn, with_progress

if TYPE_CHECKING:
    from pairwright.service.batch import Finished


def task_in(arguments: Sequence[str]) -> str:
    """The task decides which options there are, so it is looked for before the rest is read."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    return dict(pairwise(words)).get("--task", "pair")


def batch(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files and folders.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="For the answers.")],
    task: Annotated[
        str, typer.Option(metavar="NAME", help="Such as check or print. Its options are taken.")
    ] = "pair",
    jobs: Jobs = None,
    overwrite: Overwrite = False,
    solver: Annotated[str | None, typer.Option(metavar="NAME", help="As for pair.")] = None,
    time_limit: Annotated[str | None, typer.Option(metavar="N", help="As for pair.")] = None,
    **options: Any,
) -> None:
    from pairwright.service.batch import plan, run_batch
    from pairwright.service.files import printable
    from pairwright.service.outputs import suffix_of
    from pairwright.service.runner import cores
    from pairwright.service.tasks import parse_options, task_named

    # A script may name its solver for every task, though some solve nothing.
    solving = {"solver": solver, "time_limit": time_limit}
    options |= {k: v for k, v in solving.items() if k in task_named(task).options.model_fields}
    parse_options(task, options)
    sections = plan(paths, out, suffix_of(task_named(task), options), overwrite=overwrite)
    count = _follow(run_batch(sections, task, options, jobs or cores()), len(sections))
    faults = f", {count['with faults']} with faults" if count["with faults"] else ""
    tell(
        f"{count['done']} done{faults}, {count['failed']} failed. Answers are in {printable(out)}."
    )
    if count["done"] < len(sections):
        raise typer.Exit(1)


def _follow(finished: Iterable["Finished"], total: int) -> Counter[str]:
    """Shows progress and whatever needs attention, and counts how the sections ended."""
    from pairwright.service.files import printable

    count: Counter[str] = Counter()
    for done in with_progress(finished, "Sections", total):
        source = printable(done.section.source)
        count["failed" if done.error else "done" if done.ok else "with faults"] += 1
        warn(done.warnings, f"{source}: ")
        if done.error:
            tell(f"failed: {source}: {done.error.message}")
            for detail in done.details:
                tell(f"  {detail.message}")
        elif not done.ok:
            tell(f"fault: {source}: see {printable(done.section.target)}")
        elif done.section.target.stem != done.section.source.stem:
            tell(f"note: {source} is answered in {printable(done.section.target)}")
    return count
