"""What the tasks share that weigh candidates, or that answer with a report."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from pairwright.exports import json_document
from pairwright.exports.files import Reading
from pairwright.exports.languages import translator
from pairwright.exports.reports.parts import Part, report_text
from pairwright.exports.tables import Table
from pairwright.model.analysis import Candidate
from pairwright.model.validation import refusing_invalid
from pairwright.service.tasks.task import (
    Codes,
    Options,
    Output,
    Paper,
    TableFormat,
    Texts,
    as_output,
    as_text,
    rendered,
)

MAX_OF_A_KIND = 8


def _as_texts(given: Any) -> Any:
    """A job's options are JSON already, so there an object needs no quoting."""
    items = given if isinstance(given, list) else [given]
    return [json.dumps(item) if isinstance(item, dict) else item for item in items]


Files = Annotated[list[str], BeforeValidator(_as_texts)]


class ReportOptions(Options):
    format: TableFormat = "json"
    paper: Paper = "a4"


class CandidateOptions(ReportOptions):
    systems: Codes = Field([], max_length=MAX_OF_A_KIND, description="Other systems to try.")
    settings: Files = Field(
        [], max_length=MAX_OF_A_KIND, description="Other settings to try, each a JSON Merge Patch."
    )
    settings_name: Texts = Field([], max_length=MAX_OF_A_KIND, description="One for each patch.")

    def candidates(self, **shared: Any) -> list[Candidate]:
        names = dict(enumerate(self.settings_name))
        asked: list[dict[str, Any]] = [{"system": name} for name in self.systems]
        asked += [
            {"name": names.get(number, ""), "settings": json_document.load(text.encode())}
            for number, text in enumerate(self.settings)
        ]
        with refusing_invalid():
            return [Candidate.model_validate(fields | shared) for fields in asked]


def reported(
    reading: Reading,
    result: BaseModel,
    options: ReportOptions,
    title: str,
    parts: Callable[[], Sequence[Part]],
) -> Output:
    """As `rendered`, for more than tables. A spreadsheet gets the tables alone."""
    warnings = [*reading.warnings, *getattr(result, "warnings", ())]
    if options.format == "table":
        return as_text(report_text(parts()), warnings)
    if options.format == "pdf":
        from pairwright.exports.pdf.report import print_report

        name, language = reading.titled.name, options.language
        title = translator(language)(title)
        printed = print_report(name, title, parts(), paper=options.paper, language=language)
        return as_output(printed, warnings)
    return rendered(
        reading, result, options.format, lambda: [p for p in parts() if isinstance(p, Table)]
    )
