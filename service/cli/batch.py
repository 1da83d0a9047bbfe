"""The command that runs one task on many sections."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer

from pairwright.service.batch import SUMMARY, Finished, plan, run_batch
from pairwright.service.cli.shared import Jobs, Overwrite, deliver, follow, tell, warn
from pairwright.service.file_names import unique_stems
from pairwright.service.files import printable
from pairwright.service.outputs import check_replaceable, suffix_of, write_answer
from pairwright.service.runner import cores
from pairwright.service.tasks import parse_options, task_named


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
    # A script may name its solver for every task, though some solve nothing.
    solving = {"solver": solver, "time_limit": time_limit}
    options |= {k: v for k, v in solving.items() if k in task_named(task).options.model_fields}
    options = {name: value for name, value in options.items() if value is not None}
    parse_options(task, options)
    suffix = suffix_of(task_named(task), options)
    sections = plan(paths, out, suffix, overwrite=overwrite, converts=task == "convert")
    stems = unique_stems([*(section.target.stem for section in sections), SUMMARY])
    summary = out / f"{stems[-1]}.csv" if task == "check" else None
    if summary and not overwrite:
        check_replaceable(summary)
    running = run_batch(sections, task, options, jobs or cores())
    finished = [_told(done) for done in follow(running, len(sections))]
    if summary:
        from pairwright.service.survey import check_summary

        write_answer(summary, check_summary(finished, options | {"format": "csv"}).data)
        deliver(replace(check_summary(finished, options | {"format": "table"}), ok=True), None)
    good, failed = sum(done.ok for done in finished), sum(bool(done.error) for done in finished)
    faulty = len(finished) - good - failed
    faults = f", {faulty} with faults" if faulty else ""
    tell(f"{good} done{faults}, {failed} failed. Answers are in {printable(out)}.")
    if good < len(sections):
        raise typer.Exit(1)


def _told(done: Finished) -> Finished:
    """Says whatever needs attention."""
    source, target = printable(done.section.source), printable(done.section.target)
    warn(done.warnings, f"{source}: ")
    if done.error:
        tell(f"failed: {source}: {done.error.message}")
        for detail in done.details:
            if detail.message not in done.error.message:
                tell(f"  {detail.message}")
    elif not done.ok:
        tell(f"fault: {source}: see {target}")
    elif done.section.target.stem != done.section.source.stem:
        tell(f"note: {source} is answered in {target}")
    return done
