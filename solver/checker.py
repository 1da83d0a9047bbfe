"""Replays an event: each round as played, against the round that the system gives."""

from typing import Literal

from pydantic import Field

from pairwright.model.document import Part, Round, SystemName, Tournament
from pairwright.model.errors import NoSuchRound
from pairwright.model.history import History, history_of
from pairwright.model.notices import Notice, Phrase
from pairwright.model.pairing import SolverName
from pairwright.solver.audit import left_out
from pairwright.solver.legality import Breach, breaches
from pairwright.solver.pipeline import pair_position, under_system
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, about
from pairwright.solver.seating import Seating, seating_of
from pairwright.solver.system import Search, system_named

COLOURS_REVERSED = Phrase("colours-reversed", "{first} should have White against {second}.")
EQUALLY_GOOD = Phrase("equally-good", "Other pairs, but no worse on any criterion.")


class Verdict(Part):
    """How one round compares with the system's own."""

    round: int
    verdict: Literal["identical", "different", "illegal"]
    criterion: str | None = Field(
        None, description="If different, the first on which it is worse. Null: equally good."
    )
    rules: list[str] = Field(default_factory=list, description="If illegal, those it breaks.")
    reasons: list[Notice] = Field(default_factory=list)
    played: list[tuple[str, str | None]] = Field(
        default_factory=list, description="White and Black of the boards that differ; null: bye."
    )
    expected: list[tuple[str, str | None]] = Field(
        default_factory=list, description="The system's boards in their place."
    )

    @property
    def is_fault(self) -> bool:
        return self.verdict == "illegal" or self.criterion is not None


class Check(Part):
    system: SystemName
    ok: bool = Field(description="No round is illegal, or worse than the system's own.")
    rounds: list[Verdict]
    warnings: list[Notice]


def check(
    tournament: Tournament,
    *,
    round: int | None = None,
    system: SystemName | None = None,
    solver: SolverName = "cpsat",
    time_limit: float | None = None,
) -> Check:
    """Judge every round paired so far, or just `round`. The time limit is for each round."""
    tournament = under_system(tournament, system)
    history = history_as_paired(tournament)
    if round is not None and not 1 <= round <= history.rounds:
        raise NoSuchRound(field="round", round=round, first=1, last=history.rounds)
    method, search = system_named(tournament.system), Search(solver, time_limit)
    verdicts = []
    for number in [round] if round else range(1, history.rounds + 1):
        played = tournament.rounds[number - 1]
        if not history.took_part[number - 1].any():
            verdicts.append(Verdict(round=number, verdict="identical"))
            continue
        position = method.position(history, number)
        verdicts.append(
            illegality(position, played)
            or difference(position, played, pair_position(position, search).as_round())
        )
    return Check(
        system=tournament.system,
        ok=not any(verdict.is_fault for verdict in verdicts),
        rounds=verdicts,
        warnings=left_out(history) if tournament.is_swiss else [],
    )


def history_as_paired(tournament: Tournament) -> History:
    """A round that was paired over an unfinished game must have counted that as a draw."""
    rules = tournament.pairing.replace(pending_as_draw=True)
    return history_of(tournament.model_copy(update={"pairing": rules}))


def known_breaches(
    position: Position, rules: Rules, seating: Seating, record: Round
) -> list[Breach]:
    """Colours that the record of the round leaves open cannot be wrong."""
    colourless = {id for g in record.games if not g.has_colours for id in (g.white, g.black)}
    return [
        breach
        for breach in breaches(position, rules, seating)
        if not (breach.is_wrong_colour and colourless.issuperset(breach.notice.params["ids"]))
    ]


def illegality(position: Position, candidate: Round) -> Verdict | None:
    """The hard rules that a round breaks without the arbiter having forced it, if any."""
    system = system_named(position.tournament.system)
    seating = seating_of(position, candidate)
    found = known_breaches(position, system.rules(position), seating, candidate)
    faults = [breach for breach in found if not breach.is_forced]
    if not faults:
        return None
    return Verdict(
        round=position.round,
        verdict="illegal",
        rules=list(dict.fromkeys(breach.rule for breach in faults)),
        reasons=[breach.notice for breach in faults],
    )


def difference(position: Position, candidate: Round, best: Round) -> Verdict:
    """How a legal round compares with the best one. The order of boards is not judged."""
    if position.tournament.system == "round-robin":
        # The games settle who rests, however a file writes that.
        candidate = candidate.replace(byes=[])
    theirs, ours = (boards_in(round, colours_from=best) for round in (candidate, best))
    played = [board for board in theirs if board not in ours]
    expected = [board for board in ours if board not in theirs]
    if not played and not expected:
        return Verdict(round=position.round, verdict="identical")
    criterion, reasons = _first_loss(position, candidate, best, played, expected)
    return Verdict(
        round=position.round,
        verdict="different",
        criterion=criterion,
        reasons=reasons,
        played=played,
        expected=expected,
    )


_Board = tuple[str, str | None]


def boards_in(round: Round, *, colours_from: Round) -> dict[_Board, None]:
    """An ordered set. A game whose colours were not recorded is given the expected ones."""
    turned = {(game.black, game.white) for game in colours_from.games}
    boards: list[_Board] = [
        (g.black, g.white)
        if not g.has_colours and (g.white, g.black) in turned
        else (g.white, g.black)
        for g in round.games
    ]
    return dict.fromkeys(
        boards + [(bye.player, None) for bye in round.byes if bye.kind == "pairing"]
    )


def _first_loss(
    position: Position, candidate: Round, best: Round, played: list[_Board], expected: list[_Board]
) -> tuple[str | None, list[Notice]]:
    turned = {(black, white) for white, black in played}
    reversed_boards = [
        (white, black) for white, black in expected if black and (white, black) in turned
    ]
    if len(reversed_boards) < max(len(played), len(expected)):
        system = system_named(position.tournament.system)
        seatings = seating_of(position, candidate), seating_of(position, best)
        if shortfall := system.shortfall(position, *seatings):
            return shortfall.criterion, shortfall.reasons
    if not reversed_boards:
        return None, [EQUALLY_GOOD()]
    index = position.history.index
    reasons = [COLOURS_REVERSED(**about(position, index[w], index[b])) for w, b in reversed_boards]
    return "colour-allocation", reasons
