"""Put candidates for one round side by side."""

import json
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from pairwright.exports import json_document
from pairwright.exports.files import Reading
from pairwright.exports.outside import read_round
from pairwright.exports.tables import Table
from pairwright.exports.tables.analysis import differences_table, scorecard_table
from pairwright.model.analysis import Candidate, Comparison
from pairwright.model.document import Tournament
from pairwright.model.document.base import RoundNumber
from pairwright.model.validation import refusing_invalid
from pairwright.service.tasks.task import (
    Codes,
    Output,
    Paper,
    SolvingOptions,
    Task,
    Texts,
    rendered,
)
from pairwright.solver.analysis.compare import compare
from pairwright.solver.analysis.rounds import round_in_question

MAX_OF_A_KIND = 8


def _as_texts(given: Any) -> Any:
    """A job's options are JSON already, so there an object needs no quoting."""
    items = given if isinstance(given, list) else [given]
    return [json.dumps(item) if isinstance(item, dict) else item for item in items]


Files = Annotated[list[str], BeforeValidator(_as_texts)]


class CompareOptions(SolvingOptions):
    round: RoundNumber | None = Field(
        None, description="Left out: the next, or the last while it is played or ends the event."
    )
    solvers: Codes = Field([], max_length=MAX_OF_A_KIND, description="Back ends to compare.")
    systems: Codes = Field([], max_length=MAX_OF_A_KIND, description="Other systems to compare.")
    settings: Files = Field(
        [], max_length=MAX_OF_A_KIND, description="Other settings, each a JSON Merge Patch."
    )
    pairing: Files = Field(
        [],
        max_length=MAX_OF_A_KIND,
        description="Rounds from outside, each as the text of a file: pairs, a list, JSON, TRF.",
    )
    pairing_name: Texts = Field([], max_length=MAX_OF_A_KIND, description="One for each pairing.")
    format: Literal["json", "table", "xlsx", "pdf"] = "json"
    paper: Paper = "a4"


def show_comparison(
    reading: Reading, result: BaseModel, options: CompareOptions, tables: Callable[[], list[Table]]
) -> Output:
    return rendered(
        reading, result, options.format, tables, language=options.language, paper=options.paper
    )


def _candidates(tournament: Tournament, round: int, options: CompareOptions) -> list[Candidate]:
    solver = {"solver": options.solver} if options.solver != "auto" else {}
    names = dict(enumerate(options.pairing_name))
    asked: list[dict[str, Any]] = [{"solver": name} for name in options.solvers]
    asked += [{"system": name, **solver} for name in options.systems]
    asked += [
        {"settings": json_document.load(text.encode()), **solver} for text in options.settings
    ]
    asked += [
        {"name": names.get(n, "")[-80:], "pairing": read_round(text.encode(), tournament, round)}
        for n, text in enumerate(options.pairing)
    ]
    with refusing_invalid():
        return [Candidate.model_validate(fields) for fields in asked]


def _run(reading: Reading, options: CompareOptions) -> Output:
    tournament, language = reading.tournament, options.language
    round = round_in_question(tournament, options.round)
    candidates = _candidates(tournament, round, options)
    found = compare(tournament, candidates, round=round, time_limit=options.time_limit)

    def tables() -> list[Table]:
        boards = [differences_table(tournament, found, language=language)] if found.boards else []
        return [scorecard_table(found, language=language), *boards]

    return show_comparison(reading, found, options, tables)


TASK = Task("Compare candidates for a round", CompareOptions, _run, Comparison)
