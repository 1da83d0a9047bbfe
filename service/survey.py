"""Compares or checks every section of a folder, and sums them up in one table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel

from pairwright.exports.files import Reading
from pairwright.exports.reports.audit import summary_table
from pairwright.exports.tables import Table
from pairwright.exports.tables.analysis import survey_tables
from pairwright.model.analysis import Comparison
from pairwright.model.document import Tournament
from pairwright.model.notices import Notice
from pairwright.model.whole_event import AuditSummary, EventComparison, SectionAudit
from pairwright.service.batch import Finished, plan, run_batch
from pairwright.service.files import printable, read_file
from pairwright.service.runner import cores
from pairwright.service.tasks import Output
from pairwright.service.tasks.task import rendered

Follow = Callable[[Iterable[Finished], int], Iterable[Finished]]
"""Is given the sections as they finish, and their number, to show progress."""


def compare_folder(folder: Path, options: Mapping[str, Any], follow: Follow) -> Output:
    """A section that fails is listed with its reason, and makes the whole not `ok`."""
    from pairwright.solver.analysis.compare import survey

    found: list[tuple[str, Comparison | Notice]] = []
    for done in _each("compare", folder, options, follow):
        file = printable(done.section.source.relative_to(folder))
        if done.error:
            found.append((file, done.error))
        elif options.get("all_rounds"):
            rounds = EventComparison.model_validate_json(read_file(done.section.target)).rounds
            found += [(f"{file}\0{each.round:02}", each) for each in rounds]
        else:
            found.append((file, Comparison.model_validate_json(read_file(done.section.target))))
    summary = survey(dict(sorted(found, key=lambda entry: entry[0])))
    sections = [each.replace(file=each.file.partition("\0")[0]) for each in summary.sections]
    summary = summary.replace(sections=sections)
    tables = survey_tables(summary, language=options.get("language", "en"))
    ok = all(section.round for section in sections)
    return _shown(folder, summary, tables[: 1 if options["format"] == "csv" else None], options, ok)


def check_folder(folder: Path, options: Mapping[str, Any], follow: Follow) -> Output:
    return check_summary(_each("check", folder, options, follow), options, folder)


def check_summary(
    finished: Iterable[Finished], options: Mapping[str, Any], folder: Path = Path()
) -> Output:
    sections = [
        SectionAudit(
            file=printable(source.relative_to(folder) if source.is_relative_to(folder) else source),
            ok=done.ok,
            counts=done.counts,
            warnings=len(done.warnings),
            error=done.error,
        )
        for done in finished
        for source in [done.section.source]
    ]
    summary = AuditSummary(sections=sorted(sections, key=lambda section: section.file))
    table = summary_table(summary, options.get("language", "en"))
    return _shown(folder, summary, [table], options, all(section.ok for section in sections))


def _each(
    task: str, folder: Path, options: Mapping[str, Any], follow: Follow
) -> Iterator[Finished]:
    with TemporaryDirectory() as scratch:
        sections = plan([folder], Path(scratch), ".json")
        finished = run_batch(sections, task, {**options, "format": "json"}, cores())
        yield from follow(finished, len(sections))


def _shown(
    folder: Path, summary: BaseModel, tables: list[Table], options: Mapping[str, Any], ok: bool
) -> Output:
    heading = Reading(Tournament(name=printable(folder)[-200:], players=[]), "json")
    how = {name: options[name].lower() for name in ("language", "paper") if options.get(name)}
    return replace(rendered(heading, summary, options["format"], lambda: tables, **how), ok=ok)
