"""Compares the candidates in every section of a folder, and sums them up."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pairwright.exports.files import Reading
from pairwright.exports.tables.analysis import survey_tables
from pairwright.model.analysis import Comparison
from pairwright.model.document import Tournament
from pairwright.model.notices import Notice
from pairwright.service.batch import plan, run_batch
from pairwright.service.files import printable, read_file
from pairwright.service.runner import cores
from pairwright.service.tasks import Output, parse_options
from pairwright.service.tasks.compare import CompareOptions, show_comparison
from pairwright.solver.analysis.compare import survey


def compare_folder(folder: Path, options: Mapping[str, Any]) -> Output:
    """A section that fails is listed with its reason, and makes the whole not `ok`."""
    parsed = parse_options("compare", options)
    assert isinstance(parsed, CompareOptions)
    found: dict[Path, Comparison | Notice] = {}
    with TemporaryDirectory() as scratch:
        sections = plan([folder], Path(scratch), ".json")
        for done in run_batch(sections, "compare", {**options, "format": "json"}, cores()):
            source, target = done.section.source, done.section.target
            found[source] = done.error or Comparison.model_validate_json(read_file(target))
    summary = survey({printable(path.relative_to(folder)): found[path] for path in sorted(found)})
    heading = Reading(Tournament(name=printable(folder)[-200:], players=[]), "json")
    output = show_comparison(
        heading, summary, parsed, lambda: survey_tables(summary, language=parsed.language)
    )
    return replace(output, ok=all(section.round for section in summary.sections))
