"""Replays an event: each round as played, against the round that the system gives."""

from collections.abc import Callable

from pairwright.model.document import Round, Tournament
from pairwright.model.edits.base import paired_round
from pairwright.model.errors import NoSuchRound
from pairwright.model.history import WHITE
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.verdicts import Check, Verdict
from pairwright.solver.checking.history import left_out
from pairwright.solver.checking.legality import breaches
from pairwright.solver.rules.colours import side
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.rule import about
from pairwright.solver.rules.seating import seating_of
from pairwright.solver.systems.registry import (
    history_as_paired,
    model_of,
    position_in,
    procedure_of,
)

Board = tuple[str, str | None]

WHO_HAS_WHICH = Phrase("title-colour-allocation", "who has {side}")
COLOURS_REVERSED = Phrase("colours-reversed", "{first} should have {side} against {second}.")
EQUALLY_GOOD = Phrase("equally-good", "Other pairs, but no worse on any criterion.")


def replay(tournament: Tournament, round: int | None, best: Callable[[RoundModel], Round]) -> Check:
    """Judge every round paired so far, or just one. `best` gives the system's own round."""
    history = history_as_paired(tournament)
    if round is not None and not 1 <= round <= history.rounds:
        raise NoSuchRound(field="round", round=round, first=1, last=history.rounds)
    verdicts = []
    for number in [round] if round else range(1, history.rounds + 1):
        if not history.took_part[number - 1].any():
            verdicts.append(Verdict(round=number, verdict="identical"))
            continue
        model, played = model_of(position_in(history, number)), tournament.rounds[number - 1]
        verdicts.append(illegality(model, played) or difference(model, played, best(model)))
    return Check(
        system=tournament.system,
        ok=not any(verdict.is_fault for verdict in verdicts),
        rounds=verdicts,
        warnings=left_out(history) if tournament.is_swiss else [],
    )


def round_warnings(tournament: Tournament, round: int | None = None) -> list[Notice]:
    """The hard rules that a paired round breaks, and whom it leaves out. Nothing is solved."""
    number, history = paired_round(tournament, round), history_as_paired(tournament)
    position = position_in(history, number)
    try:
        found = breaches(model_of(position), seating_of(position, tournament.rounds[number - 1]))
    except Refusal as refusal:
        # A rule that cannot be computed must not keep a round from being shown.
        return [refusal.notice]
    missing = left_out(history) if tournament.is_swiss else []
    return [b.notice for b in found] + [n for n in missing if n.params["round"] == number]


def illegality(model: RoundModel, candidate: Round) -> Verdict | None:
    """The hard rules that a round breaks without the arbiter having forced it, if any."""
    found = breaches(model, seating_of(model.position, candidate), candidate)
    faults = [breach for breach in found if not breach.is_forced]
    if not faults:
        return None
    return Verdict(
        round=model.position.round,
        verdict="illegal",
        rules=list(dict.fromkeys(breach.rule for breach in faults)),
        titles=list({breach.title.message: breach.title for breach in faults}.values()),
        reasons=[breach.notice for breach in faults],
    )


def difference(model: RoundModel, candidate: Round, best: Round) -> Verdict:
    """How a legal round compares with the best one. The order of boards is not judged."""
    position, tournament = model.position, model.position.tournament
    if tournament.system_info.is_round_robin:
        # The games settle who rests, however a file writes that.
        candidate = candidate.replace(byes=[])
    theirs, ours = (boards_in(tournament, round, colours_from=best) for round in (candidate, best))
    played = [board for board in theirs if board not in ours]
    expected = [board for board in ours if board not in theirs]
    if not played and not expected:
        return Verdict(round=position.round, verdict="identical")
    criterion, titles, reasons = _first_loss(model, candidate, best, played, expected)
    return Verdict(
        round=position.round,
        verdict="different",
        criterion=criterion,
        titles=titles,
        reasons=reasons,
        played=played,
        expected=expected,
    )


def boards_in(tournament: Tournament, round: Round, *, colours_from: Round) -> dict[Board, None]:
    """An ordered set. A game without colours, or whose colours are unknown, has those expected."""
    turned = {(game.black, game.white) for game in colours_from.games}
    has_sides = tournament.has_sides
    boards: list[Board] = [
        (g.black, g.white)
        if not (has_sides and g.has_colours) and (g.white, g.black) in turned
        else (g.white, g.black)
        for g in round.games
    ]
    return dict.fromkeys(
        boards + [(bye.player, None) for bye in round.byes if bye.kind == "pairing"]
    )


def _first_loss(
    model: RoundModel, candidate: Round, best: Round, played: list[Board], expected: list[Board]
) -> tuple[str | None, list[Notice], list[Notice]]:
    position, turned = model.position, {(black, white) for white, black in played}
    reversed_boards = [
        (white, black) for white, black in expected if black and (white, black) in turned
    ]
    if len(reversed_boards) < max(len(played), len(expected)):
        procedure = procedure_of(model)
        if loss := procedure.shortfall(seating_of(position, candidate), seating_of(position, best)):
            return loss.criterion, [procedure.title(loss.criterion)], loss.reasons
    if not reversed_boards:
        return None, [], [EQUALLY_GOOD()]
    index, first = position.history.index, side(position, WHITE)
    reasons = [
        COLOURS_REVERSED(**about(position, index[white], index[black]), side=first)
        for white, black in reversed_boards
    ]
    return "colour-allocation", [WHO_HAS_WHICH(side=first)], reasons
