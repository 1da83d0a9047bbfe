"""Pairs a round, or says why there is none; and checks the rounds of an event."""

from typing import get_args

from pairwright.model.document import SystemName, Tournament
from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import Phrase
from pairwright.model.pairing import Pairing, SolverName
from pairwright.model.settings import refuse_unhonoured_settings, without_unhonoured_settings
from pairwright.model.verdicts import Check, Measure
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.pipeline.pairing import pair_round
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import (
    model_of,
    position_at,
    position_of,
    procedure_of,
    under_system,
)

FITS_EARLIER_EDITION = Phrase(
    "fits-earlier-edition",
    "The rounds were judged by {edition_words}. All of them are right by the edition before it. "
    "If the event followed that, check it again with the system “{system_words}”.",
)


def pair(
    tournament: Tournament,
    *,
    round: int | None = None,
    system: SystemName | None = None,
    solver: SolverName = "auto",
    time_limit: float | None = None,
    look_ahead: bool | None = None,
) -> Pairing:
    """Pair the next round, or pair `round` afresh for those who took part in it.

    `look_ahead` overrules the setting `pairing.look_ahead`.

    Raises a `Refusal`: `no-legal-pairing` for an impossible round, `out-of-time` when the
    limit, in seconds, passed before any legal round was found.
    """
    if solver not in get_args(SolverName):
        choices = list(get_args(SolverName))
        raise UnknownChoice(field="solver", option="solver", value=solver, choices=choices)
    if look_ahead not in (None, tournament.pairing.look_ahead):
        settings = tournament.pairing.replace(look_ahead=look_ahead)
        tournament = tournament.model_copy(update={"pairing": settings})
    tournament, left_out = under_system(tournament, system)
    refuse_unhonoured_settings(tournament)
    model = model_of(position_of(tournament, round))
    pairing = pair_or_explain(model, Search(solver, time_limit), warns_of_dead_end=True)
    return pairing.model_copy(update={"warnings": left_out + pairing.warnings})


def pair_or_explain(
    model: RoundModel, search: Search, *, warns_of_dead_end: bool = False
) -> Pairing:
    try:
        return pair_round(model, search, warns_of_dead_end=warns_of_dead_end)
    except NoLegalPairing:
        # Loaded only for a round that needs it.
        from pairwright.solver.analysis.remedies import dead_end

        raise dead_end(model, search.time_limit) from None


def check(
    tournament: Tournament,
    *,
    round: int | None = None,
    system: SystemName | None = None,
    solver: SolverName = "auto",
    time_limit: float | None = None,
) -> Check:
    """Judge every round paired so far, or just `round`. The time limit is for each round."""
    from pairwright.solver.checking.replay import replay

    tournament, left_out = under_system(tournament, system)
    tournament, ignored = without_unhonoured_settings(tournament)
    search = Search(solver, time_limit)

    def judged(event: Tournament, number: int | None) -> Check:
        return replay(event, number, lambda model: pair_round(model, search).as_round())

    found, info = judged(tournament, round), tournament.system_info
    warnings = left_out + ignored + found.warnings
    if info.replaces and not found.ok:
        # Many files have no date, and programs went on using the old rules after they lapsed.
        earlier, _ = under_system(tournament, info.replaces)
        first_fault = next(verdict.round for verdict in found.rounds if verdict.is_fault)
        if judged(earlier, first_fault).ok and judged(earlier, round).ok:
            warnings.append(
                FITS_EARLIER_EDITION(
                    edition_words=info.edition,
                    system=earlier.system,
                    system_words=earlier.system_info.title,
                )
            )
    return found.model_copy(update={"warnings": warnings})


def measures(tournament: Tournament, round: int) -> list[Measure]:
    """The criteria of a round as people read them, highest priority first."""
    return procedure_of(model_of(position_at(tournament, round))).measures()
