"""Replay an event and judge each round."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import say, translator
from pairwright.model.document import Tournament
from pairwright.model.document.base import RoundNumber
from pairwright.model.verdicts import Check, Verdict
from pairwright.service.tasks.task import Output, SolvingOptions, Task, as_text, rendered
from pairwright.solver import check

_LINES_SHOWN = 12


class CheckOptions(SolvingOptions):
    round: RoundNumber | None = Field(None, description="Left out: every round.")
    format: Literal["json", "table"] = "json"


def _run(reading: Reading, options: CheckOptions) -> Output:
    tournament = reading.tournament
    found = check(
        tournament,
        round=options.round,
        solver=options.solver,
        time_limit=options.time_limit,
    )
    if options.format == "json":
        return rendered(reading, found, "json", list, ok=found.ok)
    _ = translator(options.language)
    lines = [line for v in found.rounds for line in _lines(tournament, v, options.language)]
    text = "".join(f"{line}\n" for line in lines or [_("No round is paired yet.")])
    return replace(as_text(text, reading.warnings + found.warnings), ok=found.ok)


def _lines(tournament: Tournament, verdict: Verdict, language: str) -> list[str]:
    _ = translator(language)
    if verdict.verdict == "identical":
        heading = _("Round {round}: identical")
    elif verdict.verdict == "illegal":
        heading = _("Round {round}: illegal ({rules})")
    elif verdict.criterion:
        heading = _("Round {round}: legal but different, worse on {criterion}")
    else:
        heading = _("Round {round}: legal but different")
    name: dict[str | None, str] = {None: _("bye")}
    name.update(tournament.names.items())
    details = _first_few([say(reason, language) for reason in verdict.reasons])
    for label, boards in ((_("played"), verdict.played), (_("expected"), verdict.expected)):
        details += _first_few(
            [f"{label}: {name[white]} - {name[black]}" for white, black in boards]
        )
    rules = ", ".join(verdict.rules)
    heading = heading.format(round=verdict.round, rules=rules, criterion=verdict.criterion)
    return [heading, *(f"  {line}" for line in details)]


def _first_few(lines: list[str]) -> list[str]:
    hidden = len(lines) - _LINES_SHOWN
    return lines if hidden <= 0 else [*lines[:_LINES_SHOWN], f"… (+{hidden})"]


TASK = Task("Check every round against the system's own", CheckOptions, _run, Check)
