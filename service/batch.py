"""Runs one task on many files, on every core. A section that fails stops no other."""

import json
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pairwright.exports import Reading, read
from pairwright.model.document import Tournament
from pairwright.model.notices import Notice, Refusal
from pairwright.service.file_names import unique_stems
from pairwright.service.files import (
    WouldOverwrite,
    not_accessible,
    printable,
    read_file,
)
from pairwright.service.outputs import check_replaceable, is_ours, write_answer
from pairwright.service.refusals import ShuttingDown
from pairwright.service.runner import Runner, WorkerError
from pairwright.service.tasks import run_on, run_task

if TYPE_CHECKING:
    from pairwright.model.whole_event import AuditCounts

SUMMARY = "summary"
_ERROR = ".error.json"
_NOT_SECTIONS = (_ERROR, ".pairs", ".expected", ".md", ".pdf", ".png", ".jpg", ".db", ".ini")
_SMALL_BYTES = 200_000
_LONGEST_SECTION_SECONDS = 86_400


class NothingToDo(Refusal):
    code = "no-sections"
    message = "There are no tournament files in {paths}. Name files, or folders that hold some."


class SectionBroke(Refusal):
    code = "section-broke"
    message = "Pairwright failed on this section: {reason}. Report it, with the file."


@dataclass(frozen=True)
class Section:
    source: Path
    target: Path
    """Where its answer goes. A failure goes beside it."""
    failure: Path
    converts: bool = False
    """Whether the answer is the event itself, and so may replace an earlier conversion."""


@dataclass(frozen=True)
class Finished:
    section: Section
    ok: bool
    """False for a refusal, and for a check that found a fault."""
    error: Notice | None = None
    warnings: Sequence[Notice] = ()
    details: Sequence[Notice] = ()
    counts: "AuditCounts | None" = None


def plan(
    paths: Sequence[Path],
    out: Path,
    suffix: str,
    *,
    overwrite: bool = False,
    converts: bool = False,
) -> list[Section]:
    """Each input once, with an output name that no other has."""
    found = {file.resolve(): file for path in paths for file in _files(path, out.resolve())}
    found = _without_answers(found, paths, out.resolve(), suffix, converts)
    if not found:
        raise NothingToDo(paths=[printable(path) for path in paths])
    stems = unique_stems([printable(Path(file.stem)) for file in found.values()])
    sections = [
        Section(file, out / f"{stem}{suffix}", out / f"{stem}{_ERROR}", converts)
        for file, stem in zip(found.values(), stems, strict=True)
    ]
    for section in sections:
        if section.target.resolve() in found:
            raise WouldOverwrite(path=printable(section.target))
        if not overwrite:
            check_replaceable(section.target, documents=converts)
            check_replaceable(section.failure)
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise not_accessible(out, error) from None
    return sections


def _without_answers(
    found: dict[Path, Path], named: Sequence[Path], out: Path, suffix: str, converts: bool
) -> dict[Path, Path]:
    """Where answers go into a folder of inputs, those of an earlier run are no sections."""
    stems = unique_stems([printable(Path(f.stem)) for f in found.values() if f.suffix != suffix])
    summary = {out / f"{SUMMARY}.csv"}
    earlier = {out / f"{stem}{suffix}" for stem in stems} | summary
    earlier -= {path.resolve() for path in named}
    ours = {path for path in earlier & found.keys() if is_ours(path, documents=converts)}
    return {real: file for real, file in found.items() if real not in ours}


def _files(path: Path, out: Path) -> Iterator[Path]:
    """A file that is named is always taken. Folders give what could be a tournament."""
    if not path.is_dir():
        yield path
        return
    try:
        entries = sorted(path.iterdir())
    except OSError as error:
        raise not_accessible(path, error) from None
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.lower().endswith(_NOT_SECTIONS):
            continue
        if not entry.is_dir() or not (entry.is_symlink() or entry.resolve() == out):
            yield from _files(entry, out)


def run_batch(
    sections: Sequence[Section], task: str, options: Mapping[str, Any], processes: int
) -> Iterator[Finished]:
    """Yields each section as it finishes."""
    processes = min(processes, len(sections))
    runner = Runner(processes, _LONGEST_SECTION_SECONDS)
    _warm_up(sections[0], options)
    runner.start(processes, fork=True)

    def finish(section: Section) -> Finished:
        try:
            return runner.call(_answer, section, task, options)
        except ShuttingDown:
            raise
        except Refusal as refusal:
            return _fail(section, refusal)
        except WorkerError as error:
            return _fail(section, SectionBroke(reason=str(error).strip().splitlines()[-1]))

    # Twice as many threads keep the next section waiting for each process.
    threads = ThreadPoolExecutor(2 * processes)
    try:
        for future in as_completed([threads.submit(finish, section) for section in sections]):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        runner.close()


def _warm_up(first: Section, options: Mapping[str, Any]) -> None:
    """Load once what every process would load, by reading a section and pairing a few of it."""
    # Whatever is wrong with the section is reported when its turn comes.
    with suppress(Exception):
        if 0 < first.source.stat().st_size < _SMALL_BYTES:
            event = read(read_file(first.source)).tournament
            few = Tournament(game=event.game, system=event.system, players=event.players[:8])
            run_on("pair", Reading(few, "json"), {"system": options.get("system")})


def _answer(section: Section, task: str, options: Mapping[str, Any]) -> Finished:
    output = run_task(task, read_file(section.source), options)
    write_answer(section.target, output.data, durable=False)
    _remove_earlier(section.failure)
    return Finished(section, output.ok, warnings=output.warnings, counts=output.counts)


def _fail(section: Section, refusal: Refusal) -> Finished:
    problem = {
        **refusal.notice.model_dump(),
        "field": refusal.field,
        "details": [detail.model_dump() for detail in refusal.details],
        "file": printable(section.source),
    }
    write_answer(section.failure, f"{json.dumps(problem, indent=2)}\n".encode(), durable=False)
    _remove_earlier(section.target, documents=section.converts)
    return Finished(section, ok=False, error=refusal.notice, details=refusal.details)


def _remove_earlier(path: Path, *, documents: bool = False) -> None:
    """An earlier run's outcome must not be taken for this one's."""
    if path.is_file() and is_ours(path, documents=documents):
        path.unlink()
