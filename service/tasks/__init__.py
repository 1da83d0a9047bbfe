"""The things that can be asked of one tournament file.

The command line, batches, the HTTP routes and jobs all come through here, so that each gives
the same answer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from pairwright.exports import read
from pairwright.exports.files import Reading
from pairwright.model.document import Tournament
from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import Notice, Refusal
from pairwright.model.settings import without_unhonoured_settings
from pairwright.model.validation import refusing_invalid
from pairwright.service.catalogue import TASKS
from pairwright.service.tasks.task import Options, SolvingOptions, Task
from pairwright.service.tasks.task import Output as Output

TASK_NAMES = tuple(TASKS)
# These make another event, which their options describe. Their commands and routes are apart.
_OF_A_NEW_EVENT = ("next-phase",)


class SystemNotOffered(Refusal):
    code = "system-not-offered"
    message = "The file names a system that Pairwright does not have. Name another to pair by."


def task_named(name: str) -> Task:
    if name not in (*TASK_NAMES, *_OF_A_NEW_EVENT):
        raise UnknownChoice(field="task", option="task", value=name, choices=list(TASK_NAMES))
    task: Task = import_module(f"{__name__}.{name.replace('-', '_')}").TASK
    return task


def parse_options(task: str, options: Mapping[str, Any]) -> Options:
    """An option that is None is left out."""
    given = {name: value for name, value in options.items() if value is not None}
    with refusing_invalid():
        return task_named(task).options.model_validate(given)


def run_task(task: str, data: bytes, options: Mapping[str, Any]) -> Output:
    """Run a task on a file in any format that can be read. Raises a `Refusal`."""
    if not task_named(task).needs_file and not data.strip():
        return run_on(task, no_file(), options)
    return run_on(task, read(data), options)


def no_file() -> Reading:
    return Reading(Tournament(players=[]), "json")


def run_on(task: str, reading: Reading, options: Mapping[str, Any]) -> Output:
    prepared = prepare(task, reading, options)
    try:
        return task_named(task).run(*prepared)
    except Refusal as refusal:
        # What was assumed in reading the file is often why there is no answer.
        refusal.details += [note for note in reading.warnings if note not in refusal.details]
        raise


def prepare(task: str, reading: Reading, options: Mapping[str, Any]) -> tuple[Reading, Any]:
    """The tournament with the fields that options overrule, and the task's own options."""
    parsed = parse_options(task, options)
    if task in _OF_A_NEW_EVENT:
        return reading, parsed
    if isinstance(parsed, SolvingOptions) and parsed.system is None:
        refuse_unoffered_system(reading.warnings)
    overruled = parsed.model_dump(include={"system", "total_rounds"}, exclude_none=True)
    if any(getattr(reading.tournament, name) != value for name, value in overruled.items()):
        tournament, warnings = reading.tournament.replace(**overruled), reading.warnings
        if tournament.system != reading.tournament.system:
            tournament, left_out = without_unhonoured_settings(tournament)
            warnings = reading.warnings_under(tournament.system) + left_out
        reading = replace(reading, tournament=tournament, warnings=warnings)
    return reading, parsed


def refuse_unoffered_system(warnings: Sequence[Notice]) -> None:
    """A file of another system is read as one of ours, but is not paired so unasked."""
    for warning in warnings:
        if warning.code == "trf-system-unsupported":
            raise SystemNotOffered(field="system", details=[warning])
