"""Reads a job's results: a page at a time, one as a file, or all as a zip."""

import json
import zipfile
from typing import IO, Any, Literal

import sqlalchemy as sa

from pairwright.exports.files import Written
from pairwright.exports.languages import ENGLISH, find_language, say
from pairwright.exports.reports.audit import summary_table
from pairwright.exports.spreadsheets.writing import write_csv
from pairwright.model.notices import Notice, Refusal
from pairwright.model.whole_event import Audit, AuditCounts, AuditSummary, SectionAudit
from pairwright.service.file_names import unique_stems
from pairwright.service.jobs.repository import find_job
from pairwright.service.jobs.tables import outcomes, sections, sections_with_outcomes
from pairwright.service.jobs.views import Job, ResultPage, SectionResult
from pairwright.service.store.database import Store

Order = Literal["index", "finished"]

_PAGE_BYTES = 8 << 20


class NoResult(Refusal):
    code = "no-result"
    message = "Section {index} of this job has no result. Check its status in the job's results."
    kind = "missing"


def result_page(
    store: Store,
    owner: str,
    id: str,
    *,
    order: Order = "index",
    status: Literal["done", "failed", "warned"] | None = None,
    cursor: int = 0,
    limit: int = 100,
) -> ResultPage:
    """By `index`, every section. By `finished`, those that are, each once, however long it runs."""
    # A cursor counts what is behind: sequences start at 1, positions at 0.
    key = outcomes.c.sequence if order == "finished" else sections.c.position
    first = 1 if order == "finished" else 0
    query = _rows(id).where(key >= cursor + first).order_by(key).limit(limit + 1)
    if status == "warned":
        query = query.where(sa.cast(outcomes.c.warnings, sa.Text) != "[]")
    elif status:
        query = query.where(outcomes.c.failed == (status == "failed"))
    results: list[SectionResult] = []
    with store.reading() as connection:
        job, size = find_job(connection, owner, id), 0
        with connection.execute(query) as rows:
            for row in rows:
                if len(results) == limit or size > _PAGE_BYTES:
                    return ResultPage(results=results, next=cursor)
                results.append(_result(job, row))
                size += len(row.data or b"")
                cursor = row.sequence if order == "finished" else row.position + 1
    more_to_come = order == "finished" and not job.is_finished
    return ResultPage(results=results, next=cursor if more_to_come else None)


def result_file(store: Store, owner: str, id: str, index: int) -> tuple[str, Written]:
    """A section's result as the task gave it, with a stem for its file's name."""
    with store.reading() as connection:
        find_job(connection, owner, id)
        query = _rows(id).where(sections.c.position == index, ~outcomes.c.failed)
        if row := connection.execute(query).one_or_none():
            return row.stem, Written(row.data, row.media_type, row.suffix)
    raise NoResult(index=index)


def write_results_zip(store: Store, owner: str, id: str, file: IO[bytes]) -> None:
    """The files that `pairwright batch` would write, for the sections finished so far.

    Their warnings, if there are any, are in `warnings.txt`.
    """
    query = _rows(id).where(outcomes.c.sequence.is_not(None)).order_by(sections.c.position)
    with (
        store.reading() as connection,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        job = find_job(connection, owner, id)
        language = find_language(job.options.get("language", ENGLISH)) or ENGLISH
        stems, lines, checked = [], [], []
        for row in connection.execute(query):
            archive.writestr(f"{row.stem}{row.suffix}", row.data)
            stems.append(row.stem)
            lines += [f"{row.name}: {say(Notice(**w), language)}\n" for w in row.warnings]
            checked += [_checked(row)] if job.task == "check" else []
        *_, warnings, summary = unique_stems([*stems, "warnings", "summary"])
        if checked:
            table = summary_table(AuditSummary(sections=checked), language)
            archive.writestr(f"{summary}.csv", write_csv(table).data)
        if lines:
            archive.writestr(f"{warnings}.txt", "".join(lines))


def _checked(row: sa.Row[Any]) -> SectionAudit:
    """Rounds can be counted only in a result that is JSON."""
    if row.failed:
        return SectionAudit(file=row.name, ok=False, error=Notice.model_validate_json(row.data))
    is_json = row.media_type == "application/json"
    counts = AuditCounts.of(Audit.model_validate_json(row.data)) if is_json else None
    return SectionAudit(file=row.name, ok=row.ok, counts=counts, warnings=len(row.warnings))


def _rows(job: str) -> sa.Select[Any]:
    outcome = outcomes.c["sequence", "failed", "ok", "media_type", "suffix", "warnings", "data"]
    return (
        sa.select(*sections.c["position", "name", "stem"], *outcome)
        .select_from(sections_with_outcomes)
        .where(sections.c.job_id == job)
        .execution_options(yield_per=50)
    )


def _result(job: Job, row: sa.Row[Any]) -> SectionResult:
    known = {"index": row.position, "name": row.name, "sequence": row.sequence, "ok": row.ok}
    if row.sequence is None:
        return SectionResult(**known, status="cancelled" if job.is_finished else "pending")
    if row.failed:
        return SectionResult(**known, status="failed", error=json.loads(row.data))
    return SectionResult(**known, status="done", result=_inline(row), warnings=row.warnings)


def _inline(row: sa.Row[Any]) -> Any:
    if row.media_type == "application/json":
        return json.loads(row.data)
    is_text = row.media_type.startswith("text/")
    return row.data.decode("utf-8-sig", errors="replace") if is_text else None
