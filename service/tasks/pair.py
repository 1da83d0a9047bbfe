"""Pair a round."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import say, translator
from pairwright.exports.pairs import pairs_text
from pairwright.exports.tables import Table, pairing_table
from pairwright.exports.tables.proof import proof
from pairwright.exports.tables.table import plain_number
from pairwright.model.document import Tournament
from pairwright.model.document.base import RoundNumber
from pairwright.model.pairing import Pairing
from pairwright.service.tasks.task import (
    Output,
    SolvingOptions,
    TableFormat,
    Task,
    as_text,
    rendered,
)
from pairwright.solver import measures, pair


class PairOptions(SolvingOptions):
    round: RoundNumber | None = Field(
        None, description="Pair this round afresh, for those who took part. Left out: the next."
    )
    format: Literal[TableFormat, "pairs"] = "json"
    look_ahead: bool | None = Field(
        None, description="Keep the remaining rounds pairable. Left out: `pairing.look_ahead`."
    )


def pair_with(tournament: Tournament, options: PairOptions) -> Pairing:
    return pair(
        tournament,
        round=options.round,
        solver=options.solver,
        time_limit=options.time_limit,
        look_ahead=options.look_ahead,
    )


def show_pairing(reading: Reading, pairing: Pairing, options: PairOptions) -> Output:
    tournament = reading.tournament
    if options.format == "pairs":
        warnings = reading.warnings + pairing.warnings
        return as_text(pairs_text(tournament, pairing), warnings, ".pairs")
    return rendered(
        reading,
        pairing,
        options.format,
        lambda: [_table(tournament, pairing, options.language)],
        language=options.language,
    )


def _table(tournament: Tournament, pairing: Pairing, language: str) -> Table:
    table = pairing_table(tournament, pairing, language=language)
    notes = [*table.notes, proof(pairing.status, pairing.method, language)]
    values = [
        f"{say(measure.title, language)} {plain_number(value / measure.unit, 2)}"
        for measure in measures(tournament, pairing.round)
        if (value := pairing.criteria.get(measure.name))
    ]
    if values:
        notes.append(
            translator(language)("Criteria that are not zero: {list}.").format(
                list="; ".join(values)
            )
        )
    return replace(table, notes=notes)


def _run(reading: Reading, options: PairOptions) -> Output:
    return show_pairing(reading, pair_with(reading.tournament, options), options)


TASK = Task("Pair a round", PairOptions, _run, Pairing)
